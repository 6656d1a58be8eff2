"""A board's track as a row of pointed tiles. Everything here is measured from the board's centre.

On a lit board each light is in the middle of its lap's width, near the point of its own tile, and
the number is behind it. So a piece on the number leaves the light uncovered.
"""

import math
from collections.abc import Callable, Iterator

from msgspec import Struct

from firmware_host.games.spiral import LAP_GAP, OUTER_RADIUS, SPOTS, point
from firmware_host.table import Phrase

from .palette import INK
from .paper.shapes import BOLD, Line, Point, Shape, Text, arrow, polar

LIGHT_OUTWARD = 9.0  # bases are drilled to this, so it cannot change
RIM = OUTER_RADIUS + LIGHT_OUTWARD + LAP_GAP / 2 + 1.5
HUB = 66.0
HALF_WIDTH = 12.8
WINDOW_RADIUS = 3.0
PIECE_RADIUS = 9.0
# A folded row has nine tiles. The tenth is the bend, which keeps its ends straight for the points.
ROW, STRAIGHT, FOLDED_TILE = 10, 9.3, 26.5


def light(spot: float, outward: float = 0) -> Point:
    """Return the place of a spot's hole in the base, or a place `outward` of it."""
    return point(spot, LIGHT_OUTWARD + outward)


def folded(spot: float, outward: float = 0) -> Point:
    """Return a place on a track that runs to and fro. Its middle row runs from left to right."""
    row, along = divmod(spot - SPOTS // 2 + STRAIGHT / 2, ROW)
    way, y = -1 if row % 2 else 1, row * LAP_GAP
    x = way * FOLDED_TILE * (min(along, STRAIGHT) - STRAIGHT / 2)
    bend = max(along - STRAIGHT, 0) / (ROW - STRAIGHT)
    return polar(LAP_GAP / 2 + way * outward, way * bend / 2, (x, y + LAP_GAP / 2))


class Track(Struct, frozen=True):
    path: Callable[[float, float], Point]  # `light` or `folded`
    lit: bool = False
    turned: bool = False  # the sheet is read with the base turned half round
    read: Callable[[Phrase], str] = str  # puts the board's words into its language
    way: int = 1  # the tiles point forward, back with -1, or nowhere with 0
    tip: float = 0.07  # the share of a tile's length that its point reaches into the next

    def place(self, spot: float, along: float = 0, outward: float = 0) -> Point:
        """Return the point `along` millimetres further along the track than `spot`."""
        per_spot = math.dist(self.path(spot - 0.001, 0), self.path(spot + 0.001, 0)) / 0.002
        x, y = self.path(spot + along / per_spot, outward)
        return (-x, -y) if self.turned else (x, y)

    def ends(self, spot: int) -> tuple[float, float]:
        """Return where a tile begins and ends, in spots. A lit one lies mostly behind its light."""
        behind = self.tip + (0.755 if self.lit else 0.5)
        before, after = (1 - behind if self.way == side else behind for side in (-1, 1))
        return spot - before, spot + after

    def centre(self, spot: int, along: float = 0) -> Point:
        """Return where a tile's piece stands, or a point `along` the track from there."""
        if not self.lit:
            return self.place(spot, along)
        length = math.dist(self.place(spot - 0.5), self.place(spot + 0.5))
        clear = max(WINDOW_RADIUS + PIECE_RADIUS + 0.1, 0.2 * length)
        return self.place(spot, along - (self.way or 1) * clear)

    def tile(self, spot: int, colour: str) -> Iterator[Shape]:
        start, end = self.ends(spot)
        side = [start + (end - start) * step / 20 for step in range(21)]
        edge = [
            self.place(start + (self.way or 1) * self.tip),
            *(self.place(at, 0, HALF_WIDTH) for at in side),
            self.place(end + (self.way or -1) * self.tip),
            *(self.place(at, 0, -HALF_WIDTH) for at in reversed(side)),
        ]
        yield Line(edge, INK, 1.2, colour)

    def number(self, spot: int, space: int, colour: str = INK, grown: float = 1) -> Text:
        size = (11.5 if self.lit else 13) * grown
        return Text(self.centre(spot), str(space), size, BOLD, colour, "middle")

    def arrow(self, spot: int, colour: str) -> Shape:
        """Draw an arrow that leads into the first tile, which is on `spot`."""
        end = self.ends(spot)[self.way < 0]
        way = complex(*self.place(end + self.way * self.tip)) - complex(*self.place(end))
        way *= 4.5 / abs(way)
        at = complex(*self.place(end)) - (4.8 if self.lit else 2.8) * way  # past the next window
        return arrow(at, way, colour)
