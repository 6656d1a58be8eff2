"""Passes the table's cues on to the OSC receivers and the relay."""

from collections.abc import Iterable
from contextlib import ExitStack, closing

from firmware_host.config.schema import CuesConfig
from firmware_host.devices import OK, Devices, PartStatus
from firmware_host.remote.cues import TEST, ShowCue, cues_between, cues_of

from .loop import Loop


def send_cues(
    stack: ExitStack, loop: Loop, config: CuesConfig, devices: Devices, is_open: bool
) -> None:
    """Send cues to the OSC receivers and the relay, starting with the table's present state.

    A kiosk that starts outside its hours is about to sleep, so its "attract" cue is left out.
    """
    senders = []
    for address in config.osc:
        from firmware_host.devices.osc import OscSender

        sender = OscSender(address, PartStatus("osc", loop.nudge))
        senders.append(stack.enter_context(closing(sender)))

    def health() -> dict[str, str]:
        return {"osc": "; ".join(it.status.text for it in senders if it.status.text != OK) or OK}

    def pass_on(cues: Iterable[ShowCue]) -> None:
        for cue in cues:
            for sender in senders:
                sender.send(*cue)
            if cue.name in (*config.pulse_on, TEST):
                devices.pulse()

    if senders:
        loop.health.services.append(health)
    pass_on(cue for cue in cues_between(None, loop.table) if is_open or cue.name != "attract")
    loop.subscribe(lambda change: pass_on(cues_of(change)))
