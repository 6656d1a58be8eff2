"""Coresachi for two and for three, solved by backward induction.

Each mover takes a move that is best for her own share. Among equally good ones she draws by lot,
which with three can decide which of the others wins. So a near tie must not pass for a tie: rounded
to 16 bits, the tables lead to other moves, and within twenty turns to odds that differ by points.

A *layer* holds everybody's chances before the roll for one value of `left`, by seat and then by
each distance. To fit 30 bits into 4 MB, a file holds only the odd layers, each compressed by
itself. An even one is a roll and a move away from those.
"""

from collections.abc import Callable
from functools import lru_cache, reduce
from pathlib import Path

import numpy as np

from firmware_host.ai.arrays import Floats, Ints, Table
from firmware_host.games.coresachi.rules import SIDES

from . import TABLES, states

SOLVED = (2, 3)
SCALE = 2**30  # a stored share is a whole number of parts in this many
TIE = 2e-9  # just over what rounding can put between two equal shares

Layers = dict[tuple[int, int], Floats]  # by the number of figurines, and `left`


class Solution:
    """Exact chances and best moves. Where `layer` returns None, they are computed from the next."""

    def __init__(self, layer: Callable[[tuple[int, int]], Floats | None]) -> None:
        self._layer = layer

    def before_the_roll(self, left: int, away: Ints) -> Floats:
        living = len(away)
        layer = self._layer((living, left))
        if layer is not None:
            numbers = np.ravel_multi_index(tuple(away), layer.shape[1:])
            return np.take(layer.reshape(living, -1), np.asarray(numbers), axis=1)
        away, number = _distinct(left, away)
        by_face = self.after_the_roll(left, *states.with_each_face(away))
        shares: Floats = by_face.reshape(living, -1, SIDES).mean(axis=2)[:, number]
        return shares

    def after_the_roll(self, left: int, away: Ints, dice: Ints) -> Floats:
        source, _, shares = self.best_moves(left, away, dice)
        return np.array([np.bincount(source, seat) for seat in shares]) / np.bincount(source)

    def best_moves(self, left: int, away: Ints, dice: Ints) -> tuple[Ints, Ints, Floats]:
        """Return every best move: its position's number, its split, and the chances after it."""
        source, splits = states.legal_splits(left, away, dice)
        landed, number = _distinct(left, abs(away.take(source, axis=1) + splits))
        shares = states.after_the_move(self.before_the_roll, left, landed)
        best = states.among_the_best(source, shares[0].take(number), TIE)
        return source[best], splits.compress(best, axis=1), shares[:, number[best]]


def _distinct(left: int, away: Ints) -> tuple[Ints, Ints]:
    """Deduplicate positions. Return the distinct ones, and each column's index among them."""
    board = (states.edge(left) + 1,) * len(away)
    cells = np.ravel_multi_index(tuple(away), board)
    taken = np.bincount(cells) > 0
    distinct = np.array(np.unravel_index(np.flatnonzero(taken), board), np.int16)
    return distinct, (taken.cumsum() - 1).take(cells)


def solution_file(living: int) -> Path:
    return TABLES / f"solution-{living}.npz"


def as_table(layers: Layers, living: int) -> Table:
    """Pack the odd layers without the last seat's share, in byte planes, which compress better."""
    return {
        str(left): np.stack([(parts >> shift).astype(np.uint8) for shift in (0, 8, 16, 24)])
        for (count, left), layer in layers.items()
        if count == living and left % 2
        for parts in [np.rint(layer[:-1] * SCALE).astype(np.uint32)]
    }


@lru_cache(maxsize=4)
def shipped_layer(key: tuple[int, int]) -> Floats | None:
    living, left = key
    if left % 2 == 0:
        return None
    with np.load(solution_file(living)) as table:  # reads only the layer that is asked for
        shares = np.tensordot(256.0 ** np.arange(4) / SCALE, table[str(left)], axes=1)
    return np.concatenate([shares, (1 - shares.sum(axis=0, keepdims=True)).clip(0)])


def solve() -> Layers:
    layers: Layers = {}
    judge = Solution(layers.get).before_the_roll
    for living in SOLVED:
        for left in range(states.WIDEST + living):
            board = np.indices([states.edge(left) + 1] * living)
            shares = states.after_the_move(judge, left, board.reshape(living, -1))
            shares = shares.reshape(board.shape)
            layers[living, left] = expected(shares[0], shares)
    return layers


def expected(worth: Floats, outcomes: Floats) -> Floats:
    """Average each of `outcomes` over a roll and the best move, from every position at once.

    `worth` and each outcome are indexed by the distances after the move. The mover goes where
    `worth` is greatest, and draws ties by lot.
    """
    size, splits = len(worth), states.every_split(worth.ndim)
    # With a border of one roll, a split is a shifted window. Past the middle the board repeats.
    bordered = np.ix_(*[abs(np.arange(-SIDES, size + SIDES)).clip(max=size)] * worth.ndim)
    floor = worth.min()
    worth = np.pad(worth, (0, 1), constant_values=floor - 1)[bordered]
    # A last outcome of 1 counts the moves that tie.
    counted = np.stack([np.pad(it, (0, 1)) for it in (*outcomes, np.ones_like(outcomes[0]))], -1)
    counted = counted[bordered]
    chosen = np.moveaxis(outcomes, 0, -1)
    total = np.zeros(chosen.shape)
    for face in states.FACES:
        shifts = splits.T[abs(splits).sum(axis=0) == face] + SIDES
        windows = [tuple(slice(by, by + size) for by in shift) for shift in shifts]
        least = np.maximum(reduce(np.maximum, (worth[it] for it in windows)), floor) - TIE
        sums = np.zeros((*least.shape, len(outcomes) + 1))
        for window in windows:
            best = np.unravel_index(np.flatnonzero(worth[window] >= least), least.shape)
            sums[best] += counted[window][best]
        ties = sums[..., -1:]
        chosen = np.where(ties, sums[..., :-1] / ties.clip(1), chosen)  # no room for this face: S4
        total += chosen
    return np.ascontiguousarray(np.moveaxis(total / SIDES, -1, 0))
