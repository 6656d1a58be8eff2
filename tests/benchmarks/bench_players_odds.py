"""The estimated odds, against how games really end when everybody follows the advice.

A forecast is one seat's chances before one roll. Counted wins are steady enough only when all
tables are pooled. Wins less their luck are steadier, so they also judge each table by itself, and
each tenth of the scale from 0 to 1, where strong forecasts are not lost among the common ones.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from firmware_host.ai import Level, advise
from firmware_host.ai.decisions import result
from firmware_host.ai.matches import Series, computer
from firmware_host.games import COCAWOUNT, CORESACHI, PLAYERS, Roll
from firmware_host.games.coresachi.ai.solution import SOLVED
from tests.support.games import history

from . import opponents
from .matches import SEED, each, luckless
from .support import Report

GAMES_PLAYED = 200
LUCKLESS_GAMES = 40
STRIDE = 4  # neighbouring rolls say much the same
FEWEST = 50  # forecasts, for a tenth of the scale to be judged
WITHIN = 0.03


class Forecast(NamedTuple):
    odds: float
    won: float


def forecasts(position, shares):
    advice = advise(position)
    seats = zip(advice.chances, shares, position.pieces, strict=True)
    return [Forecast(odds, won) for odds, won, at in seats if at is not None and not advice.exact]


def play(series, number):
    """One game's forecasts: against its result, and against its result less luck."""
    record = series.record(number)
    rolls = [before for before, statement, _ in history(record) if isinstance(statement, Roll)]
    end = result(record.position)
    counted = [it for before in rolls[number % STRIDE :: STRIDE] for it in forecasts(before, end)]
    steady = luckless(record) if number < LUCKLESS_GAMES else []
    return counted, [it for pair in steady for it in forecasts(*pair)]


def cocawount(players):
    series = Series(COCAWOUNT, [computer(Level.HARD)] * players, SEED + players)
    games = each(partial(play, series), range(GAMES_PLAYED))
    return [[it for found in kind for it in found] for kind in zip(*games, strict=True)]


def coresachi(players):
    turns = opponents.forecasts(players, GAMES_PLAYED, np.random.default_rng(SEED + players))
    estimated = [np.reshape(turn, (3, -1)) for turn in turns if len(turn[0]) not in SOLVED]
    odds, counted, steady = np.hstack(estimated)
    return [list(map(Forecast, odds, won)) for won in (counted, steady)]


def deciles(found):
    ranked = sorted(found, key=lambda it: it.odds)
    return [ranked[len(found) * n // 10 : len(found) * (n + 1) // 10] for n in range(10)]


def tenths(found):
    groups = [[it for it in found if min(9, int(it.odds * 10)) == n] for n in range(10)]
    return [group for group in groups if len(group) >= FEWEST]


def judge(report, measure, groups):
    gap = max(abs(sum(it.won - it.odds for it in group)) / len(group) for group in groups)
    report.target(measure, f"{gap:.3f}", WITHIN, gap <= WITHIN)


def calibration(report, game, sample, sizes):
    counted, steady = [], []
    for players in sizes:
        wins, table = sample(players)
        counted, steady = counted + wins, steady + table
        judge(report, f"{game.title} for {players}: worst decile, wins less luck", deciles(table))
    pooled = f"{game.title} for {sizes[0]} to {sizes[-1]}: worst"
    judge(report, f"{pooled} decile, wins counted", deciles(counted))
    judge(report, f"{pooled} tenth of the scale, less luck", tenths(steady))


if __name__ == "__main__":
    with Report() as report:
        calibration(report, COCAWOUNT, cocawount, PLAYERS[1:])
        calibration(report, CORESACHI, coresachi, PLAYERS[2:])
