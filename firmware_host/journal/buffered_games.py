"""Buffers the table's games in memory: the current, the paused and the unwritten."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence

from firmware_host.common.names import Renaming

from . import people
from .buffered_counts import BufferedCounts
from .game_entry import GameEntry, GameUpdate, SavedGame
from .store import StoredState

MAX_WAITING_GAMES = 1000


class BufferedGames:
    def __init__(
        self,
        found: StoredState,
        keep_games: int,
        counts: BufferedCounts,
        clock: Callable[[], float],
    ) -> None:
        self._counts, self._clock = counts, clock
        self.current = found.game
        self.paused = {-place: entry for place, entry in enumerate(found.paused, 1)}  # by key
        for key, entry in self.paused.items():
            entry.key = key
        # Games that have left the table, and are yet to be written.
        self.waiting: deque[GameUpdate] = deque(maxlen=min(keep_games, MAX_WAITING_GAMES))
        self._aside: GameEntry | None = None  # a game that may become current: loaded, or just left

    @property
    def unsaved(self) -> bool:
        return bool(self.waiting) or any(entry.dirty for entry in self._held())

    def mark_unwritten(self) -> None:
        for entry in self._held():
            entry.mark_unwritten()

    def expect(self, entry: GameEntry) -> None:
        """Hold a loaded game, which `note_current` is about to be given."""
        self._aside, uid = entry, entry.heading.uid
        self.paused = {key: it for key, it in self.paused.items() if it.heading.uid != uid}

    def displace(self, found: GameEntry) -> None:
        """Archive a store's current game, unless it is already held here."""
        known = {change.summary.heading.uid for change in self.waiting}
        if found.heading.uid not in {*known, self.current and self.current.heading.uid}:
            self._archive(found)

    def note_renamings(self, renamings: Sequence[Renaming]) -> None:
        """Rename in the games that are put aside, or writing one would bring an old name back."""
        for entry in filter(None, (*self.paused.values(), self._aside)):
            entry.heading = people.renamed(entry.heading, renamings)

    def note_paused(self, paused: Mapping[int, SavedGame], current: SavedGame | None) -> None:
        for key in paused.keys() - self.paused.keys():
            self.note_current(paused[key])
            assert self.current is not None
            self.paused[key], self.current = self.current, None
            self.paused[key].set_paused(True)
            self._counts.add_game(self.paused[key])
        for key in self.paused.keys() - paused.keys():
            entry = self.paused.pop(key)
            entry.set_paused(False)
            if current and current.key == key:
                self._aside = entry
            else:
                self._archive(entry)

    def note_current(self, game: SavedGame | None) -> None:
        entry = self.current
        if game and not (entry and entry.key == game.key):
            if self._aside and self._aside.key == game.key:
                self.current = self._aside
                self.current.mark_unwritten()
            else:
                self.current = GameEntry.begin(game, self._clock())
            self._aside = entry
            if entry and entry.heading.uid != self.current.heading.uid:
                self._archive(entry)
        if self.current:
            self.current.follow(game) if game else self.current.leave()
            self._counts.add_game(self.current)

    def _held(self) -> list[GameEntry]:
        return [entry for entry in (self.current, *self.paused.values()) if entry]

    def _archive(self, entry: GameEntry) -> None:
        entry.leave()
        self._counts.add_game(entry)
        if entry.played or entry.stored:  # if unplayed, the store has to forget it
            entry.mark_unwritten()
            self.waiting.append(entry.change())
