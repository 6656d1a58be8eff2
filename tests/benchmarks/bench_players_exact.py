"""The exact advice, against a second solution of each game."""

import random
from itertools import product

import numpy as np

from firmware_host.ai import advise
from firmware_host.games import COCAWOUNT, CORESACHI, Phase, Setup, Throw, play
from firmware_host.games.cocawount.rules import Cocawount
from firmware_host.games.coresachi.ai import expert, states
from firmware_host.games.coresachi.rules import low_coin

from .matches import SEED, each
from .opponents import solved
from .solutions import CocawountSolution, CoresachiSolution
from .support import Report

OPENERS_SHARE = {COCAWOUNT: 0.4594, CORESACHI: 0.5607}
TURNS, IN_EACH_TURN, SPLITS = 100, 100, 10_000
THREES, FIRST_COIN = 1000, 38


def cocawount(chance):
    """Every opening of a turn, and decisions from all over some turns."""
    truth, start = CocawountSolution(), COCAWOUNT.start(2)
    boards = list(product(range(100), repeat=2))
    turns = chance.sample(boards, TURNS)
    truth.solve_turns(turns)
    positions = [start.setup(Setup(tokens, 1)) for tokens in boards]
    for tokens, _ in product(turns, range(IN_EACH_TURN // 2)):
        freed = chance.choice([(), (2,)])
        own = min(99, max(0, tokens[0] + chance.randint(-6, 40)))
        rival = chance.randint(0, min(99, tokens[1] + 6)) if freed else tokens[1]
        deciding = Cocawount(Phase.DECIDE, 1, tokens, (own, rival), freed)
        positions += [deciding, deciding.roll(chance.randint(2, 6))]
    return truth, positions


def coresachi(chance):
    positions = []
    for _ in range(SPLITS):
        coin = chance.randrange(45)
        spaces = tuple(chance.randint(coin + 1, 89 - coin) for _ in range(2))
        opening = CORESACHI.start(2).setup(Setup(spaces, chance.randint(1, 2), low_coin(coin)))
        positions += [opening, opening.roll(chance.randint(1, 8))]
    return CoresachiSolution(), [it for it in positions if it.phase is not Phase.OVER]


def compare(game):
    sample = cocawount if game is COCAWOUNT else coresachi
    truth, positions = sample(random.Random(SEED))
    error = loss = 0
    for position in positions:
        advice, mover = advise(position), position.turn
        share = truth.share(position, mover)
        error = max(error, abs(advice.chances[mover - 1] - share))
        if advice.best != Throw():
            loss = max(loss, share - truth.share(play(position, advice.best), mover))
        elif position.phase is Phase.DECIDE:
            loss = max(loss, share - truth.rolling(position))
    return len(positions), error, loss, truth.share(game.start(2), 1)


def coresachi_for_three(report):
    """The end of the game against the second solution, and the rest against unrounded layers."""
    chance, truth, start = random.Random(SEED), CoresachiSolution(), CORESACHI.start(3)
    error = loss = rounding = 0
    for _ in range(THREES):
        coin = chance.randrange(FIRST_COIN, 44)
        spaces = tuple(chance.randint(coin + 1, 89 - coin) for _ in range(3))
        opening = start.setup(Setup(spaces, 1, low_coin(coin)))
        for position in (opening, opening.roll(chance.randint(1, 8))):
            advice, shares = advise(position), [truth.share(position, seat) for seat in (1, 2, 3)]
            error = max(error, *abs(np.subtract(advice.chances, shares)))
        loss = max(loss, shares[0] - truth.share(position.move(advice.best), 1))
    for left in range(states.WIDEST + 3):
        away = np.random.default_rng(left).integers(states.edge(left) + 1, size=(3, THREES))
        shipped, whole = (it.before_the_roll(left, away) for it in (expert.SOLUTION, solved()))
        rounding = max(rounding, abs(shipped - whole).max())
    worst = f"Coresachi for 3, coins from {FIRST_COIN}, {2 * THREES:,} positions: worst"
    report.target(f"{worst} error in the odds", f"{error:.1e}", "0.001", error <= 1e-3)
    report.target(f"{worst} loss by advice", f"{loss:.1e}", "0.0001", loss <= 1e-4)
    measure = f"Coresachi for 3, {THREES:,} positions a turn: worst error from storing"
    report.target(measure, f"{rounding:.1e}", "0.001", rounding <= 1e-3)


def main():
    games = list(OPENERS_SHARE)
    with Report() as report:
        for game, (count, error, loss, true) in zip(games, each(compare, games), strict=True):
            title, stated = game.title, OPENERS_SHARE[game]
            worst = f"{title}, {count:,} positions: worst"
            report.target(f"{worst} error in the odds", f"{error:.6f}", "0.001", error <= 1e-3)
            report.target(f"{worst} loss by advice", f"{loss:.6f}", "0.0001", loss <= 1e-4)
            share = advise(game.start(2)).chances[0]
            report.target(
                f"{title}: the opener's share",
                f"{share:.5f}, and {true:.5f} in the second solution",
                f"{stated} ± 0.0001",
                abs(share - stated) <= 1e-4,
            )
        coresachi_for_three(report)


if __name__ == "__main__":
    main()
