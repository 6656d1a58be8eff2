"""The opponents that the hard player trains against, and the simulation of games in batches."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from firmware_host.ai.arrays import Flags, Floats, Ints
from firmware_host.games import PLAYERS
from firmware_host.games.coresachi.rules import SIDES

from . import states
from .states import STEPS

SEATS = PLAYERS[-1]
OUT = 99  # the distance of a figurine that is not on the board
NEVER = -1e9  # the score of an illegal move


class Turn(NamedTuple):
    """One turn of those games in a batch that have the same number of figurines."""

    left: int
    games: Ints
    seats: Ints  # from 0, and shaped like `away`
    away: Ints
    dice: Ints
    lots: Floats

    def where(self, chosen: Flags) -> "Turn":
        left, *columns = self
        return Turn(left, *(column.compress(chosen, axis=-1) for column in columns))


Mover = Callable[[Turn], Ints]  # gives the splits


def play(
    mover: Mover, begins: Ints, away: Ints, rng: np.random.Generator
) -> tuple[list[Turn], Floats]:
    """Play a batch of games to the end. Return every turn, and each seat's share of each win.

    `begins` is each game's first `left`, and `away` is by seat. Seat 0 moves first.
    """
    away, first = away.copy(), np.zeros_like(begins)
    turns, shares = [], np.zeros(away.shape)
    for left in range(begins.max(), 0, -1):
        order = (first[:, None] + np.arange(len(away))) % len(away)
        standing = np.take_along_axis(away.T, order, axis=1) < OUT
        counts = standing.sum(axis=1) * (begins >= left)
        for living in np.unique(counts[counts > 1]):
            (games,) = (counts == living).nonzero()
            seats = order[games][standing[games]].reshape(-1, living).T
            dice, lots = rng.choice(states.FACES, len(games)), rng.random(len(games))
            turns.append(Turn(left, games, seats, away[seats, games], dice, lots))
            landed = abs(away[seats, games] + mover(turns[-1]))
            out = landed >= left
            away[seats, games], first[games] = np.where(out, OUT, landed), seats[0] + 1
            leading = ~out | out.all(axis=0)  # the winners, if this is the last turn (S6)
            shares[seats, games] = leading / leading.sum(axis=0)
    return turns, shares


def either(chosen: Flags, these: Mover, others: Mover) -> Mover:
    """Combine two movers: `these` plays the seats `chosen` by seat and game, `others` the rest."""

    def mover(turn: Turn) -> Ints:
        splits, theirs = np.zeros_like(turn.away), chosen[turn.seats[0], turn.games]
        for player, columns in ((these, theirs), (others, ~theirs)):
            if columns.any():
                splits[:, columns] = player(turn.where(columns))
        return splits

    return mover


class Style(NamedTuple):
    """An opponent that looks one move ahead. A space that a rival is pushed outward scores 1.

    Each field is a number, or an array with one for each game.
    """

    home: float = 2  # the score for a space that its own figurine comes inward
    margin: float = 0  # with less room than this to the coin, it hurries inward
    focus: float = 0  # 1 pushes the rival nearest a coin, and -1 the one nearest the middle
    lean: float = 0  # 1 pushes the rival who moves next, and -1 the one who has just moved
    grudge: float = 0  # 1 pushes the highest seat, and -1 the lowest
    knockout: float = 20  # the score for putting a rival out
    sloppiness: float = 0.001  # a move that scores this much less is e times less likely

    def scores(self, left: int, seats: Ints, landed: Ints) -> Floats:
        """Return what each figurine's distance adds to a move's score, by seat, option and game."""
        own, place = landed[0], np.linspace(1, 0, len(landed))[:, None, None]
        liking = self.lean * place / 5 + self.grudge * seats[:, None] / 30
        scores = landed * (1 + liking + self.focus * landed / 100)
        scores += self.knockout * (landed >= left)
        scores[0] = -self.home * own - 2 * (own + self.margin - left).clip(0) - 1000 * (own >= left)
        found: Floats = scores
        return found

    def splits(self, turn: Turn, rng: np.random.Generator) -> Ints:
        """Sample a legal move with softmax probabilities, without listing all the moves."""
        landed = abs(turn.away[:, None] + STEPS[:, None])
        scores = self.scores(turn.left, turn.seats, landed) / self.sloppiness
        scores[landed > states.edge(turn.left)] = NEVER
        # By pips: the log of the summed weights of all ways for the seats so far to spend them.
        # The rows past SIDES stay at NEVER, so that a negative index, an overspend, is illegal.
        spending = np.full((len(landed), 2 * SIDES + 1, len(turn.games)), NEVER)
        spending[0, 0] = 0
        before = np.arange(SIDES + 1)[:, None] - abs(STEPS)
        for seat in range(len(landed) - 1):
            ways = spending[seat][before] + scores[seat]
            most = ways.max(axis=1, keepdims=True)
            rest = np.exp((ways - most).clip(-50), dtype=np.float32).sum(axis=1)
            spending[seat + 1, : SIDES + 1] = most[:, 0] + np.log(rest)
        splits, pips = np.zeros_like(turn.away), states.pips(turn.left, turn.away, turn.dice)
        for seat in reversed(range(len(landed))):
            ways = np.take_along_axis(spending[seat], pips - abs(STEPS[:, None]), 0) + scores[seat]
            splits[seat] = STEPS[(ways + rng.gumbel(size=ways.shape)).argmax(axis=0)]
            pips -= abs(splits[seat])
        return splits


# The league: each field of a style is drawn from these.
TRAITS = {
    "home": (0.5, 1, 1.5, 2, 2, 3, 6, 6, 6, 6),
    "margin": (0, 0, 0, 4, 8),
    "focus": (-1, -1, 0, 0, 0, 1),
    "lean": (-1, 0, 0, 0, 0, 0, 0, 1),
    "grudge": (-1, 0, 0, 0, 0, 0, 0, 1),
    "knockout": (-0.5, 0.5, 3, 20, 20),
    "sloppiness": (0.001, 0.001, 0.001, 0.001, 0.3, 1),
}


def drawn_styles(alike: Flags, rng: np.random.Generator) -> Mover:
    """Draw a random style for each seat of each game. Games that are `alike` use one for all."""
    traits = np.array([rng.choice(TRAITS[it], (SEATS, len(alike))) for it in Style._fields])
    traits = np.where(alike, traits[:, :1], traits)
    return lambda turn: Style(*traits[:, turn.seats[0], turn.games]).splits(turn, rng)
