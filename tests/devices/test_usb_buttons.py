"""USB buttons: the driver on emulated device files, and then the whole table."""

import queue
import time
from contextlib import closing

import pytest

from firmware_host.common.structs import replace
from firmware_host.config.presets import build
from firmware_host.devices import Devices
from firmware_host.devices.usb import usb_buttons
from firmware_host.devices.usb.event_device import DWELL_SECONDS
from firmware_host.devices.wires import NO_WIRES
from firmware_host.table import Button, form_of
from firmware_host.table.scenes import KeyMapping
from tests.support.commands import new_game
from tests.support.daemon_harness import DaemonHarness
from tests.support.daemon_process import PATIENCE, Daemon, eventually
from tests.support.input_devices import EV_ABS, EV_KEY, EV_SYN, EmulatedInputs
from tests.support.wires import no_growth

PAD = ROLL, STOP, BACK, FORWARD, NEXT, UNDO, SPARE = range(288, 295)
NO_PINS = {"buttons.driver": "usb", "panel.driver": "none", "strip.driver": "none"}


class Listening:
    def __init__(self, inputs, **buttons):
        config, self.keys = build(NO_PINS | {f"buttons.{k}": v for k, v in buttons.items()}), []
        self._heard = queue.SimpleQueue()
        wires = replace(NO_WIRES, root=inputs.root, ioctl=inputs.ioctl)
        self.devices = Devices(config, wires, print, list, on_key=lambda *key: self._heard.put(key))
        self.close = self.devices.close

    def hears(self, count):
        return [self._heard.get(timeout=PATIENCE)[1:3] for _ in range(count)]

    def until(self, health):
        eventually(lambda: self.devices.health()["usb"].startswith(health))


@pytest.fixture
def inputs(tmp_path):
    return EmulatedInputs(tmp_path / "machine")


def plugged(inputs, *args, **options):
    device = inputs.plug(*args, **options)
    eventually(lambda: device.grabbed)
    return device


def test_a_device_may_come_late_and_a_key_that_is_down_as_it_goes_is_let_go(inputs):
    with closing(Listening(inputs)) as table:
        table.until("no USB buttons")
        pad = plugged(inputs, "Pad", PAD)
        table.until("ok")
        for value in (1, 2, 2):
            pad.report(EV_KEY, ROLL, value)
        assert table.hears(1) == [("key 288", True)]
        pad.unplug()
        assert table.hears(1) == [("key 288", False)]
        table.until("no USB buttons")


def test_a_stick_counts_at_its_ends_and_lost_events_release_it(inputs):
    with closing(Listening(inputs)) as table:
        pad = plugged(inputs, "Pad", PAD, {0: (0, 255), 16: (-1, 1)})
        for axis, value in [(0, 127), (0, 140), (0, 255), (0, 195), (0, 0), (0, 127), (16, -1)]:
            pad.report(EV_ABS, axis, value)
        pad.report(EV_SYN, 3, 0)
        keys = ("axis 0+", "axis 0-", "axis 16-")
        assert table.hears(6) == [(key, down) for key in keys for down in (True, False)]
        pad.unplug()


REPORTED, UNREPORTED = {0: (0, 255, 128)}, {0: (0, 255)}
REST = None  # time is the input here
AXES = {
    "a pedal on the first axis": ({0: (0, 255)}, 0, [20, 128, 255, 128, 20, 0] * 2, "++"),
    "a trigger on a silent pad, pulled fast": (
        UNREPORTED | {2: (0, 255)},
        2,
        [128, 255, 128, 0],
        "+",
    ),
    "a trigger that later stops half way": (
        REPORTED | {2: (0, 255)},
        2,
        [255, 0, 128, REST, 0],
        "+",
    ),
    "a trigger": (REPORTED | {2: (0, 255)}, 2, [20, 128, 255, 128, 20, 0] * 2, "++"),
    "a trigger, pulled fast": (REPORTED | {5: (0, 255)}, 5, [128, 255, 128, 0], "+"),
    "a trigger, pulled half way": (REPORTED | {5: (0, 1023)}, 5, [90, 500, 90, 0], ""),
    "a trigger on a silent pad": (UNREPORTED | {2: (0, 255)}, 2, [20, 128, 255, 128, 20, 0], "+"),
    "a trigger that is a switch": (UNREPORTED | {2: (0, 255)}, 2, [255, 0, 255, 0], "++"),
    "a pedal that rests at its top": (REPORTED | {5: (0, 255, 255)}, 5, [240, 0, 240, 255], "-"),
    "a second stick": (REPORTED | {2: (0, 255, 127)}, 2, [0, 127, 255, 127], "-+"),
    "a second stick on a silent pad": (
        UNREPORTED | {2: (0, 255)},
        2,
        [127, REST, 0, 127, 255, 127],
        "-+",
    ),
    "a stick that rests off centre": ({0: (0, 255, 190)}, 0, [208, 255, 190, 0, 190], "+-"),
    "a stick held while plugged in": ({1: (0, 255, 255)}, 1, [128, REST, 255, 128, 0, 128], "+-"),
    "a hat held while plugged in": ({16: (-1, 1, -1)}, 16, [0, -1, 1, 0], "-+"),
}


@pytest.mark.parametrize("case", AXES)
def test_each_push_of_an_axis_is_one_press_and_its_rest_is_none(inputs, case):
    axes, axis, values, pushes = AXES[case]
    with closing(Listening(inputs)) as table:
        pad = plugged(inputs, "Pad", PAD, axes)
        for value in values:
            time.sleep(DWELL_SECONDS) if value is REST else pad.report(EV_ABS, axis, value)
        pad.tap(SPARE)
        keys = *(f"axis {axis}{end}" for end in pushes), f"key {SPARE}"
        assert table.hears(2 * len(keys)) == [(key, down) for key in keys for down in (True, False)]
        pad.unplug()


@pytest.mark.parametrize(
    ("names", "taken"), [((), ["Pad", "Keyboard"]), (("pad", "lid"), ["Lid", "Pad"])]
)
def test_only_the_right_devices_are_grabbed(inputs, names, taken):
    devices = {
        "Mouse": inputs.plug("Mouse", [0x110, 0x111]),
        "Touch pad": inputs.plug("Touch pad", [0x14A, 0x145]),
        "Lid": inputs.plug("Lid", [30], bus=0x11),
        "Pad": inputs.plug("Pad", PAD),
        "Keyboard": inputs.plug("Keyboard", range(1, 120)),
    }
    with closing(Listening(inputs, usb_devices=names)):
        eventually(lambda: devices[taken[-1]].grabbed)
    assert [name for name, device in devices.items() if device.grabbed] == taken
    for device in devices.values():
        device.unplug()


def test_a_device_that_another_program_holds_is_taken_once_it_is_free(inputs, monkeypatch):
    monkeypatch.setattr(usb_buttons, "RETRY_SECONDS", 0.02)
    pad = inputs.plug("Pad", PAD, grabbed=True)
    with closing(Listening(inputs)) as table:
        table.until("another program has taken Pad")
        pad.grabbed = False
        table.until("ok")
    pad.unplug()


def test_replugging_leaves_nothing_behind(inputs):
    def replug(table):
        pad = plugged(inputs, "Pad", PAD)
        pad.tap(ROLL)
        table.hears(2)
        pad.unplug()
        table.until("no USB buttons")

    with closing(Listening(inputs)) as table:
        replug(table)
        with no_growth():
            for _ in range(20):
                replug(table)


class UsbTable(DaemonHarness):
    def __init__(self, directory, **values):
        super().__init__(directory, build(NO_PINS | values))

    def key(self, code, down, device="1209:0001@a"):
        self.event_queue.key(device, f"key {code}", down, self.now)
        return self.wait(0)

    def keys(self, *codes, **device):
        """Each goes down and up in the same instant, as from a macro pad."""
        for code in codes:
            self.key(code, True, **device).key(code, False, **device).wait(0.6)
        return self

    def mapped(self, *codes, **device):
        return self.keys(SPARE, *codes or PAD[:6], **device)


def test_the_first_press_asks_for_each_button_and_the_answers_outlast_a_restart(tmp_path):
    with UsbTable(tmp_path) as table:
        table.keys(UNDO, ROLL, ROLL)
        assert str(table.table.cue.words) == "That one is ROLL"
        assert table.keys(STOP, BACK, FORWARD, NEXT, UNDO).table.mode == "setup"
    with UsbTable(tmp_path) as table:
        assert table.keys(SPARE, ROLL).field == ("How many play?", "2")
        assert dict(table.table.status.counts)["presses_roll"] == 1


def test_a_trigger_that_is_two_keys_at_once_maps_one_button(tmp_path):
    with UsbTable(tmp_path) as table:
        table.keys(SPARE)
        for _ in range(2):
            table.key(312, True).key(2, True).key(2, False).key(312, False).wait(0.6)
        assert [it.button for it in table.table.scene.found] == [Button.ROLL]


def test_a_twin_in_another_socket_works_at_once_and_can_be_mapped_apart(tmp_path):
    twin = {"device": "1209:0001@b"}
    with UsbTable(tmp_path) as table:
        assert table.mapped().keys(NEXT, **twin).table.scene.cursor == 1
        table.hold("undo").wait(1)
        while str(form_of(table.table).field.label) != "Map buttons":
            table.keys(NEXT)
        table.keys(ROLL).keys(*PAD[5::-1], **twin)
        cursor = table.table.scene.cursor
        assert table.keys(UNDO).keys(ROLL, **twin).table.scene.cursor == cursor - 2


def test_a_stuck_button_on_one_side_leaves_the_other_side_its_own(tmp_path):
    with UsbTable(tmp_path) as table:
        table.mapped().keys(NEXT).key(ROLL, True).wait(11)
        assert table.table.gestures.stuck == (Button.ROLL,)
        assert table.keys(ROLL, device="1209:0001@b").table.match.record.length == 1


def test_waiting_keeps_a_short_mapping_but_never_spoils_a_whole_one(tmp_path):
    with UsbTable(tmp_path, **{"kiosk.enabled": True}) as table:
        assert table.mapped(ROLL, STOP).wait(21).table.mode == "attract"
        assert table.keys(ROLL).table.mode == "setup"
        whole = table.mapped().table.settings.keys
        table.keys(SPARE, device="1209:0002@c").keys(UNDO)
        assert table.table.scene.step == 1
        assert (len(whole), table.wait(21).table.settings.keys) == (6, whole)


def test_the_pages_buttons_skip_go_back_and_leave(tmp_path):
    with UsbTable(tmp_path) as table:
        table.send(new_game("cocawount", 2))
        table.keys(SPARE).press("next").keys(BACK).press("undo").keys(STOP)
        assert table.table.scene.found == (("1209:0001@a", "key 289", Button.STOP),)
        assert isinstance(table.table.scene, KeyMapping)
        assert (table.press("stop").table.mode, table.table.settings.keys) == ("play", ())


def test_a_table_with_nothing_on_pins_runs_on_any_linux_machine(tmp_path):
    config = "".join(f"{key} = '{value}'\n" for key, value in NO_PINS.items())
    config += "buttons.usb_devices = ['no device of this machine']"
    with Daemon(tmp_path, config=config, virtual=False) as table:
        table.do("NEW cocawount 2", "PLAY roll")
        assert {"usb"} == {part for part, text in table.state()["health"].items() if text != "ok"}
        assert table.stop() == 0
