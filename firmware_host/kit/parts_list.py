"""The parts list: what to buy for a config, by specification and not by shop."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from firmware_host.config import Config, seat_colours
from firmware_host.config.colours import colour_name
from firmware_host.config.wiring import UART_PORTS, lamp_pins, needs_header, panel_size
from firmware_host.games.spiral import BOARD_WIDTH

from . import control_panel
from .base_template import PIXEL_HOLE, least_pitch
from .boards import PEG_RADIUS, PEGS
from .components import KEY_HOLE, Switch, screen_of, switch_of
from .design import design_of, designed, warning_label
from .markdown import literal, page, table
from .wiring.build import BOARD, ENCODER, HEADPHONES, JACK, SOCKET, SOUND, SPEAKER, loose_buttons
from .wiring.lights import FEED_GAUGE, FUSE_AMPS, pixel_kind, power
from .wiring.model import PI, SERIES_OHMS, Circuit, End

STRING_PITCH = 100
PIXELS = {  # what to buy, and what not to
    "WS2812": ("RGB, WS2812B or WS2811 (800 kHz)", "Not 12 V, and not RGBW"),
    "SK6812": ("RGBW, SK6812", "Not 12 V"),
    "APA102": ("RGB with a clock line, APA102 or SK9822", "Not 12 V"),
}
WLED_HINT = 'Turn on "Force max brightness" in WLED\'s sync settings, or it halves every frame'
SLACK = 20  # what a pixel's body and its bends take of the wire, in millimetres


class Item(NamedTuple):
    quantity: int | str
    part: str
    specification: str


def sections(config: Config, wired: Circuit) -> dict[str, list[Item]]:
    return {
        "The computer": [*_computer(config, wired)],
        "The controls": [*_buttons(config, wired), *_outputs(config, wired)],
        "The lights": [*_lights(config), *_power(config)] if config.strip.driver != "none" else [],
        "Wiring": [*_sundries(wired)],
        "To play with": [*_pieces()],
    }


def parts_list(config: Config, wired: Circuit) -> str:
    blocks = []
    for heading, items in sections(config, wired).items():
        if items:
            blocks += [f"## {heading}", table(("Quantity", "Part", "Specification"), items)]
    return page("Parts list", *blocks, _colours(config))


def _computer(config: Config, wired: Circuit) -> Iterator[Item]:
    kiosk = config.kiosk.enabled
    models = "3, 4 or 5" if kiosk else "Zero 2 W, 3, 4 or 5"
    header = "with its 40-pin header fitted" if needs_header(config) else "or any Linux machine"
    yield Item(1, "Raspberry Pi", f"Model {models}, {header}")
    yield Item(
        1, "Power supply for the Pi", "5.1 V, with the plug and current that the model needs"
    )
    yield Item(1, "microSD card", "16 GB or more" + (", high endurance" if kiosk else ""))
    if "Clock" in wired.parts:
        yield Item(1, "Real-time clock", f"{wired.parts['Clock'].kind}, I2C, with its battery")
    if BOARD in wired.parts:
        yield Item(1, "OLED board with buttons", f"{wired.parts[BOARD].kind}, assembled")
    plugged_in = ("Serial adapter", SOUND, SPEAKER, HEADPHONES, JACK)
    yield from (Item(1, name, wired.parts[name].kind) for name in plugged_in if name in wired.parts)


def _buttons(config: Config, wired: Circuit) -> Iterator[Item]:
    loose = loose_buttons(config, wired)
    alike: dict[Switch, list[str]] = defaultdict(list)
    for name in loose:
        alike[switch_of(config, name)].append(name.upper())
    for (kind, hole, cap, _), names in alike.items():
        size = f"for a {hole} mm hole, at most {cap} mm across"
        how = "one full cycle to a click" if names == ["KNOB"] else "momentary, normally open"
        yield Item(len(names), kind, f"{', '.join(names)}: {how}, {size}")
    if ENCODER in wired.parts:
        yield Item(1, "USB encoder", "For arcade buttons, with leads; or any gamepad or keypad")
    if lamps := lamp_pins(config.lamps):
        names = [name.upper() for name in lamps]
        yield Item(len(lamps), "Lamp", f"In {', '.join(names)}: LED, for 5 V, with its resistor")
        yield Item(1, "Lamp driver", "ULN2003A, DIP-16, with a socket")
    if End("Buttons", "STAFF") in wired.ends("Buttons"):
        yield Item(1, "Key switch", f"STAFF: off and on, for a {KEY_HOLE} mm hole, with two keys")
    if loose:
        face = f"{control_panel.WIDTH} x {control_panel.HEIGHT} mm"
        yield Item(1, "Box for the panel", f"A face of {face}, 3 mm thick; 70 mm deep inside")


def _outputs(config: Config, wired: Circuit) -> Iterator[Item]:
    if "Screen" in wired.parts:
        width, height = panel_size(config.panel)
        yield Item(1, "Screen", f"{wired.parts['Screen'].kind}; {width}x{height}, runs on 3.3 V")
        screw = f"M{screen_of(config).hole:g} x 10, countersunk, with a nut and a 3 mm spacer"
        yield Item(4, "Screw for the screen", screw)
        if config.kiosk.enabled:
            across, down = (side + 20 for side in screen_of(config).window)
            yield Item(1, "Screen guard", f"Clear polycarbonate, {across} x {down} x 2 mm")
    if config.panel.driver == "none":
        yield Item(1, "Monitor or tablet", "With a browser, to show the table's page")
    if "Relay" in wired.parts:
        yield Item(1, "Relay", f"{wired.parts['Relay'].kind}; 5 V coil, with an optocoupler")
    if "Buzzer" in wired.parts and config.buzzer.driver == "active":
        yield Item(1, "Buzzer", f"{wired.parts['Buzzer'].kind}; runs on 3.3 V")
    elif "Buzzer" in wired.parts:
        yield Item(1, "Buzzer", "Passive piezo: not an active one, and not a magnetic one")
    if config.leds.seats:
        yield Item(len(config.leds.seats), "LED", "5 mm, high brightness, in the seats' colours")
    if config.leds.warning is not None:
        yield Item(1, "LED", f"5 mm, amber, to warn of the {warning_label().lower()}")


def _lights(config: Config) -> Iterator[Item]:
    pitch = max(STRING_PITCH, 10 * math.ceil((least_pitch(config.strip) + SLACK) / 10))
    kind, unfit = PIXELS[pixel_kind(config.strip)]
    yield Item(
        power(config.strip).pixels,
        "Pixel, on a string",
        f"5 V {kind}, {PIXEL_HOLE} mm body, {pitch} mm or more apart, "
        f"on wire of 20 AWG or thicker. {unfit}",
    )
    if config.strip.driver == "adalight":
        link = "3.3 V serial pins" if config.strip.port in UART_PORTS else "USB, and a data cable"
        board = f"ESP32 with WLED, or any Adalight board; with {link}"
        yield Item(1, "LED controller", f"{board}. {WLED_HINT}")
    if config.strip.driver == "ddp":
        yield Item(1, "LED controller", f"ESP32 with WLED, best with Ethernet. {WLED_HINT}")
    yield Item(1, "Level shifter", "74AHCT125, DIP-14, with a socket and a scrap of stripboard")
    yield Item(1, "Capacitor", "100 nF ceramic, for the level shifter")
    side = f"{BOARD_WIDTH:g} x {BOARD_WIDTH:g} mm"
    yield Item(1, "Base", f"Plywood or MDF, {side}, 12 mm thick, on a frame 45 mm high")
    yield Item(len(PEGS), "Peg", f"{2 * PEG_RADIUS:g} mm dowel, 20 mm long")
    yield Item(1, "Cover", f"Clear acrylic or polycarbonate, {side}, 2 mm thick")


def _power(config: Config) -> Iterator[Item]:
    need = power(config.strip)
    feeds = 2 * need.runs
    ends = "the string" if need.runs == 1 else f"each run of up to {need.longest_run} pixels"
    yield Item(
        1,
        "Power supply for the lights",
        f"5 V, {need.supply_amps} A or more, enclosed, safety-approved and short-circuit "
        f"protected, with a socket to match. Full white would draw {need.worst_amps:.1f} A",
    )
    yield Item(
        feeds, "Fuse", f"{FUSE_AMPS} A blade, in an in-line holder: one to each end of {ends}"
    )
    yield Item(need.runs, "Capacitor", "1000 µF electrolytic, 10 V or more, at the first pixel")
    yield Item(
        f"{feeds} m", "Power wire", f"{FEED_GAUGE} (0.8 mm²) stranded copper, red and black pair"
    )
    yield Item(
        2 * feeds + 2, "Lever connector", f"Three-way, rated for {need.supply_amps} A or more"
    )


def _sundries(wired: Circuit) -> Iterator[Item]:
    if wired.resistors:
        yield Item(len(wired.resistors), "Resistor", f"{SERIES_OHMS} Ω, 0.25 W")
    leads = sum(wire.start.part == PI and wire.kind != SOCKET for wire in wired.wires)
    if leads:
        yield Item(leads, "Jumper lead", "30 cm, with a 2.54 mm socket for the header")
        yield Item("2 m", "Hook-up wire", "24 AWG (0.2 mm²) stranded, and heat-shrink sleeve")
    if leads and BOARD in wired.parts:
        yield Item(1, "Header splitter", "40-pin, to reach the pins under the OLED board")


def _pieces() -> Iterator[Item]:
    for game in designed():
        yield Item("1 set", f"{game.title} pieces", f"{design_of(game).pieces}; up to 18 mm across")
        yield Item(1, f"{game.sides}-sided die", "Only if you would rather roll a real one")


def _colours(config: Config) -> str:
    names = dict(enumerate(config.seats.names, 1))
    seats = [
        f"{seat}{f' ({literal(names[seat])})' if seat in names else ''} {colour_name(rgb)}"
        for seat, rgb in enumerate(seat_colours(config.seats), 1)
    ]
    return f"The seats' colours: {', '.join(seats)}."
