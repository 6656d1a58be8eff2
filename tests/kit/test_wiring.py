"""Every wire is followed from the header, whose pins are taken from gpiozero's own table."""

import re

import pytest
from gpiozero.pins.pi import PiBoardInfo

from firmware_host.kit.wiring.diagram import diagram
from tests.kit.readback import boxes, rows, wires
from tests.support.programs import ROOT, need

HEADER = {n: pin.name for n, pin in PiBoardInfo.from_revision(0xC03111).headers["J8"].pins.items()}
SIX = {"ROLL": 5, "STOP": 6, "BACK": 27, "FORWARD": 23, "NEXT": 22, "UNDO": 17}
CHANGED = """
[buttons]
roll = 26
stop = 4
staff = 2
active_low = false
[panel]
bus = "spi"
spi_device = 1
dc_pin = 3
reset_pin = 13
[strip]
spi_port = 1
[buzzer]
pin = 16
[leds]
seats = [5, 6]
warning = 12
[control]
port = "/dev/serial0"
"""


def build(name):
    return (ROOT / "hardware" / name / "config.toml").read_text()


def part(name, **pins):
    return {f"{name}: {pin.replace('_', ' ')}": to for pin, to in pins.items()}


I2C_SCREEN = part("Screen", VCC="3V3", GND="GND", SDA=2, SCL=3)
SPI_SCREEN = part("Screen", VCC="3V3", GND="GND", DIN=10, CLK=11)
BUTTONS = part("Buttons", **SIX, common="GND")
BUZZER = part("Buzzer", **{"+": 12}, GND="GND")
CLOCK = part("Clock", VCC="3V3", GND="GND", SDA=2, SCL=3)
CASES = {
    "pocket": (build("pocket"), part("OLED board", **SIX, SDA=2, SCL=3)),
    "table": (
        build("table"),
        I2C_SCREEN | BUTTONS | BUZZER | part("Level shifter", **{"2": 10, "7": "GND"}),
    ),
    "plain LEDs": (
        build("table/plain-leds"),
        (I2C_SCREEN | BUTTONS | BUZZER)
        | part("LEDs", seat_1=4, seat_2=24, seat_3=25, seat_4=13, seat_5=19, seat_6=16, seat_7=26)
        | part("LEDs", warning=20, GND="GND"),
    ),
    "kiosk": (
        build("kiosk"),
        (SPI_SCREEN | BUTTONS | BUZZER | CLOCK)
        | (part("Screen", CS=8, DC=24, RES=25) | part("Buttons", STAFF=16))
        | part("Switch jack", tip=26, sleeve="GND"),
    ),
    "a clock beside a Bonnet": (
        'preset = "adafruit-bonnet"\nclock.chip = "pcf8523"',
        part("OLED board", **SIX, SDA=2, SCL=3) | CLOCK,
    ),
    "a clock for 5 V, on the screen's bus": (
        'strip.driver = "none"\nclock.chip = "ds1307"',
        I2C_SCREEN | BUTTONS | BUZZER | CLOCK | part("Clock", VCC="5V"),
    ),
    "changed": (
        CHANGED,
        (SPI_SCREEN | part("Screen", CS=7, DC=3, RES=13))
        | (BUTTONS | part("Buttons", ROLL=26, STOP=4, STAFF=2, common="3V3"))
        | part("Buzzer", **{"+": 16}, GND="GND")
        | part("LEDs", seat_1=5, seat_2=6, warning=12, GND="GND")
        | part("Level shifter", **{"2": 20, "7": "GND"})
        | part("Serial adapter", VCC="3V3", GND="GND", logic_in=14, logic_out=15),
    ),
    "a HAT with its spare key used, and a button added": (
        'preset = "waveshare-hat"\n[buttons]\nstop = 20\nstaff = 4',
        part("OLED board", ROLL=21, STOP=20, BACK=5, FORWARD=26, NEXT=19, UNDO=6)
        | part("OLED board", DIN=10, CLK=11, CS=8, DC=24, RES=25)
        | part("Buttons", STAFF=4, common="GND"),
    ),
    "a knob, lamps, a relay, an active buzzer, the wide panel and APA102 pixels": (
        "buttons.knob = true\npanel.driver = 'ssd1322'\nstrip.driver = 'apa102'\n"
        "buzzer.driver = 'active'\nlamps.roll = 4\nlamps.stop = 13\ncues.pin = 26",
        part("Screen", VCC="3V3", GND="GND", DIN=20, CLK=21, CS=18, DC=24, RES="3V3")
        | part("Buttons", ROLL=5, STOP=6, UNDO=17, common="GND")
        | part("Knob", **{"A (CLK)": 27, "B (DT)": 23, "push (SW)": 22})
        | part("Knob", **{"C (GND)": "GND", "push, other leg": "GND"})
        | part("Buzzer", VCC="3V3", signal=12, GND="GND")
        | part("Lamp driver", **{"1": 4, "2": 13, "8": "GND"})
        | part("Lamps", **{"every +": "5V"})
        | part("Relay", VCC="5V", GND="GND", IN=26)
        | part("Level shifter", **{"2": 10, "5": 11, "7": "GND"}),
    ),
    "no pins at all": (
        "buttons.driver = 'usb'\npanel.driver = 'none'\nstrip.driver = 'ddp'\nstrip.host = 'wled'",
        {},
    ),
    "a controller on the UART, and a further I2C bus": (
        '[strip]\ndriver = "adalight"\nport = "/dev/serial0"\n[panel]\ni2c_port = 3',
        (part("Screen", VCC="3V3", GND="GND") | BUTTONS | BUZZER)
        | part("LED controller", **{"5 V": "5V", "RX (3.3 V)": 14, "TX (3.3 V)": 15}, GND="GND"),
    ),
}
each_case = pytest.mark.parametrize(("toml", "expected"), CASES.values(), ids=CASES)


def from_the_header(files):
    """The header position of each pin that is wired to it, directly or through a resistor."""
    every = wires(files["wiring.yml"])
    beyond = {start: end for start, end in every if "resistor" in start[0]}
    return {"{}: {}".format(*beyond.get(end, end)): at for (on, at), end in every if on == "Pi"}


@pytest.mark.slow
@each_case
def test_every_wire_is_on_the_pin_that_the_config_names(kit_for, toml, expected):
    found = {end: HEADER[at] for end, at in from_the_header(kit_for(toml)).items()}
    assert found == {
        end: to if isinstance(to, str) else f"GPIO{to}" for end, to in expected.items()
    }


@pytest.mark.slow
@each_case
def test_the_header_table_agrees(kit_for, toml, expected):
    files, names, uses = kit_for(toml), {}, {}
    for row in rows(files["header.md"])[2:22]:
        for use, name, at in (row[:3], row[:2:-1]):
            names[int(at.strip("*"))] = name.replace("3.3 V", "3V3").replace(" ", "")
            uses[int(at.strip("*"))] = re.sub(r"pin (\d+) \(\w+\)", r"\1", use)
    assert names == HEADER
    wired = from_the_header(files)
    assert all(end in uses[at] for end, at in wired.items())
    assert {at for at, use in uses.items() if ": " in use} == set(wired.values())


@each_case
def test_the_picture_labels_each_wire_with_its_pin(kit_for, toml, expected):
    need("dot")
    files = kit_for(toml)
    shown = " | ".join(map(" ".join, boxes(diagram(files["wiring.yml"].decode())).values()))
    for (on, at), (to, pin) in wires(files["wiring.yml"]):
        if on == "Pi":
            name = {"3V3": "3.3 V", "5V": "5 V"}.get(HEADER[at], HEADER[at])
            assert re.search(rf"Pi:{at}:{name} [A-Z]{{2}} {re.escape(f'{to}:{pin}')}", shown)


def joined_to(start, every):
    net = {start}
    while more := {end for wire in every if net & set(wire) for end in wire} - net:
        net |= more
    return net


@pytest.mark.parametrize(("name", "source"), [("table", "Pi"), ("kiosk", "LED controller")])
def test_the_lights_are_fused_fed_at_both_ends_and_share_only_ground(kit_for, name, source):
    every = wires(kit_for(build(name))["wiring.yml"])
    plus = ("Lights supply", "+")
    assert {end for start, end in every if start == plus} == {("Fuses", "F1"), ("Fuses", "F2")}
    fed = {end for end in joined_to(plus, every) if end[0] not in ("Fuses", plus[0])}
    assert fed == {("First pixel", "5 V"), ("Last pixel", "5 V"), ("Level shifter", 14)}
    ground = joined_to(("Lights supply", "GND"), every)
    assert {on for on, _ in ground} >= {"First pixel", "Last pixel", "Level shifter", source}
    data = dict(joined_to(("First pixel", "DIN"), every))
    assert set(data) == {"First pixel", "Data resistor", "Level shifter"}
    assert data["Level shifter"] == 3


def test_no_pin_drives_an_led_or_the_buzzer_without_a_resistor(kit_for):
    direct = [wire for wire in wires(kit_for(CHANGED)["wiring.yml"]) if wire[0][0] == "Pi"]
    assert {HEADER[at] for (_, at), (to, _) in direct if to in ("LEDs", "Buzzer")} == {"GND"}
