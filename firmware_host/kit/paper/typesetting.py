"""Measuring and breaking text."""

import re
import unicodedata
from functools import cache

from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from firmware_host.common.structs import replace

from .shapes import SANS, Text, Typeface

LEADING = 1.35
# The fallback font. Most Linux machines have it, and Graphviz installs it.
FALLBACK = Typeface("DejaVuSans-Bold", "DejaVu Sans, sans-serif", "bold")


def face_for(words: str, face: Typeface) -> Typeface:
    """Return `face`, or the fallback font if only that has all the text's letters."""
    wanted = {letter for letter in words if letter.isalnum()}
    if all(printable(letter) == letter for letter in wanted) or not wanted <= _fallback_letters():
        return face
    return FALLBACK


@cache
def _fallback_letters() -> set[str]:
    try:
        font = TTFont(FALLBACK.pdf, f"{FALLBACK.pdf}.ttf")
    except TTFError:
        return set()
    registerFont(font)
    letters = map(chr, font.face.charToGlyph)  # right-to-left scripts are not supported
    return {letter for letter in letters if unicodedata.bidirectional(letter) not in ("R", "AL")}


@cache
def printable(words: str, face: Typeface = SANS) -> str:
    """Return the text with any accents that the font lacks removed, or "" if it lacks a letter."""
    if face == FALLBACK:
        return words if set(words) <= _fallback_letters() else ""
    letters = [
        letter.encode("cp1252", "ignore").decode("cp1252") or _bare(letter)
        for letter in unicodedata.normalize("NFC", words)
    ]
    return "".join(letters) if all(letters) else ""


def _bare(letter: str) -> str:
    latin = re.match(r"LATIN \w+ LETTER (?:DOTLESS )?([A-Z])\b", unicodedata.name(letter, ""))
    if not latin:
        return ""
    return latin[1] if letter.isupper() else latin[1].lower()


def width_of(text: Text) -> float:
    # Text in other scripts only shows in SVG, so its width is estimated.
    words = printable(text.words, text.face) or "M" * len(text.words)
    return float(stringWidth(words, text.face.pdf, text.size))


def fitted(text: Text, width: float) -> Text:
    """The text, made smaller if it is wider than this."""
    natural = width_of(text := replace(text, face=face_for(text.words, text.face)))
    return text if natural <= width else replace(text, size=text.size * width / natural)


def paragraph(text: Text, width: float) -> list[Text]:
    """Wrap the text to `width`. The first line keeps the text's position."""
    text = replace(text, face=face_for(text.words, text.face))
    first, *rest = text.words.split(" ")
    lines = [first]
    for word in rest:
        longer = f"{lines[-1]} {word}"
        if width_of(replace(text, words=longer)) <= width:
            lines[-1] = longer
        else:
            lines.append(word)
    x, y = text.at
    return [
        fitted(replace(text, at=(x, y + row * LEADING * text.size), words=line), width)
        for row, line in enumerate(lines)
    ]
