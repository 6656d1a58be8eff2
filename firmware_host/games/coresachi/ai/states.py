"""Positions as arrays, so that many can be moved and judged at once.

The board is a mirror image of itself, so only a figurine's distance from the middle counts.

- `left` is the number of turns until one space remains. It is the same for a whole batch.
- `away` has a column for each position, and in it each living figurine's distance from the middle,
  in the order of play from the mover on. Chances come in the same order.
- A *split* is a column of steps, counted outward.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from firmware_host.ai.arrays import Flags, Floats, Ints
from firmware_host.ai.decisions import order_of_play
from firmware_host.games.coresachi.rules import MIDDLE, SIDES, Coresachi

WIDEST = MIDDLE - 1
FACES = np.arange(1, SIDES + 1)
STEPS = np.arange(-SIDES, SIDES + 1, dtype=np.int16)

Judge = Callable[[int, Ints], Floats]  # everybody's chances before the roll, from `left` and `away`


def turns_left(position: Coresachi) -> int:
    """Compute `left`. The coins step once a turn, but only from the end of the first round."""
    waiting = 0 if position.coin else (position.opener - position.turn - 1) % len(position.pieces)
    return WIDEST - position.coin + waiting


def distances(position: Coresachi) -> Ints:
    spaces = [position.figurines[seat - 1] for seat in order_of_play(position)]
    return np.array([[abs(space - MIDDLE)] for space in spaces if space is not None], np.int16)


def edge(left: int) -> int:
    """Return the greatest distance from the middle at which a figurine may stand."""
    return min(left, WIDEST)


def pips(left: int, away: Ints, dice: Ints) -> Ints:
    """Return how many steps of each roll must be used (S4)."""
    due: Ints = np.minimum(dice, (edge(left) + away).sum(axis=0))
    return due


def with_each_face(away: Ints) -> tuple[Ints, Ints]:
    """Repeat each position once for every face of the die, and return those faces too."""
    return away.repeat(SIDES, axis=1), np.tile(FACES, away.shape[1])


@cache
def every_split(living: int) -> Ints:
    """List the splits of all faces on an open board. Beyond three figurines there are too many."""
    splits = STEPS[np.indices([len(STEPS)] * living).reshape(living, -1)]
    return splits.compress(abs(splits).sum(axis=0) <= SIDES, axis=1)


def legal_splits(left: int, away: Ints, dice: Ints) -> tuple[Ints, Ints]:
    """List every legal move of every position, as its position's number (rising) and its split."""
    splits = every_split(len(away))
    by_pips = [splits.compress(abs(splits).sum(axis=0) == it, axis=1) for it in range(SIDES + 1)]
    options = [by_pips[it] for it in pips(left, away, dice)]
    source = np.arange(len(options)).repeat([it.shape[1] for it in options])
    splits = np.hstack(options)
    fits = (abs(away.take(source, axis=1) + splits) <= edge(left)).all(axis=0)
    return source[fits], splits.compress(fits, axis=1)


def among_the_best(source: Ints, worth: Floats, tie: float) -> Flags:
    """Flag the moves that are within `tie` of the best one from the same position."""
    best = np.maximum.reduceat(worth, np.flatnonzero(np.diff(source, prepend=-1)))
    return worth >= best[source] - tie


def after_the_move(judge: Judge, left: int, away: Ints) -> Floats:
    """Return the chances after a move to `away`, once the coins step and the turn passes."""
    following = np.roll(away, -1, axis=0)
    standing = following < left
    if left > 1 and standing.all():
        return np.roll(judge(left - 1, following), 1, axis=0)
    survivors = standing.sum(axis=0)
    shares = np.where(survivors, standing / np.maximum(survivors, 1), 1 / len(away))  # S6
    for living in range(2, len(away) + 1):
        places = standing.T & (survivors == living)[:, None]
        if left > 1 and places.any():  # with one space left, the survivors go out together
            shares.T[places] = judge(left - 1, following.T[places].reshape(-1, living).T).T.ravel()
    return np.roll(shares, 1, axis=0)
