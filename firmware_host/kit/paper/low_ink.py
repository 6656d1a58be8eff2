"""Turns a sheet into one that needs little ink: outlines and pale tints, on bare paper."""

from firmware_host.common.structs import replace
from firmware_host.imaging.contrast import contrast, mixed

from ..palette import INK, RED, WHITE
from .shapes import Circle, Group, Line, Shape, Sheet, Text

TINT, RED_TINT = 0.23, 0.6  # the share of a colour that is kept. Red marks a single space


def low_ink(sheet: Sheet) -> Sheet:
    return Sheet(f"{sheet.title}, low ink", sheet.size, [_paled(it) for it in sheet.shapes])


def _paled(shape: Shape) -> Shape:
    match shape:
        case Group(shapes):
            return replace(shape, shapes=[_paled(it) for it in shapes])
        case Text():
            return replace(shape, fill=INK)
        case Line(fill=str(fill)) | Circle(fill=str(fill)):
            middling = 1.3 < contrast(fill, WHITE) < 4.5  # the palest and the dark are left bare
            tint = mixed(WHITE, fill, RED_TINT if fill == RED else TINT * middling)
            return replace(shape, fill=tint, stroke=INK, width=0.35)
    return shape
