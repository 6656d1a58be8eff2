"""The two bitmap fonts, loaded from the sheets in glyphs/. Accented letters are composed here."""

import sys
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct

from .bitmap import PANEL_HEIGHT, Bitmap, block, drawn

MISSING = "□"
_SHEETS = Path(__file__).with_name("glyphs")
_ABOVE = 230  # Unicode's combining class of the accents that sit on top
_LOOKALIKES = {
    **dict.fromkeys("\u2018\u2019\u02bb\u02bc`\u00b4", "'"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("\u2010\u2011\u2013\u2014\u2212_", "-"),
    "Ð": "Đ",
    "ð": "đ",
    "Þ": "Th",
    "þ": "th",
    "ẞ": "SS",
    "ħ": "h",
    "Ħ": "H",
    "·": "-",
}
# The Cyrillic and Greek letters that share another's glyph, and those others.
_SHARED = str.maketrans(
    "АВЕКМНОРСТХІЈЅаеорсухіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧΓΠΦκνο",
    "ABEKMHOPCTXIJSaeopcyxijsABEZHIKMNOPTYXГПФкvo",
)


class Font(Struct, frozen=True, eq=False):
    name: str
    height: int
    x_top: int  # the row where small letters begin
    accent_top: int  # the row of a small letter's accent
    spare_rows: tuple[int, int]  # the rows that a tall letter loses to make room for an accent

    @lru_cache(maxsize=512)  # noqa: B019 - the two fonts live for ever anyway
    def render(self, text: str) -> Bitmap:
        glyphs = (_glyph(self, char) for char in unicodedata.normalize("NFC", text))
        return _joined([glyph or drawn(*_sheet(self)[MISSING]) for glyph in glyphs])

    def width(self, text: str) -> int:
        return self.render(text).width

    def lacks(self, text: str) -> set[str]:
        """Return the characters that have no glyph, and would be drawn as an empty box."""
        return {char for char in text if _glyph(self, char) is None}

    @lru_cache(maxsize=128)  # noqa: B019
    def shortened(self, text: str, room: int) -> str:
        if self.width(text) <= room:
            return text
        text = text[: room // 2]  # no character is narrower
        while text and self.width(text + "…") > room:
            text = text[:-1].rstrip()
        return text + "…"


SMALL = Font("small", height=8, x_top=2, accent_top=0, spare_rows=(2, 4))
LARGE = Font("large", height=16, x_top=5, accent_top=2, spare_rows=(5, 11))


@lru_cache(maxsize=64)
def drawable(name: str) -> str:
    """Return the part of a name that the panel can draw: no emoji, nor words in other scripts."""
    words = (word for word in name.split() if not any(map(str.isalpha, LARGE.lacks(word))))
    shown = " ".join("".join(c for c in " ".join(words) if not LARGE.lacks(c)).split())
    return shown if any(map(str.isalpha, shown)) else ""


@cache
def _sheet(font: Font) -> dict[str, tuple[tuple[str, ...], int]]:
    """Load a glyph sheet: for each character, its rows of pixels and the number of the top row."""
    glyphs = {}
    for paragraph in (_SHEETS / f"{font.name}.txt").read_text(encoding="utf-8").split("\n\n"):
        if paragraph.startswith("@"):
            (_, top, *names), *rows = (line.split() for line in paragraph.splitlines())
            for name, *glyph in zip(names, *rows, strict=True):
                char = chr(int(name[2:], 16)) if name.startswith("U+") else name
                glyphs[char] = tuple(map(sys.intern, glyph)), int(top)  # most rows are alike
    return glyphs


def _joined(glyphs: list[Bitmap]) -> Bitmap:
    bits = x = 0
    for glyph in glyphs:
        if glyph.width:
            bits |= glyph.at(x, 0)
            x += glyph.width + 1
    return Bitmap(bits, max(x - 1, 0))


@lru_cache(maxsize=1024)
def _glyph(font: Font, char: str) -> Bitmap | None:
    all_pieces = _sheet(font)
    if unicodedata.category(char) in ("Mn", "Cf"):
        return Bitmap(0, 0)
    if char in all_pieces:
        return drawn(*all_pieces[char])
    parts = " " if char.isspace() else _LOOKALIKES.get(char) or unicodedata.normalize("NFKD", char)
    letters = [part for part in parts.translate(_SHARED) if not unicodedata.combining(part)]
    if not letters or any(letter not in all_pieces for letter in letters):
        return None
    accents = [part for part in parts if unicodedata.combining(part) and part in all_pieces]
    if accents:
        return _accented(font, letters[0], accents[0])
    return _joined([drawn(*all_pieces[letter]) for letter in letters])


def _accented(font: Font, letter: str, accent: str) -> Bitmap:
    all_pieces, above = _sheet(font), unicodedata.combining(accent) == _ABOVE
    base = drawn(*all_pieces["\u0131" if above and letter == "i" else letter])
    rows, top = all_pieces[accent]
    if above and base.bits & block(base.width, font.x_top).bits:
        base = _squashed(base, font.spare_rows)
    elif above:
        top = font.accent_top
    if (len(rows[0]) - base.width) % 2 and len(rows[0]) % 2:  # widen it, so that it can be centred
        middle = len(rows[0]) // 2
        rows = tuple(row[: middle + 1] + row[middle:] for row in rows)
    mark = drawn(rows, top)
    width = max(base.width, mark.width)
    bits = base.at((width - base.width) // 2, 0) | mark.at((width - mark.width + 1) // 2, 0)
    return Bitmap(bits, width)


def _squashed(bitmap: Bitmap, spare_rows: tuple[int, ...]) -> Bitmap:
    bits = bitmap.bits
    for row in spare_rows:
        below = block(bitmap.width, PANEL_HEIGHT - row - 1).at(0, row + 1)
        bits = bits & below | (bits & block(bitmap.width, row).bits) << 1
    return Bitmap(bits, bitmap.width)
