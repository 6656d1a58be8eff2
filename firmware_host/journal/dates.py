"""Dates for games and counts, from a clock that may be years off."""

import time

from firmware_host.visits import UNDATED

# From 2025, before which there was no Tableside, until 2075, in Unix time.
_BELIEVABLE = (1_735_689_600, 3_313_526_400)


def believable(now: float) -> bool:
    return _BELIEVABLE[0] <= now < _BELIEVABLE[1]


def day_of(now: float) -> str:
    """Return the local date, or UNDATED if it is implausible, so bad dates share one row."""
    return time.strftime("%Y-%m-%d", time.localtime(now)) if believable(now) else UNDATED
