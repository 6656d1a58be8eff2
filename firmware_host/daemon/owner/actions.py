"""What both the menu and the settings page do. Call each within `OwnerService.job`."""

import re
import socket
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from firmware_host.common.archives import ArchiveError
from firmware_host.common.files import remove_file
from firmware_host.config.layers import merged
from firmware_host.config.presets import build
from firmware_host.devices import OK
from firmware_host.maintenance import changes
from firmware_host.maintenance.changes import Edit, Trial, Values
from firmware_host.maintenance.report import write_report
from firmware_host.maintenance.restore import stage_restore
from firmware_host.maintenance.table_files import MaintenanceError
from firmware_host.system import bundle, client
from firmware_host.system.paths import UPDATE_RESULT
from firmware_host.table import say
from firmware_host.table.scenes import Question

from .restarts import HANDOVER, Handover
from .service import OwnerService

# These depend on more than the settings, so they undo no change.
_NOT_PARTS = ("storage", "clock", "mqtt", "settings", "threads")
READING_SECONDS = 1.0


def change(owner: OwnerService, edits: Mapping[str, Edit], set_up: str | None = None) -> str | None:
    """Returns what starts again for it, "table" or "machine", or None if nothing has changed."""
    files = owner.files
    before, after, password = changes.checked(files, edits)
    if before == after and not password:
        return None
    trial = _begin_trial(owner, before, after)
    try:
        changes.write_settings(files, after)
        machine = owner.installed and client.ask("apply", password=password)["reboot"]
        owner.restart(Handover(set_up=set_up), machine)
    except (OSError, client.HelperError):
        changes.undo(files, trial)
        with suppress(client.HelperError):
            apply_to_system(owner)
        raise
    return "machine" if machine else "table"


def apply_to_system(owner: OwnerService) -> bool:
    """Whether that takes a reboot."""
    return owner.installed and bool(client.ask("apply")["reboot"])


def _begin_trial(
    owner: OwnerService, before: Values, after: Values, spare_starts: int = 0
) -> Trial:
    below = merged(changes.layers_of(owner.files)[0])
    old, new = build({**below, **before}), build({**below, **after})
    health = owner.loop.health()
    working = [part for part, text in health.items() if text == OK and part not in _NOT_PARTS]
    trial = Trial(before, after, changes.needs_confirming(old, new), working, False, spare_starts)
    changes.write_trial(owner.files, trial)
    return trial


def stage(owner: OwnerService, backup: BinaryIO) -> int:
    """Returns how many games it holds. The next run puts it in place, and tries its settings."""
    before = changes.layers_of(owner.files)[1]
    staged = stage_restore(owner.files, backup)
    if not staged.replaces_config:  # then the settings layer alone can undo it
        _begin_trial(owner, before, staged.settings, spare_starts=2)
    return staged.games


def file_name(kind: str) -> str:
    host = re.sub(r"[^\w-]", "-", socket.gethostname(), flags=re.ASCII)
    return time.strftime(f"{host}-{kind}-%Y-%m-%d-%H%M.zip")


def report(owner: OwnerService, out: BinaryIO) -> None:
    health = "".join(f"{part}: {text}\n" for part, text in owner.loop.health().items())
    write_report(owner.files, out, {"health.txt": health})


def version_in(file: Path) -> str:
    try:
        return bundle.version_of(file)
    except ArchiveError as error:
        raise MaintenanceError(f"this file cannot be installed: {error}") from error


def update(owner: OwnerService, file: Path, version: str) -> None:
    """It runs as root, so it takes somebody at the table, whoever has sent it."""
    title, text = say("Update"), say("Install version {version}?", version=version)
    asking = Question(title, text, say("install"), sources=owner.own_buttons)
    if not owner.dialogs.confirm(asking):
        owner.news = say("The update was not confirmed.")
        return
    text = say("Installing. This takes some minutes. The table then starts again.")
    owner.dialogs.show(title, text, final=True)
    owner.hand_over(Handover(updating=True))
    try:
        client.ask("update", file=str(file))
    except client.HelperError:
        for note in (HANDOVER, UPDATE_RESULT):
            remove_file(owner.files.state / note)
        raise
    owner.dialogs.ending = False


def shut_down(owner: OwnerService) -> None:
    """The panel keeps its last picture for as long as it has power."""
    text = say("Pull the plug when the Pi's green light has stopped blinking, or after 30 seconds.")
    owner.dialogs.show(say("Shut down"), text, final=True)
    owner.loop.renderer.keep_picture(True)
    try:
        time.sleep(READING_SECONDS)
        client.ask("power_off")
    except client.HelperError:
        owner.loop.renderer.keep_picture(False)
        raise
