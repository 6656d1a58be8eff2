"""The hard player and the advice: exact for two and three figurines, and estimated for more."""

import random
from collections.abc import Callable
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from firmware_host.ai.arrays import Floats, Ints
from firmware_host.ai.decisions import Advice, Chances, by_seat, order_of_play, result
from firmware_host.ai.network import load_network
from firmware_host.games import PLAYERS, Move, Phase, Throw
from firmware_host.games.coresachi.rules import Coresachi

from . import TABLES
from .casual import outward_move
from .search import Evaluator, advised_splits, hard_splits, odds_by_face
from .solution import SOLVED, Solution, shipped_layer
from .states import distances, turns_left

LEAGUE_SIZES = range(SOLVED[-1], PLAYERS.stop)
ODDS_SIZES = LEAGUE_SIZES[1:]
SOLUTION = Solution(shipped_layer)


class Purpose(StrEnum):
    """What a network is used for. rebuild.py explains how each kind is trained."""

    LEAGUE = "league"  # picks moves
    ODDS = "odds"


def network_file(purpose: Purpose, living: int) -> Path:
    return TABLES / f"{purpose}-{living}.npz"


@cache
def evaluator(purpose: Purpose) -> Evaluator:
    sizes = LEAGUE_SIZES if purpose is Purpose.LEAGUE else ODDS_SIZES
    return Evaluator(SOLUTION, {it: load_network(network_file(purpose, it)) for it in sizes})


def decide(position: Coresachi) -> Move:
    return _move(hard_splits, position)


def advise(position: Coresachi) -> Advice:
    exact = len(position.living) in SOLVED
    if position.phase is Phase.ROLL:
        return Advice(Throw(), _before_the_roll(position), exact)
    best = _move(advised_splits, position)
    if not exact:
        return Advice(best, _before_the_roll(position.move(best)), exact)
    dice = np.array([position.die])
    shares = SOLUTION.after_the_roll(turns_left(position), distances(position), dice)
    return Advice(best, by_seat(position, shares[:, 0]), exact)


def _move(
    choose: Callable[[Evaluator, int, Ints, Ints, Floats], Ints], position: Coresachi
) -> Move:
    # The tie-break is seeded by the position, so that asking twice gives the same advice.
    lot = random.Random(str((position.turn, position.figurines, position.coin))).random()
    left, away = turns_left(position), distances(position)
    split = choose(evaluator(Purpose.LEAGUE), left, away, np.array([position.die]), np.array([lot]))
    steps = zip(order_of_play(position), split[:, 0].tolist(), strict=True)
    return outward_move(position, dict(steps))


@lru_cache(maxsize=16)
def _before_the_roll(position: Coresachi) -> Chances:
    if position.phase is Phase.OVER:
        return result(position)
    left, away = turns_left(position), distances(position)
    if len(away) in SOLVED:
        return by_seat(position, SOLUTION.before_the_roll(left, away)[:, 0])
    # Look one roll ahead: a network alone is vague about who is in sudden danger.
    by_face = odds_by_face(evaluator(Purpose.LEAGUE), evaluator(Purpose.ODDS), left, away)
    return by_seat(position, by_face[:, 0].mean(axis=1))
