"""The sizes and symbols of the buttons and the screen. Lengths are millimetres."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from firmware_host.config import Config
from firmware_host.config.schema import ButtonName

from .palette import CREAM, INK
from .paper.shapes import Circle, Line, Shape, arrow, rectangle

SIX: tuple[ButtonName, ...] = get_args(ButtonName)
COLOURS = {"roll": "#ffd25e", "stop": "#c9302c"}  # as on the page
ARROWS = {"back": -1, "forward": 1}
KEY_HOLE = 19


class Switch(NamedTuple):
    kind: str
    hole: float
    cap: float  # across all that shows above the panel
    square: bool = False


class ScreenModule(NamedTuple):
    inches: str
    window: tuple[float, float]  # the lit area, and a millimetre all round
    holes: tuple[float, float]  # between the centres of its four mounting holes
    hole: float
    drop: float = 0  # how far their middle lies below the window's, with the pins at the top


SCREENS = {
    "ssd1306": ScreenModule("0.96", (24, 13), (23.5, 23.7), 2, drop=1.8),
    "sh1106": ScreenModule("1.3", (32, 17), (30.4, 28.5), 2.5, drop=2),
    "sh1107": ScreenModule("1.3", (32, 17), (45.7, 17.8), 2.5),
    "ssd1309": ScreenModule("2.42", (57, 30), (67, 39), 2.5),
    "ssd1322": ScreenModule("3.12", (79, 21), (95, 28.5), 2.5),
}
SQUARE_SCREEN = ScreenModule("1.5", (29, 29), (29, 42), 2.5)
KNOB = Switch("Rotary encoder with a push, and its knob", 7, 30)
# A roll cannot be undone, so a hand must be able to tell ROLL from STOP without looking.
TABLE_SWITCHES = {
    "roll": Switch("Push button, round, yellow", 30, 34),
    "stop": Switch("Push button, square, red", 24, 33, square=True),
    "other": Switch("Push button, round, small", 16, 19),
}
ARCADE_SWITCHES = {
    "roll": Switch("Arcade button, round dome, yellow", 24, 61),
    "stop": Switch("Arcade button, square, red", 24, 51, square=True),
    "other": Switch("Arcade button, round, with a nut", 28, 34),
}


def controls(config: Config) -> tuple[str, ...]:
    """Name the controls on the players' panel: six buttons, or three and a knob."""
    return ("roll", "stop", "undo", "knob") if config.buttons.knob else SIX


def switch_of(config: Config, name: str) -> Switch:
    switches = ARCADE_SWITCHES if config.kiosk.enabled else TABLE_SWITCHES
    return KNOB if name == "knob" else switches.get(name, switches["other"])


def screen_of(config: Config) -> ScreenModule:
    """The size in which a panel with this driver is usually sold."""
    return SQUARE_SCREEN if config.panel.height == 128 else SCREENS[config.panel.driver]


def symbol(name: ButtonName) -> Iterator[Shape]:
    """Draw a button's symbol, 7 mm across and centred on the origin."""
    if name == "stop":
        yield Line(rectangle(-3.2, -3.2, 6.4, 6.4, 0.8), fill=COLOURS[name])
        return
    yield Circle((0, 0), 3.5, COLOURS.get(name, INK), INK, 0.3)
    if name in ARROWS:
        yield button_arrow(name)


def button_arrow(name: str) -> Shape:
    """Draw BACK's ◀ or FORWARD's ▶, as on the screen. The other buttons go by their names."""
    return arrow(0, 0.95 * ARROWS[name], CREAM)
