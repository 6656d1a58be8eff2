"""A run's first job: judge a change that is on trial, tell any news, and offer the set-up."""

import json
import logging
import time
from contextlib import suppress

from firmware_host.common.files import remove_file
from firmware_host.devices import OK
from firmware_host.system.client import HelperError
from firmware_host.system.paths import UPDATE_RESULT
from firmware_host.table import Phrase, Tick, say, verbatim
from firmware_host.table.menus.service import part_name
from firmware_host.table.scenes import Question

from .restarts import HANDOVER, Handover
from .service import OwnerService

log = logging.getLogger(__name__)

UPLOADED_UPDATE = "update.tableside"
SETTLE_SECONDS = 1.0  # until each part has tried its device
RECOVER_SECONDS = 5.0  # that a part may take to work, and more if it has just booted
BOOT_SECONDS = 60.0
CONFIRM_SECONDS = 90.0
_SETTINGS = say("Settings")


def at_start(owner: OwnerService) -> None:
    owner.loop.submit(Tick()).result()  # once the loop turns, every part has been started
    handover = owner.run.handover
    if (handover.undone == "start" or handover.restored) and _reboots_for_buses(owner):
        return
    if owner.run.on_trial and not _passes_trial(owner):
        return
    if handover.undone:
        log.warning("The last change of settings was undone: %s", why := _why(handover.undone))
        if handover.restored:
            text = say("The games are restored, but the settings were undone: {why}", why=why)
        else:
            text = say("The last change was undone: {why}", why=why)
        owner.tell(_SETTINGS, text)
    elif handover.restored:
        owner.tell(say("Restore"), say("The backup is restored."))
    _tell_of_update(owner)
    for faults in filter(None, [owner.card_faults, *map(str, owner.run.faults)]):
        first = "\n".join(faults.replace(f"{owner.files.state}/", "").splitlines()[:3])[:300]
        owner.tell(say("Fault in a file"), verbatim(first))
    if handover.set_up or owner.config.preset == "auto":
        from . import set_up

        set_up.go_on(owner, handover.set_up) if handover.set_up else set_up.offer(owner)


def _reboots_for_buses(owner: OwnerService) -> bool:
    """The settings have changed while no table ran, and the system has yet to follow."""
    from firmware_host.maintenance import changes

    from .actions import apply_to_system

    machine = False
    with suppress(HelperError):
        machine = not owner.run.handover.rebooted and apply_to_system(owner)
    if not machine:
        return False
    if trial := changes.read_trial(owner.files):  # this start was no fair one
        trial.started = False
        changes.write_trial(owner.files, trial)
    owner.run.handover.rebooted = True
    owner.restart(owner.run.handover, machine=True)
    return True


def _passes_trial(owner: OwnerService) -> bool:
    from firmware_host.maintenance import changes

    from .actions import apply_to_system

    if (trial := changes.read_trial(owner.files)) is None:
        return True
    failure = _failing_part(owner, trial.working)
    if not failure and trial.needs_confirming:
        text = say("Can you read this, and do the buttons work? If not, just wait.")
        asking = Question(_SETTINGS, text, say("keep them"), say("STOP: undo"), firm=True)
        failure = None if owner.dialogs.confirm(asking, CONFIRM_SECONDS) else "unconfirmed"
    if owner.closing:  # the next start will know what to make of that
        return False
    if not failure:
        changes.keep(owner.files)
        remove_file(owner.files.state / HANDOVER)
        owner.news = say("The settings are saved.")
        return True
    changes.undo(owner.files, trial)
    machine = False
    with suppress(HelperError):
        machine = apply_to_system(owner)
    restored = owner.run.handover.restored
    owner.restart(Handover(undone=failure, restored=restored, rebooted=True), machine)
    return False


def _failing_part(owner: OwnerService, working: list[str]) -> str | None:
    end = time.monotonic() + (RECOVER_SECONDS if owner.run.was_restarted else BOOT_SECONDS)
    while True:
        time.sleep(SETTLE_SECONDS)
        health = owner.loop.health()
        failing = next((part for part in working if health.get(part, OK) != OK), None)
        if failing is None or time.monotonic() >= end:
            return failing


def _why(undone: str) -> Phrase:
    if undone == "unconfirmed":
        return say("it was not confirmed.")
    if undone == "start":
        return say("the table stopped before it had been tried.")
    return say("a part stopped working ({part}).", part=part_name(undone))


def _tell_of_update(owner: OwnerService) -> None:
    file = owner.files.state / UPDATE_RESULT
    if not (file.exists() or owner.run.handover.updating):  # one that is cut short leaves no result
        return
    text = say("The update failed. The table is as it was, with every game.")
    with suppress(OSError, ValueError, KeyError, TypeError):
        if (result := json.loads(file.read_bytes()))["ok"]:
            text = say("Version {version} is installed.", version=result["version"])
    remove_file(file)
    remove_file(owner.files.state / UPLOADED_UPDATE)
    owner.tell(say("Update"), text)
