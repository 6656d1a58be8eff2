"""Reads past games, statistics and counts, from any thread or process, even while a table runs."""

from enum import StrEnum
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING

from msgspec import Struct

from firmware_host.common.names import Person
from firmware_host.common.text import fold
from firmware_host.records import Record

from . import count_names, database
from .damaged_rows import readable_rows
from .game_entry import Finished, GameEntry, StoredReview, Summary, decode, stints_in
from .people import stored_people
from .snapshot import read
from .statistics import Statistics, statistics_of
from .storage_errors import StorageError, unless_damaged

if TYPE_CHECKING:
    from .league import Standing

_LARGEST = 2**63 - 1  # SQLite's largest integer

Listed = tuple[int, bool, Summary]  # number, current


class GameState(StrEnum):
    PLAYING = "playing"
    PAUSED = "paused"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class PastGame(Struct, frozen=True):
    number: int
    game: str
    players: int
    names: tuple[str, ...]
    winners: tuple[int, ...]
    state: GameState
    length: int  # in statements
    started: int | None  # Unix time, or None if the clock was plainly wrong
    real_die: bool
    computers: tuple[int, ...]  # seats


class History:
    """Read-only access to a store. It keeps nothing open, and a missing store reads as empty.

    Damaged rows are skipped. A store that cannot be read at all raises `StorageError`.
    """

    def __init__(self, directory: Path) -> None:
        self.directory = Path(directory).absolute()

    def games(self, limit: int | None = 50, before: int | None = None) -> list[PastGame]:
        """A page of games, newest first. For the next, pass its last number as `before`."""
        most = _LARGEST if limit is None else _clamp(limit)
        below = _LARGEST if before is None else _clamp(before)
        return [_past(*row) for row in read(self.directory, lambda db: _listed(db, most, below))]

    def record(self, number: int) -> Record | None:
        """Load a game's record, or return None if there is no such game."""

        def query(db: Connection) -> Record | None:
            lengths = {n: summary.length for n, _, summary in _listed(db, 1, _clamp(number + 1))}
            if number not in lengths:
                return None
            entry = unless_damaged(lambda: GameEntry.replay(database.game_lines(db, number)))
            if entry and entry.record.length == lengths[number]:
                return entry.record
            raise StorageError(f"the record of game {number} is damaged")

        return read(self.directory, query)

    def current_number(self) -> int | None:
        """Return the number of the game on the table, or None if it is not listed."""
        row = read(self.directory, lambda db: database.game_row(db, "current AND played"))
        return row.number if row else None

    def summaries(self, newest: int) -> list[tuple[int, Summary]]:
        rows = read(self.directory, lambda db: _listed(db, newest, _LARGEST))
        return [(number, summary) for number, _, summary in rows]

    def statistics(self) -> Statistics:
        return statistics_of(summary for _, summary in self.summaries(_LARGEST))

    def league(self) -> list["Standing"]:
        from .league import league_of

        def query(db: Connection) -> tuple[list[Person], list[Finished]]:
            games = _listed(db, _LARGEST, _LARGEST)
            return _players(db, games), _finished(db, games)

        return league_of(*read(self.directory, query))

    def unreviewed(self, newest: int) -> list[Finished]:
        """List the finished games with names but no review, among the `newest` games."""
        games = read(self.directory, lambda db: _finished(db, _listed(db, newest, _LARGEST)))
        return [game for game in reversed(games) if not game.review]

    def counts(self, details: bool = False, inherited: bool = False) -> dict[str, dict[str, int]]:
        """Each day's counts under its date, in order, and then any that are `UNDATED`.

        With `details` they are for the month's report, and so this table's own. Those that a
        backup brought from another table are then left out, unless `inherited` asks for them.
        """
        rows = read(self.directory, lambda db: list(readable_rows(db, "counts")))
        days = {str(day): unless_damaged(decode, json, dict[str, int]) for _, day, json in rows}
        for_report = count_names.with_inherited if inherited else count_names.own
        choose = for_report if details else count_names.without_details
        wanted = {day: choose(counts or {}) for day, counts in sorted(days.items())}
        return {day: counts for day, counts in wanted.items() if counts}


def _listed(db: Connection, most: int, below: int) -> list[Listed]:
    def all_at_once() -> list[Listed]:
        rows = db.execute(
            "SELECT number, current, summary FROM games WHERE played AND number < ?"
            " ORDER BY number DESC LIMIT ?",
            (below, most),
        )
        return [(number, current, decode(json, Summary)) for number, current, json in rows]

    if (listed := unless_damaged(all_at_once)) is None:
        listed = [
            (number, current, summary)
            for number, current, played, json in readable_rows(db, "games")
            if played and number < below and (summary := unless_damaged(decode, json, Summary))
        ][::-1][:most]
    return listed


def _players(db: Connection, games: list[Listed]) -> list[Person]:
    """The people who have a seat in some game, or in the next. A mistyped name has none."""
    unplayed = unless_damaged(
        lambda: [decode(row.summary, Summary) for row in database.game_rows(db, "NOT played")]
    )
    summaries = [*(summary for *_, summary in games), *(unplayed or ())]
    seated = {name for summary in summaries for name in summary.heading.names}
    seated.update(it.name for summary in summaries for it in stints_in(summary.heading.details))
    match unless_damaged(database.settings, db):
        case {"names": [*next_names]}:
            seated.update(map(str, filter(None, next_names)))
    folded = set(map(fold, seated))
    return [it for it in stored_people(db) if fold(it.name) in folded or it.language]


def _finished(db: Connection, games: list[Listed]) -> list[Finished]:
    """The finished games that have names, in the order in which they ended."""
    reviews = unless_damaged(lambda: dict(db.execute("SELECT number, json FROM reviews"))) or {}

    def review(number: int, summary: Summary) -> StoredReview | None:
        found = unless_damaged(decode, reviews[number], StoredReview) if number in reviews else None
        return found if found and found.fits(summary) else None

    finished = (
        Finished(number, summary, review(number, summary))
        for number, _, summary in games
        if summary.winners and summary.heading.names
    )
    return sorted(finished, key=lambda game: game.summary.place or game.number)


def _past(number: int, current: bool, summary: Summary) -> PastGame:
    heading = summary.heading
    aside = GameState.PAUSED if heading.paused else GameState.ABANDONED
    unfinished = GameState.PLAYING if current else aside
    return PastGame(
        number=number,
        game=heading.game,
        players=heading.players,
        names=heading.names,
        winners=summary.winners,
        state=GameState.FINISHED if summary.winners else unfinished,
        length=summary.length,
        started=heading.started,
        real_die=heading.real_die,
        computers=tuple(seat for seat, level in enumerate(heading.levels, 1) if level),
    )


def _clamp(number: int) -> int:
    return max(0, min(number, _LARGEST))
