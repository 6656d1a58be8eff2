"""Rebuild Coresachi's tables: exact solutions for two and three, and networks for more players.

A *league* network judges a position for a hard player who has just moved, and whose rivals are
drawn from the league. It picks the moves. An *odds* network then learns how games end when
everybody follows the advice. Both learn by TD(lambda) from whole games.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from firmware_host.ai.arrays import Flags, Floats, Ints, Table
from firmware_host.ai.learning import Trainer
from firmware_host.ai.network import Network

from . import league, solution
from .expert import LEAGUE_SIZES, ODDS_SIZES, Purpose, network_file
from .league import OUT, SEATS, Mover, Turn
from .search import Evaluator, advised_splits, features, hard_splits
from .states import WIDEST

HIDDEN = (64, 40)
REPEATS = 8  # how often each position is learned from
OPENINGS = 0.12  # the share of games that are played from the start
ALIKE = 0.7  # the share of tables whose rivals from the league all have one style
HARD_RIVALS = {0: 0.82, 0.4: 0.12, 1: 0.06}  # the share of rivals who are hard: at how many tables


class Course(NamedTuple):
    """The training schedule of one kind of network."""

    rounds: int
    games: int  # in a round
    trace: float  # the lambda of TD(lambda)


LEAGUE = Course(26, 3000, 0.35)  # a step is a whole round of turns
ODDS = Course(20, 800, 0.7)  # a step is one turn

# From the number of players in each game: how they move, and whose chances are being learned.
Seating = Callable[[Ints], tuple[Mover, Flags]]


def tables(effort: float) -> Iterator[tuple[Path, Table]]:
    layers = solution.solve()
    for living in solution.SOLVED:
        yield solution.solution_file(living), solution.as_table(layers, living)
    player = train_player(solution.Solution(layers.get), effort, np.random.default_rng(1))
    odds = train_odds(player, effort, np.random.default_rng(2))
    for purpose, evaluator in ((Purpose.LEAGUE, player), (Purpose.ODDS, odds)):
        for living, network in evaluator.networks.items():
            yield network_file(purpose, living), network.as_table()


def train_player(solved: solution.Solution, effort: float, rng: np.random.Generator) -> Evaluator:
    player = _untrained(solved, LEAGUE_SIZES, rng)

    def seating(players: Ints) -> tuple[Mover, Flags]:
        learner = np.arange(SEATS)[:, None] == rng.integers(players)
        alike = rng.random(len(players)) < ALIKE
        share = rng.choice([*HARD_RIVALS], len(players), p=[*HARD_RIVALS.values()])
        hard = learner | (rng.random(learner.shape) < share)
        rivals = league.drawn_styles(alike, rng)
        return league.either(hard, _quick(hard_splits, player), rivals), learner

    _train(player, seating, LEAGUE, effort, rng)
    return player


def train_odds(player: Evaluator, effort: float, rng: np.random.Generator) -> Evaluator:
    odds = _untrained(player.solution, ODDS_SIZES, rng)

    def seating(players: Ints) -> tuple[Mover, Flags]:
        return _quick(advised_splits, player), np.ones((SEATS, len(players)), bool)

    _train(odds, seating, ODDS, effort, rng)
    return odds


def _quick(choose: Callable[..., Ints], player: Evaluator) -> Mover:
    """Return a mover that chooses its splits with the narrowest search, for speed."""
    return lambda turn: choose(player, turn.left, turn.away, turn.dice, turn.lots, beam=1)


def _untrained(
    solved: solution.Solution, sizes: Sequence[int], rng: np.random.Generator
) -> Evaluator:
    inputs = {living: len(features(1, np.zeros((living, 1), int))) for living in sizes}
    networks = {it: Network.untrained((inputs[it], *HIDDEN, it), rng) for it in sizes}
    return Evaluator(solved, networks)


def _train(
    evaluator: Evaluator,
    seating: Seating,
    course: Course,
    effort: float,
    rng: np.random.Generator,
) -> None:
    trainers = {living: Trainer(network, rng) for living, network in evaluator.networks.items()}
    rounds = math.ceil(course.rounds * effort)
    games = math.ceil(course.games * min(1, course.rounds * effort))
    sizes = np.array(list(trainers))
    for done in range(rounds):
        players = rng.choice(sizes, games, p=sizes / sizes.sum())  # large tables shrink to small
        mover, learners = seating(players)
        turns, shares = league.play(mover, *_new_games(players, rng), rng)
        for living, examples in _examples(evaluator, turns, shares, learners, course.trace).items():
            inputs, targets = (
                np.hstack(it, dtype=np.float32) for it in zip(*examples, strict=True)
            )
            trainers[living].fit(inputs, targets, REPEATS, done / rounds)


def _new_games(players: Ints, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """Sample positions: the opening, or mid-game with figurines from centred to scattered."""
    games, longest = len(players), WIDEST + players - 1
    left = rng.integers(2, rng.choice((14, 14, 26, 99), games).clip(max=longest + 1))
    spread = (np.minimum(left, WIDEST) + 1) * np.minimum(1, 1.1 * rng.random(games)) ** 2
    away = rng.random((SEATS, games)) ** rng.uniform(1, 3, games) * spread
    opening = rng.random(games) < OPENINGS
    away = np.where(np.arange(SEATS)[:, None] < players, away * ~opening, OUT)
    return np.where(opening, longest, left), away.astype(np.int16)


def _examples(
    evaluator: Evaluator, turns: list[Turn], shares: Floats, learners: Flags, trace: float
) -> dict[int, list[tuple[Floats, Floats]]]:
    """Collect each network's features and targets, where a learner has just moved.

    Going back from each game's result, `shares` is blended with the networks' estimates on the way.
    Where the game is solved, the exact value replaces it.
    """
    examples: dict[int, list[tuple[Floats, Floats]]] = {}
    for turn in reversed(turns):
        left, games, seats, away, _, _ = turn.where(learners[turn.seats[-1], turn.games])
        if not len(games):
            continue
        said, found = evaluator(left, away), shares[seats, games]
        if len(away) in evaluator.networks:
            examples.setdefault(len(away), []).append((features(left, away), found))
            said = said + trace * (found - said)
        shares[seats, games] = said
    return examples
