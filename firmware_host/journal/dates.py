"""Dates for games and counts, from a clock that may be years off."""

import time

UNDATED = "undated"

# 2025, before which there was no Tableside, and 2075.
_BELIEVABLE = (1_735_689_600, 3_313_526_400)


def believable(now: float) -> bool:
    return _BELIEVABLE[0] <= now < _BELIEVABLE[1]


def day_of(now: float) -> str:
    """The local date. Every impossible one shares a single row, so it crowds no real day out."""
    return time.strftime("%Y-%m-%d", time.localtime(now)) if believable(now) else UNDATED
