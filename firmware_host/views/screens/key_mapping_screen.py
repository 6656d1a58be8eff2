"""Draws the request to press each button in turn."""

from firmware_host.table import SIX_BUTTONS, Table, say
from firmware_host.table.menus.key_mapping import due
from firmware_host.table.scenes import KeyMapping
from firmware_host.views.graphics import widgets
from firmware_host.views.graphics.canvas import ACROSS, Align, Canvas
from firmware_host.views.graphics.fonts import LARGE


def draw(canvas: Canvas, table: Table, scene: KeyMapping) -> None:
    widgets.title(canvas, say("Map buttons"), f"{scene.step + 1}/{len(SIX_BUTTONS)}")
    canvas.write(say("Press the button for"), 1, align=Align.CENTRE, nudge=1)
    canvas.write(SIX_BUTTONS[scene.step].name, 2, font=LARGE, align=Align.CENTRE, nudge=1)
    if not widgets.remark(canvas, table):
        words = say("No such button? Then wait, and this ends.")
        canvas.paragraph(words, 5, (ACROSS, ACROSS), align=Align.CENTRE)
    left = max(-canvas.count(1.0, due(table)), 1)
    end = widgets.warning_icons(canvas, table)
    canvas.write(str(left), 7, range(end), align=Align.CENTRE, aloud=False)
