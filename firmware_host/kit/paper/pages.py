"""Sets Markdown on pages: headings, paragraphs, tick boxes, tables, a figure and lines to write on.

Each becomes rows of cells, and a paragraph is a row with a single one.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..palette import GREY, INK
from .shapes import BOLD, PAGE, SANS, SERIF, Group, Line, Shape, Sheet, Text, Typeface, rectangle
from .typesetting import paragraph

MARGIN, PADDING = 15.0, 1.4
WIDTH, BOTTOM = PAGE[0] - 2 * MARGIN, PAGE[1] - MARGIN
TITLE_SIZE, FIGURE_HEIGHT = 9, 112
BOX = Line(rectangle(0, 1.4, 3.4, 3.4), INK, closed=True)
LINE_TO_WRITE_ON = Line([(0, 9), (WIDTH, 9)], GREY)


class Row(NamedTuple):
    cells: Sequence[str] = ("",)
    widths: Sequence[float] = (1,)  # relative to each other
    face: Typeface = SANS
    size: float = 3.4
    ruled: bool = False
    least_height: float = 0
    drawing: Sequence[Shape] = ()


def rows_of(markdown: str, figure: Sequence[Shape] = ()) -> Iterator[Row]:
    """Read the blocks. A table's column is as wide as the dashes under its heading."""
    for block in re.split(r"\n{2,}", markdown.strip()):
        if block.startswith("#"):
            size = 5.4 if block.startswith("##") else TITLE_SIZE
            yield Row([block.lstrip("# ")], face=SERIF, size=size)
        elif block.startswith("|"):
            names, dashes, *body = (re.split(r" *\| *", it)[1:-1] for it in block.splitlines())
            head = Row(names, [len(it) for it in dashes], BOLD, 3.1, ruled=True)
            yield head
            for cells in body:  # an empty cell is to be written in
                yield head._replace(cells=cells, face=SANS, least_height=9 * ("" in cells))
            yield Row(size=1)
        elif block.startswith("- [ ]"):
            yield from (Row(["", it], (1, 28), drawing=[BOX]) for it in block.split("- [ ]")[1:])
        elif block.startswith("!["):
            yield Row(least_height=FIGURE_HEIGHT, drawing=figure)
        elif block == "___":
            yield Row(least_height=11, drawing=[LINE_TO_WRITE_ON])
        else:
            yield Row([block])


def pages(
    markdown: str, figure: Sequence[Shape] = (), translate: Callable[[str], str] = str
) -> list[Sheet]:
    """Set the text. Each title begins a page, and no heading ends one."""
    filled: list[list[Shape]] = []
    rows, y = list(rows_of(markdown, figure)), BOTTOM
    for row in rows:
        shapes, height = _set(row._replace(cells=[translate(it) for it in row.cells]))
        if row.size == TITLE_SIZE or y + height + 25 * (row.face != SANS) > BOTTOM:
            filled, y = [*filled, []], MARGIN
        filled[-1].append(Group(shapes, (MARGIN, y)))
        y += height
    return [Sheet(translate(rows[0].cells[0]), PAGE, shapes) for shapes in filled]


def _set(row: Row) -> tuple[list[Shape], float]:
    """Draw a row at the origin, and return its height too."""
    widths = [WIDTH * share / sum(row.widths) for share in row.widths]
    columns = [(sum(widths[:column]), width) for column, width in enumerate(widths)]
    top, inset = PADDING + (1 if row.face == SERIF else 0.5) * row.size, PADDING * row.ruled
    lines: list[Text] = []
    for cell, (left, width) in zip(row.cells, columns, strict=True):
        first = Text((left + inset, top), " ".join(cell.split()), row.size, row.face, INK)
        lines += paragraph(first, width - 2 * inset)
    height = max(row.least_height, *(it.at[1] + row.size / 2 + PADDING for it in lines))
    boxes = (Line(rectangle(x, 0, width, height), GREY, 0.15, closed=True) for x, width in columns)
    return [*row.drawing, *lines, *(boxes if row.ruled else ())], height
