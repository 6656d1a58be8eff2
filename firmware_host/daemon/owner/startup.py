"""A run's first job: judge a change that is on trial, tell any news, and offer the set-up."""

import logging
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress

from firmware_host.devices import OK
from firmware_host.system.client import HelperError
from firmware_host.table import Phrase, Tick, say, verbatim
from firmware_host.table.menus.service import part_name
from firmware_host.table.scenes import Question

from .changer import Changer
from .dialogs import Dialogs
from .parts import Owner
from .power import Power
from .restarts import DID_NOT_START, UNCONFIRMED, Event, Handover, Restarts, State, is_restart

log = logging.getLogger(__name__)

SETTLE_SECONDS = 1.0  # until each part has tried its device
RECOVER_SECONDS, BOOT_SECONDS = 5.0, 60.0  # for a part to work, after a restart and after a boot
CONFIRM_SECONDS = 90.0
_SETTINGS = say("Settings")


def at_start(owner: Owner, cleanup: ExitStack) -> None:
    restarts, dialogs, power = owner.restarts, owner.dialogs, owner.power
    owner.loop.submit(Tick()).result()  # once the loop turns, every part has been started
    if _needs_reboot(restarts, owner.changer):
        _restart(power, reboot=True)
        return
    if restarts.state is State.ON_TRIAL and (trial := restarts.trial):
        failure = _failing_part(trial.working, owner.loop.health)
        if not failure and trial.needs_confirming and not _is_confirmed(dialogs):
            failure = UNCONFIRMED
        if power.is_stopping:  # there is no verdict, so the next start rolls back
            return
        restarts.end_trial(failure)
        if failure or restarts.holds_back:
            _restart(power, _needs_reboot(restarts, owner.changer))
            return
    news, update = restarts.handover, restarts.take_update_result()
    restarts.send(Event.ANNOUNCED)
    _announce(dialogs, news, update)
    for faults in owner.faults.values():
        first = "\n".join(faults.replace(f"{restarts.files.state}/", "").splitlines()[:3])[:300]
        dialogs.announce(say("Fault in a file"), verbatim(first))
    if news.set_up or owner.config.preset == "auto":
        from .set_up import SetUp

        if news.set_up:
            SetUp(owner).run(news.set_up)
        elif owner.hardware.is_dark:
            cleanup.enter_context(SetUp(owner).watching_free_pins())
        elif not owner.config.kiosk.enabled and owner.loop.table.match is None:
            SetUp(owner).offer()


def _needs_reboot(restarts: Restarts, changer: Changer) -> bool:
    """Update the system after a rollback or a restore, and return whether that takes a reboot."""
    handover, reboot = restarts.handover, False
    if (handover.failure or handover.restored) and not handover.applied:
        with suppress(HelperError):
            reboot = changer.apply_to_system(roll_back=bool(handover.failure))
        restarts.send(Event.APPLIED, applied=True)
    return reboot


def _restart(power: Power, reboot: bool) -> None:
    try:
        power.restart(reboot)
    except HelperError:  # this run has the wrong settings, so it has to end in any case
        power.restart()


def _failing_part(working: list[str], health: Callable[[], Mapping[str, str]]) -> str | None:
    """Wait until these parts all work, or return one that still fails after the timeout."""
    end = time.monotonic() + (RECOVER_SECONDS if is_restart() else BOOT_SECONDS)
    while True:
        time.sleep(SETTLE_SECONDS)
        failing = next((part for part in working if health().get(part, OK) != OK), None)
        if failing is None or time.monotonic() >= end:
            return failing


def _is_confirmed(dialogs: Dialogs) -> bool:
    text = say("Can you read this, and do the buttons work? If not, just wait.")
    asking = Question(_SETTINGS, text, say("keep them"), say("STOP: undo"), firm=True)
    return dialogs.confirm(asking, CONFIRM_SECONDS)


def _announce(dialogs: Dialogs, news: Handover, update: Mapping[str, object] | None) -> None:
    if news.kept:
        dialogs.news = say("The settings are saved.")
    if news.restore_fault:
        text = say("Nothing was restored: {why}", why=news.restore_fault)
        if news.restored:
            text = say("Only the games were restored: {why}", why=news.restore_fault)
        dialogs.announce(say("Restore"), text)
    elif news.failure:
        log.warning("The last change of settings was undone: %s", why := _why(news.failure))
        if news.restored:
            text = say("The games are restored, but the settings were undone: {why}", why=why)
        else:
            text = say("The last change was undone: {why}", why=why)
        dialogs.announce(_SETTINGS, text)
    elif news.restored:
        dialogs.announce(say("Restore"), say("The backup is restored."))
    if update is not None:
        text = say("The update failed. The table is as it was, with every game.")
        if update.get("ok") and "version" in update:
            text = say("Version {version} is installed.", version=update["version"])
        dialogs.announce(say("Update"), text)


def _why(failure: str) -> Phrase:
    if failure == UNCONFIRMED:
        return say("it was not confirmed.")
    if failure == DID_NOT_START:
        return say("the table stopped before it had been tried.")
    return say("a part stopped working ({part}).", part=part_name(failure))
