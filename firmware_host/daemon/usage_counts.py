"""Count presses, faults and playing time, and report dead buttons. The journal counts games."""

import logging
from collections import Counter
from collections.abc import Callable, Mapping

from firmware_host.table import SIX_BUTTONS, Button, Source, Table
from firmware_host.table.scenes import Attract

log = logging.getLogger(__name__)

# A button that is not pressed in this many games is reported as dead. Many visitors only use ROLL,
# STOP and FORWARD.
SILENT_GAMES = {
    **dict.fromkeys((Button.ROLL, Button.STOP, Button.FORWARD), 30),
    **dict.fromkeys((Button.BACK, Button.NEXT, Button.UNDO), 300),
}


class UsageCounts:
    def __init__(self, count: Callable[[str, int], None], unheard: object = None) -> None:
        stored = unheard if isinstance(unheard, Mapping) else {}
        # For each button, the number of games since it was last pressed.
        self.unheard = {
            button.value: games if isinstance(games := stored.get(button), int) else 0
            for button in SIX_BUTTONS
        }
        self.faults = 0  # of devices and buttons, since the start
        self._count = count
        self._before: Table | None = None
        self._faulty: tuple[str, ...] = ()
        self._presses: Counter[tuple[Button, Source, str]] = Counter()
        self._fired: set[Button] = set()  # in this game
        self._logged: set[Button] = set()  # buttons already logged as stuck
        self._key = 0  # of the newest game
        self._begun_at: float | None = None  # None once that game has ended

    @property
    def silent(self) -> tuple[Button, ...]:
        return tuple(it for it in SIX_BUTTONS if self.unheard[it] >= SILENT_GAMES[it])

    def observe(self, table: Table, now: float, faulty: tuple[str, ...]) -> None:
        before, self._before = self._before, table
        if before is None and table.match and not table.match.over:
            self._begun_at = now if table.match.key == self._key else None
        self._watch_buttons(before or table, table)
        self._watch_games(before or table, table, now)
        for _ in set(faulty) - set(self._faulty):
            self._count_fault("device_faults")
        self._faulty = faulty

    def _watch_buttons(self, before: Table, table: Table) -> None:
        for contact in table.gestures.contacts:
            button, source = contact.button, contact.source
            presses = contact.presses - self._presses[contact.identity]
            if button not in SIX_BUTTONS or not presses:
                continue
            self._presses[contact.identity] = contact.presses
            self._count(f"presses_{button}", presses)
            if not source.wired:  # a remote press does not show that the wired button works
                self._count(f"{source}_presses", presses)
                continue
            self._fired.add(button)
            if self.unheard[button] >= SILENT_GAMES[button]:
                self.unheard = {**self.unheard, button.value: 0}
        for button in set(table.gestures.stuck) - set(before.gestures.stuck):
            self._count_fault("stuck_buttons")
            if button not in self._logged:  # log it once, as children may keep leaning on it
                self._logged.add(button)
                log.warning("%s is stuck, and is ignored until it is released", button.name)

    def _watch_games(self, before: Table, table: Table, now: float) -> None:
        match = table.match_to_keep
        if match is None or match.key != self._key:
            self._end_game(before.active_at)
        if match and (match.key != self._key or len(table.paused) < len(before.paused)):
            self._end_game(now)
            self._key, self._begun_at = match.key, now
        if match and match.over:
            self._end_game(now)
        # With a dead ROLL no game would ever start, so a visit without one counts as well.
        if isinstance(table.scene, Attract) and not isinstance(before.scene, Attract):
            self._age_silent_buttons()

    def _count_fault(self, name: str) -> None:
        self._count(name, 1)
        self.faults += 1

    def _end_game(self, at: float) -> None:
        if self._begun_at is not None:
            self._count("game_seconds", round(max(at - self._begun_at, 0)))
            self._begun_at = None
            self._age_silent_buttons()

    def _age_silent_buttons(self) -> None:
        if not self._fired:  # a game played only by remote says nothing about the buttons
            return
        known = self.silent
        self.unheard = {
            name: 0 if name in self._fired else min(games + 1, SILENT_GAMES[Button(name)])
            for name, games in self.unheard.items()
        }
        self._fired.clear()
        for button in set(self.silent) - set(known):
            log.warning("%s has not fired in %d games", button.name, SILENT_GAMES[button])
