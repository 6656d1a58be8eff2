"""The parts list and the wiring diagram name the same electrical parts."""

import re

import pytest
import yaml

from tests.kit.readback import rows, wires
from tests.kit.redraw import HARDWARE
from tests.kit.test_wiring import CASES

# A line of the parts list, and the boxes of the diagram that can stand for it.
DRAWN_AS = {
    "Real-time clock": "Clock",
    "OLED board with buttons": "OLED board",
    "(Push|Arcade) button.*": "Buttons|Buttons on USB",
    "Key switch": "Buttons",
    "Rotary.*": "Knob",
    "Lamp": "Lamps",
    "LED": "LEDs",
    "Resistor": ".* resistors?",
    "Pixel, on a string": "(First|Last) pixel",
    "Power supply for the lights": "Lights supply",
    "Fuse": "Fuses",
    **{name: name for name in ("Screen", "Buzzer", "Relay", "Level shifter", "LED controller")},
    **{name: name for name in ("Sound adapter", "Speaker", "Headphone socket", "Switch jack")},
    **{name: name for name in ("Serial adapter", "USB encoder", "Lamp driver")},
}
THE_PI = r"Raspberry Pi|Power supply for the Pi|microSD card|Pi|Pi USB|I2C\d"
NOT_DRAWN = (
    "Box for the panel|Screw for the screen|Screen guard|Base|Peg|Cover|Monitor or tablet"
    "|Jumper lead|Hook-up wire|Power wire|Lever connector|Header splitter|.* pieces|.*-sided die"
)
CONFIGS = {
    **{str(path.relative_to(HARDWARE)): path.read_text() for path in HARDWARE.rglob("config.toml")},
    **{name: toml for name, (toml, _) in CASES.items()},
    "a kiosk with no clock": "kiosk.enabled = true",
    "a show controller on USB": 'strip.driver = "none"\ncontrol.port = "/dev/ttyUSB0"',
    "three things on USB, and a staff key": 'buttons.driver = "usb"\nbuttons.staff = 16\n'
    'control.port = "/dev/ttyUSB0"\nstrip.driver = "adalight"\nstrip.port = "/dev/ttyUSB1"',
    "a switch beside USB buttons": 'buttons.driver = "usb"\nbuttons.switch = 16',
    "a HAT with lights": 'preset = "waveshare-hat"\nstrip.driver = "ddp"\nstrip.host = "wled"',
}


def mismatches(files):
    """The parts that are listed and not wired, and those that are wired and not listed."""
    items = [(part, words) for count, part, words in rows(files["parts.md"]) if count[0].isdigit()]
    wired = {on for wire in wires(files["wiring.yml"]) for on, _ in wire}
    notes = str(yaml.safe_load(files["wiring.yml"])["connectors"])
    unwired, unlisted = set(), {box for box in wired if not re.fullmatch(THE_PI, box)}
    for part, words in items:
        pattern = next((box for line, box in DRAWN_AS.items() if re.fullmatch(line, part)), "")
        boxes = {box for box in wired if re.fullmatch(pattern, box)}
        unlisted -= boxes
        # A capacitor sits on another part's pins, and is in that part's note.
        noted = part == "Capacitor" and " ".join(words.split()[:2]) in notes
        if not (boxes or noted or re.fullmatch(f"{THE_PI}|{NOT_DRAWN}", part)):
            unwired.add(part)
    return unwired, unlisted


@pytest.mark.slow
@pytest.mark.parametrize("toml", CONFIGS.values(), ids=CONFIGS)
def test_every_listed_part_is_wired_and_every_wired_part_is_listed(kit_for, toml):
    assert mismatches(kit_for(toml)) == (set(), set())


def test_a_part_that_only_one_of_them_has_is_found(kit_for):
    plain = kit_for('preset = "adafruit-bonnet"')
    clocked = kit_for('preset = "adafruit-bonnet"\nclock.chip = "ds3231"')
    assert mismatches(plain | {"parts.md": clocked["parts.md"]}) == ({"Real-time clock"}, set())
    assert mismatches(clocked | {"parts.md": plain["parts.md"]}) == (set(), {"Clock"})
