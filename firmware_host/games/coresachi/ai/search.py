"""Search for the best splits in many positions at once, rated by the solution or a network."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
from msgspec import Struct

from firmware_host.ai.arrays import Floats, Ints
from firmware_host.ai.network import Network, ramps, softmax
from firmware_host.games.coresachi.rules import SIDES

from . import states
from .solution import SOLVED, TIE, Solution
from .states import STEPS, after_the_move

BEAM = 4  # part-splits that the search keeps for each number of pips spent
ALIVE = 1e-6  # a bonus for staying in the game, which decides hopeless positions

_TURN_KNOTS = np.array([*range(1, 13), 14, 16, 20, 26, 34, 50], np.float32)
_ROOM_KNOTS = np.array([1, 2, 3, 4, 6, 8, 12, 20], np.float32)
_DISTANCE_KNOTS = np.array([0, 2, 5, 10], np.float32)

Worth = Callable[[Ints], Floats]  # the value to the mover of the distances after her move


class Evaluator(Struct, frozen=True):
    """A `Judge` that uses the network for this number of figurines, or else the exact solution."""

    solution: Solution
    networks: Mapping[int, Network]

    def __call__(self, left: int, away: Ints) -> Floats:
        if len(away) not in self.networks:
            return self.solution.before_the_roll(left, away)
        return softmax(self.networks[len(away)].logits(partial(features, left), away))


def features(left: int, away: Ints) -> Floats:
    living, count = away.shape
    spaces = away.astype(np.float32, order="C")
    # Who moves as the coins close in counts for much, and that goes round with the seats.
    time = [*ramps(np.full((1, 1), left), _TURN_KNOTS)[:, 0], *np.eye(living)[left % living]]
    columns = [
        (spaces.mean(axis=0) - spaces) * 2 / (left + 4),
        (spaces - spaces.max(axis=0)).clip(-4) / 4 + 0.5,
        (spaces - spaces.min(axis=0)).clip(max=4) / 4 - 0.5,
        ramps(left - spaces, _ROOM_KNOTS) - 0.6,
        ramps(spaces, _DISTANCE_KNOTS) - 0.3,
        np.broadcast_to(np.array(time, np.float32)[:, None] - 0.4, (len(time), count)),
    ]
    return np.concatenate(columns)


def hard_splits(
    league: Evaluator, left: int, away: Ints, dice: Ints, lots: Floats, beam: int = BEAM
) -> Ints:
    """Choose the hard player's moves: the best against the opponents that `league` trained on.

    With three figurines, that estimate and the exact chances weigh equally. Exact moves alone
    assume perfect rivals and win little from weak ones; the league's alone lose to perfect ones.
    """
    if len(away) == 2:
        return advised_splits(league, left, away, dice, lots)

    def worth(landed: Ints) -> Floats:
        share: Floats = after_the_move(league, left, landed)[0] + ALIVE * (landed[0] < left)
        if len(away) in SOLVED:
            share += after_the_move(league.solution.before_the_roll, left, landed)[0]
        return share

    return _or_clean_sweep(left, away, dice, best_splits(worth, left, away, dice, lots, beam))


def advised_splits(
    league: Evaluator, left: int, away: Ints, dice: Ints, lots: Floats, beam: int = BEAM
) -> Ints:
    """Choose the moves to advise: the hard player's or, where the game is solved, exact ones.

    Among equal exact moves, it prefers to stay in the game, and then to profit if the rivals err.
    """
    if len(away) not in SOLVED:
        return hard_splits(league, left, away, dice, lots, beam)
    source, splits, _ = league.solution.best_moves(left, away, dice)
    landed = abs(away[:, source] + splits)
    two = len(away) == 2
    hope = landed[1] - landed[0] if two else np.rint(100 * after_the_move(league, left, landed)[0])
    worth = hope + 100.0 * (landed[0] < left)
    return _or_clean_sweep(left, away, dice, _draw(source, splits, worth, lots))


def odds_by_face(league: Evaluator, odds: Evaluator, left: int, away: Ints) -> Floats:
    """Estimate the chances after each roll and the advised move, by seat, position and face."""
    away, dice = states.with_each_face(away)
    splits = advised_splits(league, left, away, dice, np.zeros(len(dice)))
    return after_the_move(odds, left, abs(away + splits)).reshape(len(away), -1, SIDES)


def best_splits(worth: Worth, left: int, away: Ints, dice: Ints, lots: Floats, beam: int) -> Ints:
    """Find each position's split of greatest worth. Its lot, from 0 up to 1, breaks a tie.

    Seven figurines have too many splits to try. So beyond three this is a beam search: it moves one
    figurine at a time, and keeps only the best few ways to use each number of pips.
    """
    if len(away) in SOLVED:
        source, splits = states.legal_splits(left, away, dice)
        return _draw(source, splits, worth(abs(away[:, source] + splits)), lots)
    pips = states.pips(left, away, dice)
    source, splits = np.arange(len(pips)), np.zeros_like(away)
    for seat, distance in enumerate(away):
        at, spare = distance[source, None], (pips[source] - abs(splits).sum(axis=0))[:, None]
        legal = abs(STEPS) == spare if seat == len(away) - 1 else abs(STEPS) <= spare
        legal &= abs(at + STEPS) <= states.edge(left)
        legal &= (at > 0) | (STEPS >= 0)  # from the middle, inward mirrors outward
        parent, step = legal.nonzero()
        source, splits = source[parent], splits.take(parent, axis=1)
        splits[seat] = STEPS[step]

        found = worth(abs(away.take(source, axis=1) + splits))
        group = source * (SIDES + 1) + abs(splits).sum(axis=0)
        order = np.lexsort((-found, group))
        rank = np.arange(len(order)) - np.searchsorted(group[order], group[order])
        kept = order[rank < beam]
        source, splits, found = source[kept], splits.take(kept, axis=1), found[kept]
    return _draw(source, splits, found, lots)


def _draw(source: Ints, splits: Ints, worth: Floats, lots: Floats) -> Ints:
    (best,) = states.among_the_best(source, worth, TIE).nonzero()
    ties = np.bincount(source[best])
    drawn: Ints = splits.take(best[ties.cumsum() - ties + (lots * ties).astype(int)], axis=1)
    return drawn


def _or_clean_sweep(left: int, away: Ints, dice: Ints, splits: Ints) -> Ints:
    """Replace a split by one that puts all rivals out, if any does. The beam can miss it."""
    sweep = left - away
    spare = states.pips(left, away, dice) - sweep[1:].sum(axis=0)
    sweep[0] = -spare
    possible = (left <= states.WIDEST) & (spare >= 0) & (abs(away[0] - spare) < left)
    return np.where(possible, sweep, splits)
