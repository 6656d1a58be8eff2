"""Pages to cut up, each with a ruler: a single one, or a large sheet in tiles."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from firmware_host.common.structs import replace

from ..palette import BLACK, INK, WHITE
from .shapes import PAGE, Circle, Group, Line, Picture, Point, Shape, Sheet, Text, rectangle
from .typesetting import paragraph, width_of

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
LARGEST_TILE = (180, 260)  # leaves room on either paper for the marks, inside a printer's margins
OVERLAP = 2.5


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


def ruler(x: float, y: float, colour: str = BLACK) -> Iterator[Shape]:
    """Draw a 100 mm ruler, for checking that the print is at true size."""
    yield Line([(x, y), (x + 100, y)], colour)
    for mark in range(0, 101, 10):
        yield Line([(x + mark, y), (x + mark, y - (1.2 if mark % 50 else 2.2))], colour)
    yield Text((x + 102, y - 1), "100 mm", 2.6, fill=colour)


def page_to_cut(title: str, shapes: list[Shape], advice: str) -> Sheet:
    """Make a landscape page, with advice and a ruler below the shapes."""
    footer = [*paragraph(Text((14.7, 174), advice, 3.6, fill=INK), 170), *ruler(14.7, 194)]
    return Sheet(title, PAGE[::-1], shapes + footer)


def tiled(sheet: Sheet, paper: tuple[float, float]) -> list[Sheet]:
    """Cut a sheet into pages, row by row from the top left."""
    columns, rows = (math.ceil(s / most) for s, most in zip(sheet.size, LARGEST_TILE, strict=True))
    width, height = sheet.size[0] / columns, sheet.size[1] / rows
    left, top = (paper[0] - width) / 2, (paper[1] - height) / 2
    cut = Box(left, top, left + width, top + height)
    shown = Box(left - OVERLAP, top - OVERLAP, cut.right + OVERLAP, cut.bottom + OVERLAP)
    pages = []
    for row, column in product(range(rows), range(columns)):
        placed = Group(sheet.shapes, (left - column * width, top - row * height))
        shapes = [
            *_within([placed], shown),
            *_margins(paper, shown),
            *_marks(cut),
            *_key(cut, (columns, rows), (column, row)),
            *_upright_ruler(cut.left - 5, cut.top + 20),
        ]
        pages.append(Sheet(sheet.title, paper, shapes))
    return pages


def _within(shapes: Sequence[Shape], box: Box) -> Iterator[Shape]:
    """Yield only the shapes that overlap the box, so that a page does not hold the whole sheet."""
    for shape in shapes:
        if isinstance(shape, Group):
            edges = zip(box, shape.origin * 2, strict=True)
            inner = Box(*((edge - origin) / shape.scale for edge, origin in edges))
            yield replace(shape, shapes=list(_within(shape.shapes, inner)))
            continue
        points, reach = _extent(shape)
        xs, ys = zip(*points, strict=True)
        across = min(xs) - reach < box.right and max(xs) + reach > box.left
        if across and min(ys) - reach < box.bottom and max(ys) + reach > box.top:
            yield shape


def _extent(shape: Line | Circle | Text | Picture) -> tuple[Sequence[Point], float]:
    match shape:
        case Line():
            return shape.points, shape.width
        case Circle():
            return [shape.at], shape.radius + shape.width
        case Picture((x, y), (width, height)):
            return [(x, y), (x + width, y + height)], 0
        case Text((x, y)):
            return [(x - width_of(shape), y), (x + width_of(shape), y)], shape.size


def _margins(paper: tuple[float, float], shown: Box) -> Iterator[Shape]:
    width, height = paper
    yield Line(rectangle(0, 0, width, shown.top), fill=WHITE)
    yield Line(rectangle(0, shown.bottom, width, height - shown.bottom), fill=WHITE)
    yield Line(rectangle(0, 0, shown.left, height), fill=WHITE)
    yield Line(rectangle(shown.right, 0, width - shown.right, height), fill=WHITE)


def _marks(cut: Box) -> Iterator[Shape]:
    """Lines to cut along at each corner, and a target there that the next page repeats."""
    for (x, out_x), (y, out_y) in product(
        ((cut.left, -1), (cut.right, 1)), ((cut.top, -1), (cut.bottom, 1))
    ):
        yield Circle((x, y), 1.4, WHITE, BLACK, 0.15)
        yield Line([(x - 1.4 * out_x, y), (x + 9 * out_x, y)], BLACK, 0.15)
        yield Line([(x, y - 1.4 * out_y), (x, y + 9 * out_y)], BLACK, 0.15)


def _key(cut: Box, grid: tuple[int, int], here: tuple[int, int]) -> Iterator[Shape]:
    """A small map of the pages, with this one filled in."""
    for cell in product(*map(range, grid)):
        box = rectangle(cut.left - 11 + 2.4 * cell[0], cut.top + 4 + 3.4 * cell[1], 2.4, 3.4)
        yield Line(box, BLACK, 0.15, BLACK if cell == here else WHITE)


def _upright_ruler(x: float, y: float) -> Iterator[Shape]:
    """Draw the ruler vertically, as on Letter only the side margins have room for it."""
    for shape in ruler(0, 0):
        if isinstance(shape, Line):
            yield replace(shape, points=[(x + down, y + along) for along, down in shape.points])
    for row, words in enumerate(("100", "mm")):
        yield Text((x + 1, y + 103.5 + 3 * row), words, 2.6, anchor="end")
