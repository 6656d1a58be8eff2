"""Buffers the daily counts in memory until they are written, and totals today's."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping

from firmware_host.visits import UNDATED

from .dates import day_of
from .game_entry import GameEntry

REDATE_SECONDS = 3600  # if the clock is set this soon after the start, earlier counts get its date


class BufferedCounts:
    def __init__(self, keep_days: int, clock: Callable[[], float]) -> None:
        self._keep_days, self._clock = keep_days, clock
        self.unwritten: dict[str, Counter[str]] = {}  # by day
        # A game's counts are written with the game. These are only for `today`.
        self._of_games: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._undated: Counter[str] = Counter()  # since the start
        self._began = time.monotonic()
        self._today: tuple[str, Counter[str]] | None = None

    def add(self, name: str, amount: int) -> None:
        day = day_of(self._clock())
        self._add_on(day, name, amount)
        if day == UNDATED:
            self._undated[name] += amount

    def add_game(self, entry: GameEntry) -> None:
        for day, name, amount in entry.count_on(day_of(self._clock())):
            self._of_games[day][name] += amount
            self._add_to_today(day, name, amount)

    def today(self, stored: Callable[[str], Mapping[str, int]]) -> Counter[str]:
        """Return today's totals. `stored` reads a day's counts from disk, and is cached."""
        day = day_of(self._clock())
        if self._today is None or self._today[0] != day:
            totals = Counter(self.unwritten.get(day, {}))
            totals.update(self._of_games.get(day, {}))
            totals.update(stored(day))
            self._today = day, totals
        return +self._today[1]

    def forget_today(self) -> None:
        """Drop the cached totals, as the store may have been replaced."""
        self._today = None

    def redate(self) -> bool:
        """Move undated counts to today once the clock is set. Return whether any were moved."""
        if not self._undated or time.monotonic() - self._began > REDATE_SECONDS:
            return False
        if (day := day_of(self._clock())) == UNDATED:
            return False
        for name, amount in self._undated.items():
            self._add_on(UNDATED, name, -amount)
            self._add_on(day, name, amount)
        self._undated.clear()
        return True

    def mark_written(self) -> None:
        self.unwritten.clear()
        self._of_games.clear()

    def _add_on(self, day: str, name: str, amount: int) -> None:
        self.unwritten.setdefault(day, Counter())[name] += amount
        if len(self.unwritten) - (UNDATED in self.unwritten) > self._keep_days:
            del self.unwritten[next(oldest for oldest in self.unwritten if oldest != UNDATED)]
        self._add_to_today(day, name, amount)

    def _add_to_today(self, day: str, name: str, amount: int) -> None:
        if self._today and self._today[0] == day:
            self._today[1][name] += amount
