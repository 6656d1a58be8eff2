"""Writes sheets as the pages of a PDF, with the same bytes on every run."""

import io
from collections.abc import Sequence

from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from .shapes import MAKER, Circle, Group, Line, Picture, Shape, Sheet, Text, rounded
from .typesetting import printable, width_of

rl_config.useA85 = 0  # binary streams are a fifth smaller, and quicker to write

ROUND_JOIN = 1
SHARE_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}


def as_pdf(pages: Sequence[Sheet]) -> bytes:
    file = io.BytesIO()
    canvas = Canvas(file, invariant=True, pageCompression=True)
    canvas.setTitle(pages[0].title)
    canvas.setAuthor("Tableside")
    canvas.setSubject("")
    canvas.setCreator(MAKER)
    canvas.setViewerPreference("PrintScaling", "None")  # readers then offer true size first
    for page in pages:
        width, height = page.size
        canvas.setPageSize((width * mm, height * mm))
        canvas.transform(mm, 0, 0, mm, 0, height * mm)  # from here on, y is the sheet's, negated
        canvas.setLineJoin(ROUND_JOIN)
        for shape in page.shapes:
            _draw(canvas, shape)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _draw(canvas: Canvas, shape: Shape) -> None:
    match shape:
        case Line(points):
            path = canvas.beginPath()
            for index, (x, y) in enumerate(points):
                (path.lineTo if index else path.moveTo)(rounded(x), rounded(-y))
            if shape.closed or shape.fill:
                path.close()
            canvas.drawPath(path, *_paint(canvas, shape))
        case Circle((x, y), radius):
            canvas.circle(rounded(x), rounded(-y), rounded(radius), *_paint(canvas, shape))
        case Text((x, _), words):
            left = x - width_of(shape) * SHARE_BEFORE_ANCHOR[shape.anchor]
            canvas.setFont(shape.face.pdf, rounded(shape.size))
            canvas.setFillColor(HexColor(shape.fill))
            canvas.drawString(rounded(left), rounded(-shape.baseline), printable(words, shape.face))
        case Picture((x, y), (width, height), png):
            canvas.drawImage(ImageReader(io.BytesIO(png)), x, -y - height, width, height, "auto")
        case Group(shapes, (x, y), scale):
            canvas.saveState()
            canvas.transform(scale, 0, 0, scale, rounded(x), rounded(-y))
            for member in shapes:
                _draw(canvas, member)
            canvas.restoreState()


def _paint(canvas: Canvas, shape: Line | Circle) -> tuple[bool, bool]:
    """Set the canvas to the shape's colours, and return whether to stroke and to fill it."""
    if shape.fill:
        canvas.setFillColor(HexColor(shape.fill))
    if shape.stroke:
        canvas.setStrokeColor(HexColor(shape.stroke))
        canvas.setLineWidth(shape.width)
        canvas.setDash([shape.dash] if shape.dash else [])
    return bool(shape.stroke), bool(shape.fill)
