"""What a sheet can hold. Lengths are millimetres, right of and below the top left corner."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from ..palette import BLACK

Point = tuple[float, float]

MAKER = "Drawn by tableside kit"  # in every file, to tell it from a user's own
PAGE = (210.0, 279.4)  # what A4 and Letter have in common, so it prints at true size on both


class Typeface(NamedTuple):
    """One of the fonts that every PDF reader has, with the nearest CSS font for SVG."""

    pdf: str
    family: str
    weight: str = "normal"
    style: str = "normal"


_SANS = "Helvetica, Arial, Liberation Sans, sans-serif"
_SERIF = "Times New Roman, Times, Liberation Serif, serif"
SANS = Typeface("Helvetica", _SANS)
BOLD = Typeface("Helvetica-Bold", _SANS, "bold")
SERIF = Typeface("Times-Bold", _SERIF, "bold")
ITALIC = Typeface("Times-Italic", _SERIF, style="italic")


class Line(Struct, frozen=True):
    """A polyline through `points`, or a polygon if it is filled or `closed`."""

    points: Sequence[Point]
    stroke: str | None = None
    width: float = 0.25
    fill: str | None = None
    closed: bool = False
    dash: float = 0


class Circle(Struct, frozen=True):
    at: Point
    radius: float
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.25
    dash: float = 0


class Text(Struct, frozen=True):
    """One line of text. Its capitals are centred vertically on `at`."""

    at: Point
    words: str
    size: float
    face: Typeface = SANS
    fill: str = BLACK
    anchor: Literal["start", "middle", "end"] = "start"

    @property
    def baseline(self) -> float:
        return self.at[1] + 0.35 * self.size


class Group(Struct, frozen=True):
    """Shapes with their own origin and scale."""

    shapes: Sequence["Shape"]
    origin: Point = (0, 0)
    scale: float = 1


class Picture(Struct, frozen=True):
    at: Point  # its top left corner
    size: tuple[float, float]
    png: bytes


Shape = Line | Circle | Text | Group | Picture


class Sheet(Struct, frozen=True):
    title: str
    size: tuple[float, float]
    shapes: Sequence[Shape]


def rounded(length: float) -> float:
    """Round to 0.01, in two steps so that floating-point noise cannot tip a tie."""
    return round(round(length, 6), 2) + 0.0


def polar(radius: float, turns: float, centre: Point = (0, 0)) -> Point:
    """Return the point at `radius` from the centre, `turns` clockwise from the top."""
    angle = math.tau * turns
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def rectangle(x: float, y: float, width: float, height: float, corner: float = 0) -> list[Point]:
    right, bottom = x + width - corner, y + height - corner
    pivots = [(right, y + corner), (right, bottom), (x + corner, bottom), (x + corner, y + corner)]
    if not corner:
        return pivots
    return [
        polar(corner, (quarter + step / 6) / 4, pivot)
        for quarter, pivot in enumerate(pivots)
        for step in range(7)
    ]


def star(centre: Point, outer: float, inner: float, rays: int) -> list[Point]:
    return [polar(inner if n % 2 else outer, n / rays / 2, centre) for n in range(2 * rays)]


def arrow(at: complex, way: complex, colour: str) -> Line:
    """Draw a triangle that points `way` and is four times as long. Both are given as x + yj."""
    corners = (at + way * corner for corner in (2.4, -1.6 + 2j, -1.6 - 2j))
    return Line([(corner.real, corner.imag) for corner in corners], fill=colour)
