"""A sheet as SVG, one unit to the millimetre."""

import re
from collections.abc import Iterator
from html import escape

from .shapes import MAKER, Circle, Group, Line, Picture, Shape, Sheet, Text, rounded
from .typesetting import printable, width_of

NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def as_svg(sheet: Sheet) -> bytes:
    width, height = map(_number, sheet.size)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}" stroke-linejoin="round">',
        f"<title>{escape(sheet.title)}</title><desc>{MAKER}</desc>",
        f'<rect width="{width}" height="{height}" fill="#ffffff"/>',
        *(element for shape in sheet.shapes for element in _elements(shape)),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _elements(shape: Shape) -> Iterator[str]:
    match shape:
        case Line(points):
            tag = "polygon" if shape.closed or shape.fill else "polyline"
            pairs = " ".join(f"{_number(x)},{_number(y)}" for x, y in points)
            yield f'<{tag} points="{pairs}"{_paint(shape)}/>'
        case Circle((x, y), radius):
            place = f'cx="{_number(x)}" cy="{_number(y)}" r="{_number(radius)}"'
            yield f"<circle {place}{_paint(shape)}/>"
        case Text():
            yield _text(shape)
        case Picture():
            raise ValueError("a sheet with a picture is written only as PDF")
        case Group(shapes, (x, y), scale):
            yield f'<g transform="translate({_number(x)} {_number(y)}) scale({scale:.4g})">'
            for member in shapes:
                yield from _elements(member)
            yield "</g>"


def _text(text: Text) -> str:
    attributes = {
        "x": _number(text.at[0]),
        "y": _number(text.baseline),
        "font-size": _number(text.size),
        "font-family": text.face.family,
        "font-weight": text.face.weight,
        "font-style": text.face.style,
        "text-anchor": text.anchor,
        "fill": text.fill,
    }
    # A fallback font may be wider than the real one, so fix the text's length.
    if len(text.words) > 3 and printable(text.words) == text.words:
        attributes |= {"textLength": _number(width_of(text)), "lengthAdjust": "spacingAndGlyphs"}
    given = " ".join(f'{k}="{v}"' for k, v in attributes.items() if v not in ("normal", "start"))
    return f"<text {given}>{escape(NOT_XML.sub(' ', text.words), quote=False)}</text>"


def _paint(shape: Line | Circle) -> str:
    paint = f' fill="{shape.fill or "none"}"'
    if shape.stroke:
        paint += f' stroke="{shape.stroke}" stroke-width="{_number(shape.width)}"'
    if shape.dash:
        paint += f' stroke-dasharray="{_number(shape.dash)}"'
    return paint


def _number(length: float) -> str:
    return f"{rounded(length):g}"
