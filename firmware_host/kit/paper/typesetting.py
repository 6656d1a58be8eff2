"""Measuring and breaking text."""

import re
import unicodedata
from functools import cache

from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from firmware_host.common.structs import replace

from .shapes import SANS, Text, Typeface

LEADING = 1.35
# Most Linux machines have it, and Graphviz brings it.
MORE_LETTERS = Typeface("DejaVuSans-Bold", "DejaVu Sans, sans-serif", "bold")


def face_for(words: str, face: Typeface) -> Typeface:
    """This typeface, or one that has the words' letters if it has not."""
    wanted = {letter for letter in words if letter.isalnum()}
    if all(printable(letter) == letter for letter in wanted) or not wanted <= _more_letters():
        return face
    return MORE_LETTERS


@cache
def _more_letters() -> set[str]:
    try:
        font = TTFont(MORE_LETTERS.pdf, f"{MORE_LETTERS.pdf}.ttf")
    except TTFError:
        return set()
    registerFont(font)
    letters = map(chr, font.face.charToGlyph)  # nothing here sets a script from right to left
    return {letter for letter in letters if unicodedata.bidirectional(letter) not in ("R", "AL")}


@cache
def printable(words: str, face: Typeface = SANS) -> str:
    """The words in the typeface's letters, less any accent that it lacks; else nothing."""
    if face == MORE_LETTERS:
        return words if set(words) <= _more_letters() else ""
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
    words = printable(text.words, text.face) or "M" * len(
        text.words
    )  # other scripts show only in SVG
    return float(stringWidth(words, text.face.pdf, text.size))


def fitted(text: Text, width: float) -> Text:
    """The text, made smaller if it is wider than this."""
    natural = width_of(text)
    return text if natural <= width else replace(text, size=text.size * width / natural)


def paragraph(text: Text, width: float) -> list[Text]:
    """The text broken into lines, the first of them where it stood."""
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
        replace(text, at=(x, y + row * LEADING * text.size), words=line)
        for row, line in enumerate(lines)
    ]
