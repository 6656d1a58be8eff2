"""The spiral as a row of tiles. Everything here is measured from the board's centre.

On a lit board the outer edge of each lap is a dark lane, and a tab of each tile reaches into it to
hold the light. So no piece covers a light, and no light can be taken for the next lap's.
"""

import math
from collections.abc import Iterator

from msgspec import Struct

from firmware_host.games.spiral import LAP_GAP, OUTER_RADIUS, SPOTS_PER_LAP, point

from .palette import INK, WHITE
from .paper.shapes import BOLD, Circle, Line, Point, Shape, Text
from .paper.typesetting import fitted

RIM = OUTER_RADIUS + LAP_GAP / 2 + 5
HUB = 58.0
LIGHT_OUTWARD = 9.0
WINDOW_RADIUS = 3.0
TAB_RADIUS = 4.8
JOINT = 0.7  # each side of the line between two tiles


def light(spot: int) -> Point:
    return point(spot, LIGHT_OUTWARD)


def radius(spot: float, outward: float = 0) -> float:
    return math.hypot(*point(spot, outward))


def aside(spot: float, along: float, outward: float = 0) -> Point:
    """Return the point `along` millimetres further along the track than `spot`."""
    return point(spot + along * _spots_per_mm(spot, outward), outward)


def edge(start: float, end: float, outward: float) -> list[Point]:
    """A stretch of the spiral, in steps short enough to print as a curve."""
    steps = max(2, round(10 * abs(end - start)))
    return [point(start + (end - start) * step / steps, outward) for step in range(steps + 1)]


def _spots_per_mm(spot: float, outward: float) -> float:
    return 1 / math.dist(point(spot + 0.5, outward), point(spot - 0.5, outward))


class Track(Struct, frozen=True):
    lit: bool

    @property
    def inner(self) -> float:
        return -LAP_GAP / 2 + (0 if self.lit else 2)

    @property
    def outer(self) -> float:
        return LIGHT_OUTWARD - 2 if self.lit else LAP_GAP / 2 - 2

    @property
    def middle(self) -> float:
        """How far outward of its spot a piece stands."""
        return (self.inner + self.outer) / 2

    def centre(self, spot: int, along: float = 0) -> Point:
        return aside(spot, along, self.middle)

    def tile(self, spot: int, colour: str) -> Iterator[Shape]:
        sides = []
        for outward, way in ((self.outer, 1), (self.inner, -1)):
            half = way * (0.5 - JOINT * _spots_per_mm(spot, outward))
            sides += edge(spot - half, spot + half, outward)
        yield Line(sides, fill=colour)
        if self.lit:
            yield Circle(light(spot), TAB_RADIUS, colour)

    def window(self, spot: int) -> Iterator[Shape]:
        """Draw a light's window in white, so that the light shows even if it is not punched out."""
        if self.lit:
            yield Circle(light(spot), WINDOW_RADIUS, WHITE, INK)

    def number(self, spot: int, space: int, colour: str = INK, grown: float = 1) -> Text:
        size = (10.5 if self.lit else 14) * grown
        room = 0.72 * math.tau * radius(spot, self.middle) / SPOTS_PER_LAP
        return fitted(Text(self.centre(spot), str(space), size, BOLD, colour, "middle"), room)

    def arrow(self, spot: float, colour: str, way: int = 1) -> Iterator[Shape]:
        """A chevron in the lane of lights, pointing along the track or back."""
        if self.lit:
            lane = (self.outer + LAP_GAP / 2) / 2
            arms = ((-way, lane - 1.9), (way, lane), (-way, lane + 1.9))
            yield Line([aside(spot, along, outward) for along, outward in arms], colour, 0.7)
