"""A sheet is drawn once, as plain shapes in millimetres, and then written as PDF and as SVG."""

from .pdf import as_pdf
from .shapes import (
    BOLD,
    ITALIC,
    MAKER,
    PAGE,
    SANS,
    SERIF,
    Circle,
    Group,
    Line,
    Picture,
    Point,
    Shape,
    Sheet,
    Text,
    Typeface,
    polar,
    rectangle,
    ruler,
    star,
)
from .svg import as_svg
from .tiles import PAPERS, tiled
from .typesetting import face_for, fitted, paragraph, printable, width_of

__all__ = [
    "BOLD",
    "ITALIC",
    "MAKER",
    "PAGE",
    "PAPERS",
    "SANS",
    "SERIF",
    "Circle",
    "Group",
    "Line",
    "Picture",
    "Point",
    "Shape",
    "Sheet",
    "Text",
    "Typeface",
    "as_pdf",
    "as_svg",
    "face_for",
    "fitted",
    "paragraph",
    "polar",
    "printable",
    "rectangle",
    "ruler",
    "star",
    "tiled",
    "width_of",
]
