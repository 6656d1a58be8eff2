"""Shows text in large type alone, a page at a time, for "Large type" and the single switch."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from firmware_host.table import Button, Table, form_of, say
from firmware_host.table.input.scanning import DEAF_SECONDS
from firmware_host.views.game_view import tiled
from firmware_host.views.graphics import widgets
from firmware_host.views.graphics.bitmap import block
from firmware_host.views.graphics.canvas import PAGE, WIDTH, Align, Canvas, Words, wrap_words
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
    rows = 4 if widgets.warning_icons(canvas, table) == WIDTH and not table.visit.choices else 3
    write_rows(canvas, in_turn(canvas, table, paged(parts, rows) or [[]]))
    return canvas


def switch_choice(table: Table) -> Words:
    """Name what the single switch would pick now, if anything."""
    match table.visit.choices:
        case Button.SWITCH, *_:
            return say("Assistance")
        case Button.ROLL, *_ if form := form_of(table):
            return form.roll_verb
    return table.visit.choices[0].name if table.visit.choices else ""


def draw_switch_choice(canvas: Canvas, table: Table) -> None:
    """Draw it on a lit bar in place of the row of keys, with whose turn it is."""
    match, top = table.running, widgets.KEYS * PAGE
    mover = f"{tiled(match.position.turn)} " if match and not match.over else ""
    canvas.bits &= ~block(WIDTH, LARGE.height).at(0, top)
    words, width = mover + canvas.read(switch_choice(table)), widgets.warning_icons(canvas, table)
    canvas.write(words, widgets.KEYS, range(width), LARGE, Align.CENTRE, named=False)
    if not canvas.before(table.cue.at + DEAF_SECONDS):  # it lights once a press would count
        canvas.bits ^= block(width, LARGE.height).at(0, top)
