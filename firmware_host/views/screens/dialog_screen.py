"""Draws a job's question: its text, the option that is chosen, and the keys that answer it."""

from firmware_host.table import Button, Table, say
from firmware_host.table.scenes import Dialog
from firmware_host.views.graphics import widgets
from firmware_host.views.graphics.canvas import ACROSS, WIDTH, Align, Canvas, wrap
from firmware_host.views.graphics.fonts import LARGE, SMALL

from . import code_screen

PAGE_SECONDS = 4.0  # for each screenful of a long text
BETWEEN_ARROWS = range(9, WIDTH - 9)


def draw(canvas: Canvas, table: Table, scene: Dialog) -> None:
    question = scene.question
    if question.code:
        code_screen.draw_code(canvas, question.code, question.text)
        return
    remarked = widgets.remark(canvas, table)
    rows = 3 if question.options or remarked else 5 if question.verb else 7
    lines = _lines(canvas.read(question.text))
    screenfuls = -(-len(lines) // rows)
    shown = canvas.count(PAGE_SECONDS, table.cue.at) % screenfuls if screenfuls > 1 else 0
    widgets.title(canvas, question.title, f"{shown + 1}/{screenfuls}" * (screenfuls > 1))
    canvas.speak(question.text)
    lines = lines[shown * rows :][:rows]
    for page, line in enumerate(lines, 1):
        nudge = (rows - len(lines)) * 4
        canvas.write(line, page, align=Align.CENTRE, aloud=False, elastic=True, nudge=nudge)
    if question.options and not remarked:
        _option(canvas, canvas.read(question.options[scene.chosen]), len(question.options) > 1)
    if question.verb:
        other = say("NEXT: set up") if question.offer else question.way_out
        widgets.keys(canvas, table, Button.ROLL.name, "", question.verb, *filter(None, [other]))


def _option(canvas: Canvas, text: str, has_others: bool) -> None:
    large = LARGE.width(text) <= len(BETWEEN_ARROWS)
    font, nudge = (LARGE, 0) if large else (SMALL, 4)
    canvas.write(text, 4, BETWEEN_ARROWS, font, Align.CENTRE, elastic=True, nudge=nudge)
    if has_others:
        canvas.write("◀", 4, font=LARGE, aloud=False)
        canvas.write("▶", 4, font=LARGE, align=Align.RIGHT, aloud=False)


def _lines(text: str) -> list[str]:
    """A word that is longer than a line, such as a file's name, is broken."""
    lines = []
    for paragraph in text.splitlines():
        for line in wrap(paragraph.split(), [len(ACROSS)]):
            while SMALL.width(line) > WIDTH:
                cut = max(end for end in range(1, 64) if SMALL.width(line[:end]) <= WIDTH)
                lines.append(line[:cut])
                line = line[cut:]
            lines.append(line)
    return lines
