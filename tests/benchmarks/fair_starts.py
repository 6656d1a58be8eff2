"""Finds Cocawount's fairest starting spaces: `python -m tests.benchmarks.fair_starts [PLAYERS...]`.

The hard players' own odds shortlist some starts, and games between them choose one. Its shares, and
those of the published start, are then measured on other dice, so that choosing cannot flatter them.
"""

import sys
from itertools import product

import numpy as np

from firmware_host.ai import advise
from firmware_host.ai.network import load_network
from firmware_host.games import COCAWOUNT, PLAYERS, Setup
from firmware_host.games.cocawount.ai import expert
from firmware_host.games.cocawount.rules import FINISH, SHORT_GAME_LEAD, SIDES, STARTING_SPACES

from .matches import SEED

SEARCH_SEED, SHORTLIST, SEARCH_GAMES = 21, 5, 400
MEASURED_GAMES = 2000
# From 60, the opener finishes in her first turn more than one time in seven.
SET_BACK = {(7, "short"): 5}


def hard_turn(network, states, dice):
    """Move each state as the hard player does. Return the new states, and where she then stops."""
    _, after, _ = expert.best_moves(network, states, dice, depth=1)
    return after, expert.stopping(network, after)[0] >= expert.rolling(network, after, 1)[0]


def odds_by_face(network, states):
    """The odds after each face from 1 up, by face, place in the order of play and game."""
    faces, games = len(expert.FACES), states.shape[1]
    moved, _, _ = expert.best_moves(network, np.tile(states, faces), expert.FACES.repeat(games), 0)
    bust = expert.stopping(network, expert.busted(states))
    return np.concatenate([bust[None], moved.reshape(-1, faces, games).swapaxes(0, 1)])


def simulate(spaces, games, seed):
    """Play games side by side. Return each seat's wins less luck, as in `matches.luckless`."""
    players, rng = len(spaces), np.random.default_rng(seed)
    network = load_network(expert.network_file(players))
    states = expert.opening(np.tile(np.array(spaces, np.int16)[:, None], games))
    wins, game, mover = np.zeros((players, games)), np.arange(games), np.zeros(games, int)
    while len(game):
        dice = rng.integers(1, SIDES + 1, len(game)).astype(np.int16)
        odds = odds_by_face(network, states)
        luck = odds[dice - 1, :, np.arange(len(game))].T - odds.mean(axis=0)
        wins[(mover + np.arange(players)[:, None]) % players, game] -= luck

        after, stops = hard_turn(network, states, dice)
        after = np.where(dice == 1, expert.busted(states), after)
        passes, won = (dice == 1) | stops, after[0] >= FINISH
        wins[mover[won], game[won]] += 1
        states = np.ascontiguousarray(np.where(passes, expert.stopped(after), after)[:, ~won])
        game, mover = game[~won], (mover + passes)[~won] % players
    return wins


def odds(starts):
    """Each seat's chances by the advice, with a column for each start."""
    players = len(starts[0])
    if players == 2:
        return np.array([advise(COCAWOUNT.start(2).setup(Setup(it, 1))).chances for it in starts]).T
    states = expert.opening(np.ascontiguousarray(np.array(starts, np.int16).T))
    return expert.rolling(load_network(expert.network_file(players)), states, 1)


def shares(spaces, games, seed):
    """Each seat's share of the wins, and half of its 95% interval. For two they are exact."""
    if len(spaces) == 2:
        return odds([spaces])[:, 0], np.zeros(2)
    wins = simulate(spaces, games, seed)
    return wins.mean(axis=1), 1.96 * wins.std(axis=1, ddof=1) / games**0.5


def unfairness(shares):
    """The sum of the squares of each seat's distance from a fair share."""
    return ((shares - 1 / len(shares)) ** 2).sum(axis=0)


def shortlist(start, bias):
    """Shift the later seats by a space at a time, until the odds plus `bias` get no fairer."""
    while True:
        shifts = product((0,), *[(0, -1, 1)] * (len(start) - 1))
        near = [tuple(map(sum, zip(start, shift, strict=True))) for shift in shifts]
        near = [spaces for spaces in near if min(spaces) == start[0]]
        order = unfairness(odds(near) + bias[:, None]).argsort(kind="stable")
        if near[order[0]] == start:
            return [near[it] for it in order[:SHORTLIST]]
        start = near[order[0]]


def fairest(start):
    """Search from these spaces, with the opener staying on hers."""
    guess = shortlist(start, np.zeros(len(start)))[0]
    bias = shares(guess, SEARCH_GAMES, SEARCH_SEED)[0] - odds([guess])[:, 0]
    return min(
        shortlist(guess, bias), key=lambda it: unfairness(shares(it, SEARCH_GAMES, SEARCH_SEED)[0])
    )


if __name__ == "__main__":
    for players in map(int, sys.argv[1:] or PLAYERS):
        for length, lead in (("full", 0), ("short", SHORT_GAME_LEAD)):
            published = tuple(space + lead for space in STARTING_SPACES[players])
            fair = fairest(tuple(it - SET_BACK.get((players, length), 0) for it in published))
            for name, spaces in (("published", published), ("fair", fair)):
                won, margins = shares(spaces, MEASURED_GAMES, SEED)
                percents = " ".join(f"{100 * share:.1f}" for share in won)
                print(length, name, spaces, percents, f"±{100 * margins.max():.2f}", flush=True)
