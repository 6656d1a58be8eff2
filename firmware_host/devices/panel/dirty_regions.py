"""Which parts of a panel's RAM to rewrite. A page is a row of bytes, each eight pixels tall."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

Pages = Sequence[bytes]

_CHANGED = bytes([0] + [1] * 255)


class Window(NamedTuple):
    """Columns and pages, with `right` and `bottom` just outside it."""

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
    """On its side, an image's rows are the panel's columns, with the bits already in order."""
    turn = Image.Transpose.ROTATE_90 if upside_down else Image.Transpose.ROTATE_270
    columns, pages = image.transpose(turn).tobytes(), image.height // 8
    return tuple(columns[pages - 1 - page :: pages] for page in range(pages))


def changes(old: Pages, new: Pages, overhead: int, tall: bool) -> list[Window]:
    """Windows over every changed byte, where opening one costs as much as `overhead` bytes.

    Within a page, a gap is sent if that is cheaper than a new window. Where windows may be `tall`,
    they then grow down over the next page's while that saves bytes.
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
