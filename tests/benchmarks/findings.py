"""Draws the plots in docs/players/findings.md: `python -m tests.benchmarks.findings [PLOT...]`."""

import sys
from itertools import groupby

import numpy as np

from firmware_host.ai import Level, advise
from firmware_host.ai.matches import Series, computer
from firmware_host.games import COCAWOUNT, CORESACHI, PLAYERS, Phase, Setup, Stop
from firmware_host.games.cocawount.rules import FINISH, Cocawount
from firmware_host.games.coresachi.rules import low_coin
from tests.support.programs import ROOT

from . import opponents
from .charts import COLOURS, Panel, svg
from .matches import SEED, each, luckless, mean_and_margin

GAMES_PLAYED = 60


def openers_share(game, spaces, coin=0):
    return advise(game.start(2).setup(Setup(spaces, 1, low_coin(coin)))).chances[0]


def openings():
    up, percent = "The opener's share of the wins", "{:.0%}"
    race = Panel("Cocawount for two", up, "The second player's head start", (0, 20), (0.3, 0.6))
    race.axes(range(0, 21, 2), (0.3, 0.4, 0.5, 0.6), percent, datum=0.5)
    for start, name, colour in ((0, "full game", COLOURS[0]), (60, "short game", COLOURS[2])):
        shares = {lead: openers_share(COCAWOUNT, (start, start + lead)) for lead in range(21)}
        race.line(shares.items(), colour)
        race.mark(10, shares[10], f"{name}, {shares[10]:.1%}", below=start > 0)

    coins = Panel("Coresachi for two", up, "Where the low coin starts", (0, 44), (0.45, 0.7))
    coins.axes(range(0, 45, 4), (0.5, 0.55, 0.6, 0.65, 0.7), percent, datum=0.5)
    shares = {coin: openers_share(CORESACHI, (45, 45), coin) for coin in range(45)}
    coins.line(shares.items(), COLOURS[0], width=1.5)
    for coin, name in ((0, "full game"), (33, "short game")):
        coins.mark(coin, shares[coin], f"{name}, {shares[coin]:.1%}", below=coin > 0)

    up, across = "Each seat's share of the wins", "Where the low coin starts"
    three = Panel("Coresachi for three", up, across, (0, 44), (0.1, 0.6))
    three.axes(range(0, 45, 4), (0.1, 0.2, 0.3, 0.4, 0.5, 0.6), percent)
    starts = [CORESACHI.start(3).setup(Setup((45,) * 3, 1, low_coin(it))) for it in range(45)]
    for seat, name in enumerate(("opener", "second", "third")):
        three.line(enumerate(advise(it).chances[seat] for it in starts), COLOURS[seat], width=1.5)
        three.label(2 + 8 * seat, 0.55, name, COLOURS[seat])
    return [race, coins, three]


def least_gain_to_stop(token, rival):
    """With nobody freed. None, if she does best to roll on to the finish."""
    for chip in range(token + 2, FINISH):
        if advise(Cocawount(Phase.DECIDE, 1, (token, rival), (chip, rival))).best == Stop():
            return chip - token
    return None


def stopping():
    panels = []
    for rival, colour in zip((10, 40, 60, 80), COLOURS, strict=True):
        title, up = f"The rival is on {rival}", "The least gain at which to stop"
        panel = Panel(title, up, "Your token", (0, 100), (0, 60))
        panel.axes(range(0, 101, 10), range(0, 61, 10), "{}", datum=20)
        gains = [(token, least_gain_to_stop(token, rival)) for token in range(FINISH)]
        for stops, run in groupby(gains, key=lambda point: point[1] is not None):
            points = list(run)
            if stops:
                panel.line(points, colour)
            else:
                panel.line([(token, 0.8) for token, _ in points], colour, width=6)
        panel.label(79, 4, "never stop", colour)
        panels.append(panel)
    return panels


def seat_shares(game, players, short):
    """Each seat's wins if all follow the advice, as a multiple of a fair share, and its margin."""
    match = Series(game, [computer(Level.HARD)] * players, SEED, short)
    opening = game.start(players)
    advice = advise(opening.setup(opening.shortened()) if short else opening)
    if advice.exact:
        return [(players * share, 0) for share in advice.chances]
    if game is CORESACHI:
        turns = opponents.forecasts(players, GAMES_PLAYED, np.random.default_rng(SEED), short)
        games = turns[0][2].T
    else:
        games = each(lambda number: luckless(match.record(number))[0][1], range(GAMES_PLAYED))
    return [mean_and_margin([players * it for it in seat]) for seat in zip(*games, strict=True)]


def fairness():
    panels = []
    for game, colour, reach in ((COCAWOUNT, COLOURS[0], 0.5), (CORESACHI, COLOURS[1], 1)):
        ticks = [1 + reach * half / 2 for half in range(-2, 3)]
        for short in (False, True):
            title = f"{game.title}, {'short' if short else 'full'} game"
            across = "Players. Each group is in order of play"
            panel = Panel(title, "Wins, in fair shares", across, (1.6, 7.6), (ticks[0], ticks[-1]))
            panel.axes(PLAYERS, ticks, "{:g}", datum=1)
            for players in PLAYERS:
                shares = seat_shares(game, players, short)
                print(title, *(f"{share:.2f}±{margin:.2f}" for share, margin in shares), flush=True)
                for seat, (share, margin) in enumerate(shares):
                    panel.bar(players + 0.13 * (seat - (players - 1) / 2), 1, share, margin, colour)
            panels.append(panel)
    return panels


def habits():
    """How three flawless players spend their pips, early in the game and in its last 11 turns."""
    turns, _ = opponents.play(opponents.advised, 3, 1000, np.random.default_rng(SEED))
    for name, lefts in (("early", range(12, 47)), ("late", range(1, 12))):
        columns = [habits_in(turn) for turn in turns if len(turn.away) == 3 and turn.left in lefts]
        for habit in columns[0]:
            print(f"{name}: {habit}: {np.concatenate([it[habit] for it in columns]).mean():.2f}")


def habits_in(turn):
    left, away, dice, _ = opponents.roll(turn)
    landed = abs(away + opponents.advised(turn))
    can_centre = (away[0] > 0) & (away[0] <= dice)
    can_knock_out = (left - away[1:]).min(axis=0) <= dice
    source, _, shares = opponents.solved().best_moves(left, away, dice)
    _, starts = np.unique(source, return_index=True)
    spread = np.maximum.reduceat(shares[1], starts) - np.minimum.reduceat(shares[1], starts)
    return {
        "goes to the middle when she can": (landed[0] == 0)[can_centre],
        "spaces that she pushes the next player": landed[1] - away[1],
        "spaces that she pushes the previous player": landed[2] - away[2],
        "brings a rival inward": (landed[1:] < away[1:]).any(axis=0),
        "puts a rival out when she can": (landed[1:] >= left).any(axis=0)[can_knock_out],
        "her lot moves a rival's chances by 10 points": spread > 0.1,
    }


PLOTS = {"openings": openings, "stopping": stopping, "fairness": fairness}

if __name__ == "__main__":
    for name in sys.argv[1:] or PLOTS:
        (ROOT / f"docs/pictures/findings-{name}.svg").write_text(svg(PLOTS[name]()))
    if not sys.argv[1:]:
        habits()
