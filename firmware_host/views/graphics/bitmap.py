"""One-bit pictures stored as integers, so that drawing is a bit shift and a bitwise or.

Bit `x * PANEL_HEIGHT + y` is the pixel at (x, y): column by column, as the panel itself keeps them.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

# One screen's size. A panel that is twice as wide or as high shows two screens.
USUAL_SIZE = PANEL_WIDTH, PANEL_HEIGHT = 128, 64
_PANEL = (1 << PANEL_WIDTH * PANEL_HEIGHT) - 1


class Bitmap(NamedTuple):
    bits: int
    width: int

    def at(self, x: int, y: int) -> int:
        shift = x * PANEL_HEIGHT + y
        return self.bits << shift if shift >= 0 else self.bits >> -shift


def dots(points: Iterable[tuple[int, int]], width: int) -> Bitmap:
    return Bitmap(sum({1 << x * PANEL_HEIGHT + y for x, y in points}), width)


def drawn(rows: Sequence[str], top: int = 0) -> Bitmap:
    """Make a bitmap from lines of text, where `#` is a lit pixel."""
    lit = ((x, y) for y, row in enumerate(rows, top) for x, dot in enumerate(row) if dot == "#")
    return dots(lit, len(rows[0]))


@lru_cache(maxsize=256)
def block(width: int, height: int) -> Bitmap:
    column = (1 << height) - 1
    return Bitmap(sum(column << x * PANEL_HEIGHT for x in range(width)), width)


@lru_cache(maxsize=32)
def tile(width: int, height: int) -> Bitmap:
    """Make a filled rectangle without its corner pixels."""
    return Bitmap(block(width, height - 2).at(0, 1) | block(width - 2, height).at(1, 0), width)


@lru_cache(maxsize=16)
def outline(width: int, height: int) -> Bitmap:
    """Make a frame with rounded corners."""
    outside = tile(width, height - 2).at(0, 1) | block(width - 4, height).at(2, 0)
    return Bitmap(outside ^ tile(width - 2, height - 2).at(1, 1), width)


@lru_cache(maxsize=4)
def tab(width: int, height: int) -> Bitmap:
    """Make a frame that is open at the bottom."""
    return Bitmap(outline(width, height + 2).bits & block(width, height).bits, width)


def to_image(bits: int) -> Image.Image:
    columns = (bits & _PANEL).to_bytes(PANEL_WIDTH * PANEL_HEIGHT // 8, "little")
    on_its_side = Image.frombytes("1", (PANEL_HEIGHT, PANEL_WIDTH), columns, "raw", "1;R")
    return on_its_side.transpose(Image.Transpose.TRANSPOSE)
