"""Shows text in large type alone, a page at a time, for the setting "Large type"."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from firmware_host.table import Table
from firmware_host.views.graphics import widgets
from firmware_host.views.graphics.canvas import WIDTH, Align, Canvas, wrap_words
from firmware_host.views.graphics.dice_pictures import tumble_ends
from firmware_host.views.graphics.fonts import LARGE

T = TypeVar("T")
PAGE_SECONDS = 2.5


def in_turn(
    canvas: Canvas, table: Table, pages: Sequence[T], beats_each: int = 1, early: float = 0
) -> T:
    """Return the page to show now. They go round from the last press, the first ending `early`."""
    if len(pages) == 1:
        return pages[0]
    since = max(table.cue.at, tumble_ends(table))
    beats = 0 if canvas.before(since) else canvas.count(PAGE_SECONDS * beats_each, since - early)
    return pages[beats % len(pages)]


def paged(texts: Iterable[str], rows: int) -> list[list[str]]:
    """Wrap texts into pages of so many large rows. Each text begins a row."""
    lines = [line for text in texts for line in wrap_words(text.split(), WIDTH, LARGE)]
    return [lines[start : start + rows] for start in range(0, len(lines), rows)]


def write_rows(canvas: Canvas, lines: Sequence[str], align: Align = Align.LEFT) -> None:
    for row, line in enumerate(lines):
        canvas.write(line, 2 * row, font=LARGE, align=align, aloud=False)


def enlarged(small: Canvas, table: Table) -> Canvas:
    """Redraw a screen that has no large layout of its own as its caption, in large type."""
    canvas = Canvas(small.language, small.now)
    canvas.spoken, canvas.until = small.spoken, small.until
    parts = (part for text in small.spoken for part in text.split(", "))
    rows = 4 if widgets.warning_icons(canvas, table) == WIDTH else 3
    write_rows(canvas, in_turn(canvas, table, paged(parts, rows) or [[]]))
    return canvas
