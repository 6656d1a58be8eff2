"""Coresachi's hard player against tables of good opponents, and the worst case at each size.

The games are played side by side, by the search and the networks that the table uses.
"""

from functools import partial

import numpy as np

from firmware_host.games import PLAYERS

from . import opponents
from .matches import SEED, each, mean_and_margin
from .opponents import HELD_OUT, TRAINED_AGAINST, advised, flawless, hard
from .support import Report

GAMES_PLAYED, GAMES_AGAIN = 420, 1680  # multiples of every number of seats
TARGET = 1.15  # times a fair share
OF_THE_CEILING = 0.8  # of its margin over a fair share, where that asks for less
STYLES = TRAINED_AGAINST | HELD_OUT


def measure(player, players, games, opponent):
    chance = np.random.default_rng([SEED, players, games])
    return mean_and_margin(opponents.fair_shares(player, opponent, players, games, chance))


def judge(report, title, found, target=TARGET):
    report.target(title, "{:.2f} ± {:.2f}".format(*found), f"{target:.2f}", found[0] >= target)


def three(report):
    for name, opponent in (STYLES | {"flawless": flawless}).items():
        ceiling, title = opponents.ceiling(opponent), f"For 3, against the {name}"
        report.figure(f"{title}: the ceiling", f"{ceiling:.2f}")
        target = min(TARGET, 1 + OF_THE_CEILING * (ceiling - 1))
        judge(report, f"{title}: hard", measure(hard, 3, GAMES_AGAIN, opponent), target)
        found = measure(advised, 3, GAMES_PLAYED, opponent)
        report.figure(f"{title}: the advice", "{:.2f} ± {:.2f}".format(*found))


def more(report, players):
    shares = each(partial(measure, hard, players, GAMES_PLAYED), [*STYLES.values()])
    found = dict(zip(STYLES, shares, strict=True))
    for name in STYLES:
        judge(report, f"For {players}, against the {name}: hard", found[name])
    # The lowest of many figures was probably unlucky too, so it is measured afresh.
    strongest = min(found, key=found.get)
    again = measure(hard, players, GAMES_AGAIN, STYLES[strongest])
    judge(report, f"For {players}, against the strongest, the {strongest}: hard", again)


if __name__ == "__main__":
    with Report() as report:
        three(report)
        for players in PLAYERS[2:]:
            more(report, players)
