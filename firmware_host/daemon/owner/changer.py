"""`Changer` puts new settings, or a backup, on trial. The menu, page and set-up all use it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, BinaryIO

from firmware_host.devices import OK
from firmware_host.maintenance.table_files import MaintenanceError
from firmware_host.system import client

from .power import Power
from .restarts import Event, Restarts, State, Trial

# These can fail whatever the settings are, so they cause no rollback.
_NOT_PARTS = ("storage", "clock", "mqtt", "settings", "threads")


class Changer:
    """Call its methods from within a job. They import `maintenance` late, as it is heavy."""

    def __init__(
        self,
        restarts: Restarts,
        power: Power,
        health: Callable[[], Mapping[str, str]],
        has_page: bool = False,
    ) -> None:
        self._restarts, self._power, self._health = restarts, power, health
        self._has_page = has_page

    def change(self, edits: Mapping[str, object], set_up: str | None = None) -> str | None:
        """Save settings and restart. Returns what restarts: "table", "machine" or nothing."""
        from firmware_host.maintenance import changes

        self._restarts.finish_rollback()
        before, after, password = changes.checked(self._restarts.files, edits, self._has_page)
        if before == after and not password:
            return None
        self._restarts.begin_trial(self._trial(before, after), set_up)
        try:
            changes.write_settings(self._restarts.files, after)
            self._power.restart(reboot := self.apply_to_system(password=password))
        except (OSError, client.HelperError):
            self._restarts.send(Event.CANCEL)
            with suppress(client.HelperError):
                self.apply_to_system(roll_back=True)
            raise
        return "machine" if reboot else "table"

    def restore(self, backup: BinaryIO) -> int:
        """Stage a backup and restart, which puts it in place. Returns how many games it has."""
        from firmware_host.maintenance import changes, restore

        def begin_trial(staged: restore.Restore) -> None:
            if not staged.replaces_config:  # a rollback can only put the settings layer back
                self._restarts.begin_trial(self._trial(before, staged.settings, spare_starts=2))

        self._restarts.finish_rollback()
        before = changes.layers_of(self._restarts.files)[1]
        try:
            staged = restore.stage_restore(self._restarts.files, backup, begin_trial)
        except MaintenanceError:
            if self._restarts.state is State.TRIAL_DUE:
                self._restarts.send(Event.CANCEL)
            raise
        self._power.restart()
        return staged.games

    def apply_to_system(self, **options: object) -> bool:
        """Have root make the system match the settings. Returns whether that needs a reboot."""
        checkpoint = self._restarts.handover.checkpoint
        return (
            client.available() and client.ask("apply", checkpoint=checkpoint, **options)["reboot"]
        )

    def _trial(self, before: dict[str, Any], after: dict[str, Any], spare_starts: int = 0) -> Trial:
        from firmware_host.maintenance.changes import needs_confirming

        working = [it for it, text in self._health().items() if text == OK and it not in _NOT_PARTS]
        confirm = needs_confirming(self._restarts.files, before, after)
        return Trial(before, after, confirm, working, spare_starts=spare_starts)
