"""Draws a museum's own attract screens: its logo with its title, its invitation and its story."""

import math
from collections.abc import Sequence
from functools import lru_cache

from firmware_host.imaging.logo import read_logo, to_one_bit
from firmware_host.views.graphics.bitmap import PANEL_HEIGHT, Bitmap, drawn
from firmware_host.views.graphics.canvas import WIDTH, wrap_words
from firmware_host.views.graphics.fonts import LARGE, SMALL

Block = tuple[Bitmap, int]  # a picture, and its height

# Less than the panel, so that it can move about.
ROOM_ACROSS, ROOM_DOWN = WIDTH - 4, PANEL_HEIGHT - 6
_GAP = 4
_LEAST_LOGO = 26
_STORY_LINES = 6  # some 25 words, which a slow reader takes in during a page's 10 seconds


def panel_logo(path: str, title: str) -> tuple[str, ...]:
    """Convert a logo to rows of "#" and ".", as large as the title leaves room for."""
    caption = _text(title, ROOM_DOWN - _GAP - _LEAST_LOGO, most_large=1)
    room = ROOM_ACROSS - 6, ROOM_DOWN - (caption[1] + _GAP if caption else 4)
    image = to_one_bit(read_logo(path), room).convert("L")
    dots = "".join("#" if level else "." for level in image.tobytes())
    return tuple(dots[start : start + image.width] for start in range(0, len(dots), image.width))


@lru_cache(maxsize=1)
def title_block(logo: tuple[str, ...], title: str) -> Block | None:
    if not logo:
        return _text(title, ROOM_DOWN)
    caption = _text(title, ROOM_DOWN - _GAP - _LEAST_LOGO, most_large=1)
    return _stacked([(drawn(logo), len(logo)), *([caption] if caption else [])], _GAP)


def invitation_block(invitation: str, what_to_do: str) -> Block | None:
    """Draw a museum's invitation and, unless it says the same, how to begin under it."""
    if words := _text(invitation, ROOM_DOWN - SMALL.height - 2):
        same = invitation.rstrip(" .!").casefold() == what_to_do.casefold()
        return words if same else _stacked([words, (SMALL.render(what_to_do), SMALL.height)], 2)
    return None


def story_pages(story: Sequence[str]) -> list[list[str]]:
    """Break each paragraph into even pages. One whose letters the font lacks is left out."""
    pages = []
    for lines in filter(None, (wrap_words(_words(paragraph), WIDTH) for paragraph in story)):
        size = math.ceil(len(lines) / math.ceil(len(lines) / _STORY_LINES))
        pages += [lines[start : start + size] for start in range(0, len(lines), size)]
    return pages


def _words(text: str) -> list[str]:
    """Split a text into words, less any emoji. There are none if the font lacks a letter."""
    lacking = SMALL.lacks(text := text.replace("©", "(c)"))
    words = "".join(" " if char in lacking else char for char in text).split()
    return [] if any(map(str.isalnum, lacking)) else words


def _text(text: str, height: int, most_large: int = 3) -> Block | None:
    """Draw centred lines, in the large font if they fit. Return None if the font lacks a letter."""
    if not (words := _words(text)):
        return None
    font, lines = LARGE, wrap_words(words, ROOM_ACROSS, LARGE)
    too_wide = max(map(LARGE.width, words)) > ROOM_ACROSS
    if len(lines) > most_large or too_wide or LARGE.lacks("".join(words)):
        font, lines = SMALL, wrap_words(words, ROOM_ACROSS, SMALL)
    last = height // font.height - 1
    lines[last:] = [font.shortened(" ".join(lines[last:]), ROOM_ACROSS)] if lines[last:] else []
    return _stacked([(font.render(line), font.height) for line in lines], 0)


def _stacked(blocks: Sequence[Block], gap: int) -> Block:
    width, bits, y = max(bitmap.width for bitmap, _ in blocks), 0, 0
    for bitmap, height in blocks:
        bits |= bitmap.at((width - bitmap.width) // 2, y)
        y += height + gap
    return Bitmap(bits, width), y - gap
