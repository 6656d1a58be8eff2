"""Count what a curator asks about: visits, what they chose, and the time out of order."""

import math
from collections import Counter
from collections.abc import Callable

from firmware_host.table import Table
from firmware_host.table.scenes import Attract, in_service

VISIT_GAP_SECONDS = 1800.0  # of idleness, which ends a visit at a table that has no attract


class VisitCounts:
    """Follows the table from step to step. It counts as time passes, so a power cut loses none."""

    def __init__(self, count: Callable[[str, int], None], hour: Callable[[], str | None]) -> None:
        self._count, self._hour = count, hour
        self.out_of_order = False
        self._before: tuple[Table, float] | None = None
        self._visited_at = -math.inf  # the last activity of a visit that is still going on
        self._counted_game = 0  # by its key; a game that was resumed has been counted already
        self._unrounded: Counter[str] = Counter()  # milliseconds

    def observe(self, table: Table, now: float, faulty: tuple[str, ...]) -> None:
        before, then = self._before or (table, now)
        self._before = table, now
        if self.out_of_order:
            self._count_time("seconds:out_of_order", now - then)
        self.out_of_order = bool(faulty or table.gestures.stuck) and not table.dark
        if isinstance(table.scene, Attract) or in_service(table.scene):
            self._visited_at = -math.inf
        elif table.code_so_far is None and not table.asleep:
            if table.visited_at != before.visited_at:
                self._count_activity(table.visited_at)
            match = table.match
            if match and match.key > self._counted_game and match.begun and not match.inherited:
                self._counted_game = match.key
                self._count(f"game:{match.game.name}", 1)
                self._count(f"language:{table.language}", 1)

    def _count_activity(self, at: float) -> None:
        idle, self._visited_at = at - self._visited_at, at
        if idle < VISIT_GAP_SECONDS:
            self._count_time("seconds:visiting", idle)
        else:
            for when in filter(None, ("all", self._hour())):
                self._count(f"visits:{when}", 1)

    def _count_time(self, name: str, seconds: float) -> None:
        whole, self._unrounded[name] = divmod(self._unrounded[name] + round(1000 * seconds), 1000)
        if whole:
            self._count(name, whole)
