"""Draws the drilling template for the base: a hole for each pixel, and the string's route."""

import math
from collections.abc import Iterator
from itertools import pairwise

from firmware_host.config.schema import StripConfig
from firmware_host.config.wiring import pixel_map
from firmware_host.games.spiral import BOARD_WIDTH

from .boards import HALF, OUTLINE, PEG_RADIUS, PEGS, full_size_sheet
from .palette import GOLD, GREY, INK, WHITE
from .paper.shapes import BOLD, SERIF, Circle, Line, Point, Shape, Sheet, Text, arrow, polar
from .paper.tiles import ruler
from .paper.typesetting import paragraph
from .track import light

PIXEL_HOLE = 12
ADVICE = (
    f"Seen from above. Drill {PIXEL_HOLE} mm for the pixels, after a trial in an offcut, and "
    f"{2 * PEG_RADIUS:g} mm for the pegs. Each hole has its pixel's number, counted from 0 at the "
    "data input. From below, all this is mirrored."
)


def route(strip: StripConfig) -> list[tuple[int, Point]]:
    """Each pixel in use with its place, in the order of the string."""
    return sorted((pixel, light(spot)) for spot, pixel in enumerate(pixel_map(strip)))


def least_pitch(strip: StripConfig) -> float:
    """Return the least wire length between pixels that fits the route. Unused pixels add slack."""
    return max(math.dist(a, b) / (n - m) for (m, a), (n, b) in pairwise(route(strip)))


def lights_template(strip: StripConfig) -> Sheet:
    pixels = route(strip)
    places = [complex(*at) for _, at in pixels]
    shapes: list[Shape] = [
        Line(OUTLINE, INK, 0.7, closed=True),
        Line([at for _, at in pixels], GOLD, 0.6),
        *(arrow((a + b) / 2, (b - a) / abs(b - a), GOLD) for a, b in pairwise(places)),
        *_legend(),
        *ruler(22 - HALF, HALF - 9),
    ]
    for pixel, (x, y) in pixels:
        shapes += hole((x, y), PIXEL_HOLE)
        # Put the number diagonally inwards, clear of a string along the laps or the spokes.
        beside = polar(11.5, math.atan2(x, -y) / math.tau + 0.39, (x, y))
        shapes.append(Text(beside, str(pixel), 4.4, BOLD, INK, "middle"))
    for (_, (x, y)), words in ((pixels[0], "DATA IN"), (pixels[-1], "END")):
        shapes.append(Circle((x, y), PIXEL_HOLE / 2 + 1.2, None, GOLD, 1))
        shapes.append(Text((x, y - 11), words, 4, BOLD, INK, "middle"))
    for x, y in PEGS:
        shapes += [*hole((x, y), 2 * PEG_RADIUS), Text((x, y + 7), "peg", 3.2, anchor="middle")]
    return full_size_sheet("Lights template", shapes)


def hole(at: Point, diameter: float) -> Iterator[Shape]:
    """A circle to cut, with a cross for the centre punch."""
    x, y = at
    yield Circle(at, diameter / 2, WHITE, INK, 0.35)
    yield Line([(x - 2, y), (x + 2, y)], INK, 0.15)
    yield Line([(x, y - 2), (x, y + 2)], INK, 0.15)


def _legend() -> Iterator[Shape]:
    yield Text((0, -36), "The lights", 12, SERIF, INK, "middle")
    yield Text((0, -22), f"{BOARD_WIDTH:g} mm square, for every game", 4.6, BOLD, INK, "middle")
    yield from paragraph(Text((0, 10), ADVICE, 4.2, fill=GREY, anchor="middle"), 104)
