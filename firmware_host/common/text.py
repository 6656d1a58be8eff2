"""Decode text files as editors save them, and make text safe for a terminal."""

import codecs
import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Byte-order marks, zero-width spaces, direction marks, soft hyphens, and DOS's end of file.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad\x1a"))
# Hyphens, dashes and the minus sign, which word processors put in for "-".
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
# Latin letters and punctuation. Windows-1252 that is valid UTF-8 by chance reads as neither.
_WESTERN = re.compile("[\0-\u017f\u2000-\u22ff]*")


def decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if wide := utf_16_of(data):
        return data.decode(wide, errors="replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        utf_8 = bytearray()  # a list of lines would take ten times the room
        for line in re.finditer(rb"[^\r\n]+|[\r\n]+", data.removeprefix(codecs.BOM_UTF8)):
            utf_8 += _decode_line(line[0]).encode()
        return utf_8.decode()


def utf_16_of(data: bytes) -> str | None:
    """Which UTF-16 it is in, if any. The empty half of each plain letter gives that away."""
    start = data[:200]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) <= len(start) // 20:  # a stray zero or two
        return {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(data[:2])
    return "utf-16-be" if even > odd else "utf-16-le"


def as_seen(text: str) -> str:
    """With "\\n" between its lines, and without the marks that no editor shows."""
    return re.sub(r"\r\n?", "\n", text.translate(_INVISIBLE))


@lru_cache(maxsize=512)
def fold(text: str) -> str:
    """The spelling in which keywords, numbers and names are compared."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_DASHES)


def lines_of(text: str, longest: int = sys.maxsize) -> Iterator[str]:
    """One line at a time, split as an editor splits them, and each cut to `longest`."""
    for line in re.finditer(r"(?s)(?=.)([^\r\n]*)(?:\r\n?|\n)?", text):
        start, end = line.span(1)
        yield text[start : min(end, start + longest)]


def shows(char: str) -> bool:
    """Whether it is text, and nothing that a terminal would obey."""
    joiner = char in "\u200c\u200d"  # invisible, but some scripts and emoji are spelt with them
    emoji = "\U0001f000" <= char <= "\U0001faff"  # even one newer than this Python's tables
    flag_tag = "\U000e0020" <= char <= "\U000e007f"  # these spell flags such as Scotland's
    return char.isprintable() or joiner or emoji or flag_tag


def _decode_line(line: bytes) -> str:
    """Windows-1252, unless a newer editor has written this line."""
    text = line.decode(errors="replace")
    return text if _WESTERN.fullmatch(text) else line.decode("cp1252", errors="replace")


def columns(rows: Sequence[Sequence[object]], sides: str) -> str:
    """Rows in columns, each set to the left (<) or right (>) as its mark in `sides` says."""
    cells = [[plain(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    layout = "  ".join(f"{{:{side}{width}}}" for side, width in zip(sides, widths, strict=True))
    return "\n".join(layout.format(*row).rstrip() for row in cells)


def plain(text: str) -> str:
    """With whatever a terminal would obey, rather than show, spelt out."""
    return "".join(c if shows(c) else ascii(c)[1:-1] for c in text)
