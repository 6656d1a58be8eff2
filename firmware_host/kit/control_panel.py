"""The control panel: a template to cut it by, and a face to lay over it."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from firmware_host.config import Config, seat_colours
from firmware_host.table import say

from .banner import Reader, reader
from .base_template import hole
from .components import ARROWS, COLOURS, KEY_HOLE, button_arrow, controls, screen_of, switch_of
from .design import warning_label
from .palette import CREAM, GOLD, GREY, INK, PALE_GOLD, WHITE
from .paper.shapes import BOLD, ITALIC, Circle, Group, Line, Point, Shape, Sheet, Text, rectangle
from .paper.tiles import page_to_cut
from .paper.typesetting import fitted, width_of

WIDTH, HEIGHT = 250, 150
CORNER = (14.7, 14)  # which centres it on the page
SCREEN = (125, 56)
PLACES: dict[str, Point] = {
    "roll": (40, 56),  # on the sides where the screen shows them
    "stop": (210, 56),
    "undo": (53, 116),
    "back": (101, 116),
    "forward": (149, 116),
    "next": (197, 116),
    "knob": (125, 116),
}
# The screen calls the buttons by their English names, so a face in another language explains them.
MEANINGS = {
    "roll": say("Roll the die"), "stop": say("End the turn"), "undo": say("Take back"),
    "back": say("Move back"), "forward": say("Move forward"), "next": say("Next piece"),
}  # fmt: skip
PUSH = say("push: NEXT")
LED_HOLE, LED_PITCH, LED_ROW, JACK_HOLE = 5, 17, 13, 6
ADVICE = (
    f"The panel is {WIDTH} x {HEIGHT} mm, seen from the front. Cut the solid lines; the dashed "
    "ones show the buttons' caps. Makers' sizes differ, so measure your own parts first."
)


class RoundPart(NamedTuple):
    """An LED or a 3.5 mm socket."""

    at: Point
    label: str
    name: str
    colour: str
    hole: float = LED_HOLE


def panel_template(config: Config) -> Sheet:
    plate: list[Shape] = [Line(rectangle(0, 0, WIDTH, HEIGHT), INK, 0.35, closed=True)]
    if config.panel.driver != "none":
        plate += _screen_cuts(config)
    for name in controls(config):
        switch = switch_of(config, name)
        plate += hole(PLACES[name], switch.hole)
        plate.append(_cap(config, name, 0, GREY, 0.2, dash=1))
        plate.append(_caption(PLACES[name], switch.cap / 2, f"{name.upper()}, {switch.hole} mm"))
    for part in _round_parts(config):
        plate += hole(part.at, part.hole)
        plate.append(_caption(part.at, 2, f"{part.label}, {part.hole} mm", 2.4))
    shapes: list[Shape] = [Group(plate, CORNER)]
    if config.buttons.staff is not None:
        key = (CORNER[0] + WIDTH - 30, 179)
        words = f"STAFF, {KEY_HOLE} mm, out of visitors' sight"
        shapes += [*hole(key, KEY_HOLE), _caption(key, KEY_HOLE / 2, words)]
    return page_to_cut("Control panel template", shapes, ADVICE)


def panel_face(config: Config) -> Sheet:
    read = reader(config.table.language)
    plate: list[Shape] = [
        Line(rectangle(0, 0, WIDTH, HEIGHT), fill=INK),
        Line(rectangle(3, 3, WIDTH - 6, HEIGHT - 6, 5), GOLD, 0.5, closed=True),
        Text((SCREEN[0], 85), "Tableside", 8, ITALIC, PALE_GOLD, "middle"),
    ]
    if config.panel.driver != "none":
        plate.append(Line(_window(config, 3), PALE_GOLD, 0.5, closed=True))
        plate.append(Line(_window(config), fill=WHITE))
    for name in controls(config):
        (x, y), switch = PLACES[name], switch_of(config, name)
        plate += [_cap(config, name, 1, PALE_GOLD, 0.5), Circle((x, y), switch.hole / 2, WHITE)]
        reach = switch.cap / 2 + 6.5
        down, size = (-reach - 0.5, 7.0) if name in COLOURS else (reach, 5.0)
        label = f"BACK  ·  {read(PUSH)}  ·  FORWARD" if name == "knob" else name.upper()
        plate.append(text := Text((x, y + down), label, size, BOLD, CREAM, "middle"))
        if name in MEANINGS and (words := read(MEANINGS[name])) != str(MEANINGS[name]):
            at = x, y + (reach if name in COLOURS else reach + 4.8)
            plate.append(fitted(Text(at, words, 4, ITALIC, PALE_GOLD, "middle"), 44))
        for button, side in ARROWS.items():
            if name in (button, "knob"):
                at = x + side * (width_of(text) / 2 + 4), y + down
                plate.append(Group([button_arrow(button)], at, 1.4))
    for part in _round_parts(config, read):
        x, y = part.at
        plate.append(Circle(part.at, part.hole / 2 + 0.5, WHITE, part.colour, 1))
        for down, words, size in ((7, part.label, 3.6), (11.5, part.name, 3.2)):
            text = Text((x, y + down), words, size, BOLD, CREAM, "middle")
            plate += [fitted(text, LED_PITCH - 1.5)] if words else []
    advice = "Cut out the white shapes. Lay this on the panel under clear film, then fit the parts."
    return page_to_cut("Control panel face", [Group(plate, CORNER)], advice)


def _screen_cuts(config: Config) -> Iterator[Shape]:
    screen = screen_of(config)
    (width, height), (across, down) = screen.window, screen.holes
    yield Line(_window(config), INK, 0.35, closed=True)
    for x, y in product((-across / 2, across / 2), (-down / 2, down / 2)):
        yield from hole((SCREEN[0] + x, SCREEN[1] + screen.drop + y), screen.hole)
    below = max(height / 2, down / 2 + screen.drop + 2)
    yield _caption(SCREEN, below, f"SCREEN, {width} x {height} mm")
    holes = f"Holes of {screen.hole} mm, {across} x {down} mm apart: check yours against them"
    yield _caption(SCREEN, below + 4, holes, 2.6)


def _window(config: Config, margin: float = 0) -> list[Point]:
    width, height = (side + 2 * margin for side in screen_of(config).window)
    return rectangle(SCREEN[0] - width / 2, SCREEN[1] - height / 2, width, height, margin)


def _cap(config: Config, name: str, gap: float, ink: str, width: float, dash: float = 0) -> Shape:
    (x, y), switch = PLACES[name], switch_of(config, name)
    half = switch.cap / 2 + gap
    if switch.square:
        outline = rectangle(x - half, y - half, 2 * half, 2 * half, 3)
        return Line(outline, ink, width, closed=True, dash=dash)
    return Circle((x, y), half, None, ink, width, dash)


def _round_parts(config: Config, read: Reader = str) -> Iterator[RoundPart]:
    names, colours = dict(enumerate(config.seats.names, 1)), seat_colours(config.seats)
    leds = [
        (read(say("Seat {seat}", seat=seat)), names.get(seat, ""), "#" + bytes(colour).hex())
        for seat, colour in enumerate(colours[: len(config.leds.seats)], 1)
    ]
    if config.leds.warning is not None:
        leds.append((warning_label(read), "", GOLD))
    for place, led in enumerate(leds):
        yield RoundPart((WIDTH / 2 + LED_PITCH * (place - (len(leds) - 1) / 2), LED_ROW), *led)
    if config.kiosk.enabled and config.speech.on_request:
        yield RoundPart((18, 116), read(say("Earphones")), "", GOLD, JACK_HOLE)
    if config.buttons.switch is not None:
        yield RoundPart((WIDTH - 18, 116), read(say("Switch")), "", GOLD, JACK_HOLE)


def _caption(at: Point, below: float, words: str, size: float = 3.2) -> Text:
    return Text((at[0], at[1] + below + 4), words, size, BOLD, INK, "middle")
