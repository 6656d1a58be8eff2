"""Decode, compare and print text that people have typed."""

import math
import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

_ENCODINGS = ["utf_8", "cp1252"]
_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# Byte-order marks, zero-width spaces, direction marks, soft hyphens, and DOS's end of file.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad\x1a"))
# Hyphens, dashes and the minus sign, which word processors put in for "-".
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")


def decode(data: bytes) -> str:
    """Decode a text file that was saved as UTF-8, UTF-16 or Windows-1252."""
    # UTF-16 text has zero bytes. Unless told so, the detector reads some short files as Chinese.
    wide = b"\0" in data
    if not wide:
        with suppress(UnicodeDecodeError):
            return data.decode()  # the usual file: importing the detector costs 3 MB and 20 ms

    from charset_normalizer import from_bytes

    allowed = _ENCODINGS + _WIDE_ENCODINGS if wide else _ENCODINGS
    # No threshold, or a file that is mostly a random password would be rejected as noise.
    best = from_bytes(data, cp_isolation=allowed, threshold=math.inf).best()
    return str(best) if best else data.decode(errors="replace")


def clean_text(text: str) -> str:
    """Normalise line endings to "\\n", and remove invisible characters such as byte-order marks."""
    return re.sub(r"\r\n?", "\n", text.translate(_INVISIBLE))


@lru_cache(maxsize=512)
def fold(text: str) -> str:
    """Normalise case, Unicode forms and dashes, so that typed words and names can be compared."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_DASHES)


def lines_of(text: str, longest: int = sys.maxsize) -> Iterator[str]:
    """Yield the lines one at a time, split at CR, LF or CRLF, and each cut to `longest`."""
    for line in re.finditer(r"(?s)(?=.)([^\r\n]*)(?:\r\n?|\n)?", text):
        start, end = line.span(1)
        yield text[start : min(end, start + longest)]


def is_printable(char: str) -> bool:
    """Whether a character is printable, and no control character that a terminal would obey."""
    joiner = char in "\u200c\u200d"  # invisible, but some scripts and emoji are spelt with them
    emoji = "\U0001f000" <= char <= "\U0001faff"  # even one newer than this Python's tables
    flag_tag = "\U000e0020" <= char <= "\U000e007f"  # these spell flags such as Scotland's
    return char.isprintable() or joiner or emoji or flag_tag


def columns(rows: Sequence[Sequence[object]], sides: str) -> str:
    """Format rows as a table. `sides` aligns each column to the left (<) or the right (>)."""
    cells = [[plain(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    layout = "  ".join(f"{{:{side}{width}}}" for side, width in zip(sides, widths, strict=True))
    return "\n".join(layout.format(*row).rstrip() for row in cells)


def plain(text: str) -> str:
    """Escape control characters, so that the text is safe to print on a terminal."""
    return "".join(c if is_printable(c) else ascii(c)[1:-1] for c in text)


def counted(count: int, noun: str) -> str:
    """Write "1 game" or "1,200 games", for the command line, which is always in English."""
    return f"{count:,} {noun if count == 1 else noun + 's'}"
