"""Good Coresachi players of different styles, the most that can be won from them, and matches.

Each looks one move ahead, and takes the move that it scores highest. Ties are drawn by lot, but
past three figurines only a `Style` draws from all of them. A score is a function of `left` and the
distances after the move, as in the game's `ai.states`.
"""

import random
from functools import cache, partial

import numpy as np

from firmware_host.ai.decisions import EXPERT_SHARE
from firmware_host.games import Phase
from firmware_host.games.coresachi.ai import casual, expert, league, search, solution, states
from firmware_host.games.coresachi.ai.expert import Purpose
from firmware_host.games.coresachi.ai.league import Style
from firmware_host.games.coresachi.rules import MIDDLE, SHORT_GAME_COIN, Coresachi

# Styles of the kinds that the league is drawn from.
TRAINED_AGAINST = {
    "homebody": Style(home=6),
    "finisher": Style(home=6, focus=1),
    "leveller": Style(focus=-1),
    "neighbour": Style(lean=1),
    "pusher": Style(home=0.5, margin=8),
}


@cache
def solved():
    """The solution with all of its layers in memory, which is quicker for large batches."""
    return solution.Solution(solution.solve().get)


def greedy_among_survivors(left, landed):
    """Stays near the middle, and pushes out on average those whom the coins will leave standing."""
    standing = landed[1:] < left
    mean = (landed[1:] * standing).sum(axis=0) / standing.sum(axis=0).clip(1)
    return np.where(standing.any(axis=0), mean, 100) - landed[0] - 1000 * (landed[0] >= left)


def greedy_in_squares(left, landed):
    """Stays near the middle, and pushes the others out on average, with every distance squared."""
    squares = landed.astype(float) ** 2
    return squares[1:].mean(axis=0) - squares[0] - 10_000 * (landed[0] >= left)


def front_runner(left, landed):
    """Widens its lead over the best placed rival, and then over the rest."""
    lead = landed[1:].min(axis=0) - landed[0] + landed[1:].sum(axis=0) / 1000
    return lead - 1000 * (landed[0] >= left)


def surveyor(left, landed):
    """Wants the largest share of all the room between figurines and coins, each squared."""
    room = (left - landed).astype(float) ** 2
    return room[0] / room.sum(axis=0).clip(1)


def duellist(left, landed):
    """Multiplies the exact chances that it would have against each rival alone."""
    pairs = (np.stack([landed[0], rival]) for rival in landed[1:])
    judge = partial(states.after_the_move, solved().before_the_roll, min(left, states.WIDEST + 2))
    return sum(np.log(judge(pair)[0] + 1e-6) for pair in pairs)


def flawless(left, landed):
    """Plays the solution, so it sits at tables of three only."""
    return states.after_the_move(solved().before_the_roll, left, landed)[0]


# Training meets none of these. The first two are near kin to the league, though its styles all care
# whether a rival goes out.
HELD_OUT = {
    "greedy": Style(home=6, knockout=0),
    "greedy, last mover first": Style(home=6, knockout=0, lean=-1),
    "greedy among survivors": greedy_among_survivors,
    "greedy in squares": greedy_in_squares,
    "front-runner": front_runner,
    "surveyor": surveyor,
    "duellist": duellist,
}


def score(opponent, left, landed):
    if not isinstance(opponent, Style):
        return opponent(left, landed)
    return opponent.scores(left, np.zeros_like(landed), landed[:, None]).sum(axis=(0, 1))


def mover(opponent, chance):
    if isinstance(opponent, Style):
        return partial(opponent.splits, rng=chance)
    return lambda turn: search.best_splits(partial(opponent, turn.left), *roll(turn), beam=2)


def roll(turn):
    return turn.left, turn.away, turn.dice, turn.lots


def shipped(purpose):
    return search.Evaluator(solved(), expert.evaluator(purpose).networks)


def hard(turn):
    return search.hard_splits(shipped(Purpose.LEAGUE), *roll(turn))


def advised(turn):
    return search.advised_splits(shipped(Purpose.LEAGUE), *roll(turn))


def easy(turn, chance):
    """The table's own easy player, asked game by game."""
    splits, coin = np.zeros_like(turn.away), states.WIDEST - states.edge(turn.left)
    for game, (away, die) in enumerate(zip(turn.away.T.tolist(), turn.dice.tolist(), strict=True)):
        position = Coresachi(Phase.MOVE, 1, tuple(MIDDLE + it for it in away), coin, 1, die)
        for seat, spaces in casual.decide(position, chance).steps:
            splits[seat - 1, game] = spaces
    return splits


def play(mover, players, games, chance, short=False):
    """Games from the opening: every turn, and each seat's share of each win."""
    left = states.WIDEST - SHORT_GAME_COIN if short else states.WIDEST + players - 1
    return league.play(mover, np.full(games, left), np.zeros((players, games), np.int16), chance)


def fair_shares(player, opponent, players, games, chance, short=False):
    """A player's wins in each game against copies of one opponent, taking the seats in turn."""
    seated = np.arange(players)[:, None] == np.arange(games) % players
    table = league.either(seated, player, mover(opponent, chance))
    _, shares = play(table, players, games, chance, short)
    return players * (shares * seated).sum(axis=0)


def level_shares(lineup, games, seed):
    """Each game's shares of the win for these levels, in the lineup's order. Seats go by lot."""
    chance, casually = np.random.default_rng(seed), partial(easy, chance=random.Random(seed))
    places = chance.random((len(lineup), games)).argsort(axis=0)
    expert_share = np.array([EXPERT_SHARE[level] for level in lineup])[places]

    def mover(turn):
        return league.either(chance.random(places.shape) < expert_share, hard, casually)(turn)

    _, shares = play(mover, len(lineup), games, chance)
    return np.take_along_axis(shares, places.argsort(axis=0), axis=0).T


def forecasts(players, games, chance, short=False):
    """Games that follow the advice. For each turn: the odds, the results, and those less luck."""
    turns, results = play(advised, players, games, chance, short)
    steady, found = results.copy(), []
    for left, games, seats, away, dice, _ in reversed(turns):
        by_face = search.odds_by_face(shipped(Purpose.LEAGUE), shipped(Purpose.ODDS), left, away)
        odds = by_face.mean(axis=2)
        steady[seats, games] -= by_face[:, np.arange(len(games)), dice - 1] - odds
        found.append((odds, results[seats, games], steady[seats, games]))
    return found[::-1]


def ceiling(opponent):
    """The fair shares that the best response wins from two of these, over all three seats.

    A layer holds the responder's chances by her place in the order of play, and the distances.
    """
    layers = {}

    def judge(left, away):
        return layers[len(away), left][:, *away]

    for living in solution.SOLVED:
        for left in range(1, states.WIDEST + living):
            board = np.indices([states.edge(left) + 1] * living)
            landed = board.reshape(living, -1)
            hers = states.after_the_move(judge, left, landed).reshape(board.shape)
            theirs = score(opponent, left, landed).reshape(board.shape[1:])
            layers[living, left] = np.concatenate(
                [solution.expected(hers[0], hers[:1]), solution.expected(theirs, hers[1:])]
            )
    return layers[3, states.WIDEST + 2][:, 0, 0, 0].sum()
