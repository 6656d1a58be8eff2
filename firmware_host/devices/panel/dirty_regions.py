"""Works out which parts of a panel's RAM changed. A page is a row of bytes, eight pixels tall."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

Pages = Sequence[bytes]

_CHANGED = bytes([0] + [1] * 255)


class Window(NamedTuple):
    """A rectangle of columns and pages. `right` and `bottom` are exclusive."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    def cut(self, pages: Pages) -> bytes:
        return b"".join(page[self.left : self.right] for page in pages[self.top : self.bottom])


def pack(image: Image.Image, upside_down: bool = False) -> Pages:
    """Convert an image to pages. Rotating it turns rows into columns with the bits in order."""
    turn = Image.Transpose.ROTATE_90 if upside_down else Image.Transpose.ROTATE_270
    columns, pages = image.transpose(turn).tobytes(), image.height // 8
    return tuple(columns[pages - 1 - page :: pages] for page in range(pages))


def changes(old: Pages, new: Pages, overhead: int, tall: bool) -> list[Window]:
    """Return windows that cover every changed byte. Each extra window costs `overhead` bytes.

    Within a page, an unchanged gap is included if that is cheaper than a new window. If windows may
    be `tall`, those on neighbouring pages are merged where that saves bytes.
    """
    run = re.compile(rb"\x01+(?:\x00{1,%d}\x01+)*" % overhead)
    windows: list[Window] = []
    for page, (before, after) in enumerate(zip(old, new, strict=True)):
        if before == after:
            continue
        differences = (int.from_bytes(before) ^ int.from_bytes(after)).to_bytes(len(after))
        for found in run.finditer(differences.translate(_CHANGED)):
            window = Window(found.start(), page, found.end(), page + 1)
            windows.append(_absorb(window, windows, overhead) if tall else window)
    return windows


def _absorb(window: Window, others: list[Window], overhead: int) -> Window:
    """Grow `window` over those of `others` that are cheaper sent with it, and remove them."""
    for other in others:
        if other.bottom < window.top:
            continue
        both = Window(
            min(window.left, other.left),
            min(window.top, other.top),
            max(window.right, other.right),
            window.bottom,
        )
        if both.size <= window.size + other.size + overhead:
            others.remove(other)
            return _absorb(both, others, overhead)
    return window
