"""Pictures of dice: pips on a six-sided one, and a numeral in its own shape on any other."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, product

from firmware_host.table import Match, Table
from firmware_host.views.timing import ViewClock

from .bitmap import Bitmap, dots, outline, tile
from .fonts import LARGE, SMALL

DIE_WIDTH, DIE_HEIGHT = 29, 23
TUMBLE_FRAMES = 4
TUMBLE_SECONDS = 0.32

Corners = Sequence[tuple[int, int]]
_TRIANGLE = ((14, 0), (28, 22), (0, 22))
_KITE = ((14, 0), (28, 7), (28, 15), (14, 22), (0, 15), (0, 7))
_PENTAGON = ((14, 0), (28, 7), (24, 22), (4, 22), (0, 7))
_HEXAGON = ((6, 0), (22, 0), (28, 11), (22, 22), (6, 22), (0, 11))
# Each shape, and the row of its face's middle.
_SHAPES = {4: (_TRIANGLE, 15), 8: (_TRIANGLE, 15), 10: (_KITE, 11), 12: (_PENTAGON, 13)}
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568")  # on a grid of nine


def tumble_ends(table: Table) -> float:
    """Return when the die stops tumbling. No output may reveal the roll before then."""
    return table.cue.at + TUMBLE_SECONDS if table.cue.tumbles else -math.inf


def before_the_roll(match: Match) -> Match:
    """Return the match without its last roll, which the views show while the die tumbles."""
    return match.at(match.record.previous or match.record, match.since)


def tumble_frame(clock: ViewClock, table: Table) -> int | None:
    """Return the current frame of the tumbling die, or None if it lies still."""
    for frame in range(TUMBLE_FRAMES):
        left = TUMBLE_SECONDS * (TUMBLE_FRAMES - 1 - frame) / TUMBLE_FRAMES
        if clock.before(tumble_ends(table) - left):
            return frame
    return None


@lru_cache(maxsize=64)
def die(sides: int, face: int) -> Bitmap:
    """Draw a die that shows `face`. A face of 0 draws "?", for a die that is not yet rolled."""
    rim, middle = _rim(sides)
    if sides == len(_PIPS) - 1 and face:
        cells = (divmod(int(cell), 3) for cell in _PIPS[face])
        pips = sum(tile(5, 5).at(6 + 6 * column, 3 + 6 * row) for row, column in cells)
        return Bitmap(rim | pips, DIE_WIDTH)
    font = LARGE if face < 100 else SMALL
    numeral = font.render(str(face or "?"))
    x, y = (DIE_WIDTH + 1 - numeral.width) // 2, middle - font.height // 2
    return Bitmap(rim | numeral.at(x, y), DIE_WIDTH)


@lru_cache(maxsize=32)
def tumbling(sides: int, frame: int) -> Bitmap:
    """Draw one frame of the tumble: a spinning square, which nobody can mistake for a result."""
    rim, middle = _rim(sides)
    turn = math.tau * (frame + 0.5) / (4 * TUMBLE_FRAMES)
    cos, sin = math.cos(turn), math.sin(turn)
    square = (
        (DIE_WIDTH // 2 + x, middle + y)
        for x, y in product(range(-5, 6), repeat=2)
        if max(abs(x * cos + y * sin), abs(y * cos - x * sin)) < 3.9
    )
    return Bitmap(rim | dots(square, DIE_WIDTH).bits, DIE_WIDTH)


def _rim(sides: int) -> tuple[int, int]:
    if sides == len(_PIPS) - 1:
        return outline(DIE_HEIGHT, DIE_HEIGHT).at(3, 0), DIE_HEIGHT // 2
    corners, middle = _SHAPES.get(sides, (_HEXAGON, DIE_HEIGHT // 2))
    return _polygon(corners), middle


def _polygon(corners: Corners) -> int:
    """Draw a symmetric outline. Its left half is mirrored, so rounding cannot make it lopsided."""
    points = []
    for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]):
        steps = max(abs(x1 - x0), abs(y1 - y0))
        shares = (step / steps for step in range(steps + 1))
        points += [(round(x0 + (x1 - x0) * part), round(y0 + (y1 - y0) * part)) for part in shares]
    left = [(x, y) for x, y in points if x <= DIE_WIDTH // 2]
    return dots([*left, *((DIE_WIDTH - 1 - x, y) for x, y in left)], DIE_WIDTH).bits
