"""`tableside self-test`: run the menu's self-test, explain each check, and take Enter as NEXT."""

import argparse
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_host.common.background import start_thread
from firmware_host.common.structs import replace
from firmware_host.config import Config, KioskConfig
from firmware_host.config.schema import ControlConfig, MqttConfig
from firmware_host.config.wiring import lamp_pins
from firmware_host.daemon.event_queue import EventQueue
from firmware_host.remote.host import Change
from firmware_host.table import SIX_BUTTONS, Actor, Button, Press, Request, Role, Source
from firmware_host.table.commands.device import StartSelfTest
from firmware_host.table.menus.self_test import counter, proposed_debounce_ms, verdict
from firmware_host.table.scenes import Check, KeyMapping, SelfTest

from .run import add_table_arguments, config_of, signalled_queue

WHAT_TO_LOOK_FOR = {
    Check.CARD: "Panel: the frame should be whole, with no noise at either side. If it is not, "
    'try another panel.driver, such as "sh1106".',
    Check.BUTTONS: "Buttons: press each of the six, a worn one several times, to measure bounce.",
    Check.WALK: "Lights: one should walk from the start to the finish, beside the number that "
    "the panel shows. If not, see strip.layout, strip.reversed and strip.offset.",
    Check.COLOURS: "Colours: the lights should match the panel. If not, change strip.order.",
    Check.BUZZER: "Buzzer: it should play a scale. ROLL plays it again.",
    Check.CUES: "Cues: ROLL sends /tableside/test to each OSC receiver, and closes the relay.",
    Check.CLOCK: "Clock: once it is set, it should keep its time with the power off.",
    Check.PIXELS: "Pixels: each should turn red, green and blue. If one does not, stop the white "
    "light on the first such with BACK and FORWARD, before you go on.",
    Check.VERDICT: "First dead pixel, counted from 0 at the data input:",
}
MAPPING = "USB buttons: press each as the screen asks. Only the running table keeps a mapping."

add_arguments = add_table_arguments


class Commentary:
    """Prints each check and its findings, and stops the loop when the test ends."""

    def __init__(self, event_queue: EventQueue, config: Config, by_hand: bool = True) -> None:
        self._config, self._by_hand = config, by_hand
        self._event_queue = event_queue
        self._check: Check | None = None
        self._said: set[str] = set()
        self.failed: dict[Check, bool] = {}

    def __call__(self, change: Change) -> None:
        scene = change.table.scene
        if isinstance(scene, KeyMapping):
            self._say([MAPPING, f"Press {SIX_BUTTONS[scene.step].name}"])
            return
        if not isinstance(scene, SelfTest):
            if self._check:
                self._event_queue.close()
            return
        if scene.check is not self._check:
            self._check, self._said = scene.check, set()
            number = counter(change.table, scene, self._by_hand)
            print(number, WHAT_TO_LOOK_FOR[scene.check], flush=True)
            self._say(_hints(self._config, scene.check))
        findings = [f"{button.name} works" for button in Button if button in scene.tried]
        findings += [f"{it.name} bounces for {ms} ms" for it, ms in scene.bounce_ms.items() if ms]
        if proposal := proposed_debounce_ms(change.table, scene):
            findings.append(f"Set debounce_ms = {proposal} under [buttons] in the config")
        if scene.check in (Check.CLOCK, Check.VERDICT):
            findings += map(str, verdict(change.table, scene))
            is_silent = scene.check is Check.CLOCK and change.table.status.clock is None
            self.failed[scene.check] = is_silent or scene.spot is not None
        self._say(findings)

    def _say(self, findings: Iterable[str]) -> None:
        for finding in findings:
            if finding not in self._said:
                self._said.add(finding)
                print(f"    {finding}", flush=True)


def _hints(config: Config, check: Check) -> Iterator[str]:
    """Yield extra advice for a check, about parts that only some tables have."""
    if check is Check.BUTTONS and config.buttons.knob:
        yield "Turn the knob each way, and push it. Clockwise is FORWARD, or swap its A and B."
    if check is Check.BUTTONS and lamp_pins(config.lamps):
        yield "Each lamp should go out as its own button is pressed."
    if check is Check.WALK and config.strip.driver in ("adalight", "ddp"):
        yield 'Dim? WLED halves a live frame unless "Force max brightness" is on.'
    if check is Check.COLOURS and config.strip.driver == "spi":
        yield 'Colours on the wrong pixels? A strip with white LEDs needs order = "grbw".'
    if check is Check.BUZZER and config.buzzer.driver == "active":
        yield "An active buzzer beeps seven times. If it never stops, change buzzer.active_low."


def run(args: argparse.Namespace) -> int:
    event_queue = signalled_queue()
    config = replace(
        config_of(args), kiosk=KioskConfig(), control=ControlConfig(), mqtt=MqttConfig()
    )
    if args.virtual:  # it has no clock chip to ask
        config = replace(config, clock=replace(config.clock, chip="none"))

    from firmware_host.daemon.process import Launch, started
    from firmware_host.devices import OK

    source = Source.PAGE if os.isatty(0) else Source.PROTOCOL  # a person, or a script
    with TemporaryDirectory() as scratch:
        launch = Launch(config, Path(scratch), args.virtual, insist_on_page=bool(args.web))
        with started(launch, event_queue) as loop:
            print("NEXT or Enter goes on to the next check. STOP or Ctrl-C ends the test.")
            loop.subscribe(commentary := Commentary(event_queue, config, source.by_hand))
            loop.submit(Request(Actor(Role.OWNER), StartSelfTest()))
            start_thread("keyboard", lambda: _press_on_enter(event_queue, source))
            loop.run()
            health = {name: text for name, text in loop.health().items() if name != "storage"}
    for name, text in health.items():
        print(f"{name}: {text}")
    return int(any(commentary.failed.values()) or any(text != OK for text in health.values()))


def _press_on_enter(event_queue: EventQueue, source: Source) -> None:
    # Read the descriptor directly: Python cannot exit while a thread is blocked on sys.stdin.
    with suppress(OSError):
        while typed := os.read(0, 1):
            if typed == b"\n":
                event_queue.submit(Press(Button.NEXT, held=True, source=source)).result()
