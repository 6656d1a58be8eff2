"""The solved games, solved a second time: slowly, in doubles, and with every move from the rules.

Nothing here comes from `firmware_host.ai`, so it can stand as the truth about those.
"""

from itertools import product

import numpy as np

from firmware_host.games import Phase
from firmware_host.games.cocawount.rules import FINISH, SIDES, Cocawount
from firmware_host.games.coresachi.rules import MIDDLE

STATES = 2 * FINISH * FINISH  # within a turn: whether the rival is freed, and both chips


class CoresachiSolution:
    """A search of the whole game. With three, it is quick enough for the last few turns only."""

    def __init__(self):
        self._known = {}

    def share(self, position, seat):
        return self._shares(position).get(seat, 0)

    def _shares(self, position):
        mover, living = position.turn, position.living
        if position.phase is Phase.OVER:
            return dict.fromkeys(position.winners, 1 / len(position.winners))
        if position.phase is Phase.MOVE:
            options = [self._shares(position.move(move)) for move in position.legal_moves()]
            most = max(it.get(mover, 0) for it in options)
            return _mean([it for it in options if it.get(mover, 0) > most - 1e-12], living)
        seats = sorted(living, key=lambda seat: seat < mover)
        away = tuple(abs(position.figurines[seat - 1] - MIDDLE) for seat in seats)
        key = position.coin or (0, (mover - position.opener) % len(seats)), away
        if key not in self._known:
            faces = [self._shares(position.roll(die)) for die in range(1, 9)]
            self._known[key] = _mean(faces, seats).values()
        return dict(zip(seats, self._known[key], strict=True))


def _mean(options, seats):
    return {seat: sum(it.get(seat, 0) for it in options) / len(options) for seat in seats}


class CocawountSolution:
    """Value iteration over every state of a turn, for many values of a bust at once."""

    def __init__(self):
        self._successors = _successors()
        self.openings = np.full((FINISH, FINISH), 0.5)  # by the mover's token, then the rival's
        rough = self._settle(np.zeros((STATES, 2)), points=9, within=1e-4)
        self._settle(rough, points=801, within=1e-7)
        self._turns = {}

    def _settle(self, earlier, points, within):
        busts = _grid(points)
        rolling = np.array([np.interp(busts, _grid(len(row)), row) for row in earlier])
        change, starts = 1, np.arange(FINISH * FINISH)
        while change > within:
            rolling = self._sweep(rolling, busts)
            bust = 1 - self.openings.T.ravel()
            above = np.searchsorted(busts, bust).clip(1, points - 1)
            low, high = rolling[starts, above - 1], rolling[starts, above]
            fresh = low + (high - low) * (bust - busts[above - 1]) / np.diff(busts)[above - 1]
            change = abs(fresh - self.openings.ravel()).max()
            self.openings = fresh.reshape(FINISH, FINISH)
        return rolling

    def _sweep(self, rolling, busts):
        stopping = np.tile(1 - self.openings.T.ravel(), 2)[:, None]
        landing = np.vstack([np.maximum(rolling, stopping), np.ones_like(busts)])
        total = np.empty_like(rolling)
        for at in range(0, STATES, 50):  # in pieces that fit the processor's cache
            total[at : at + 50] = landing[self._successors[..., at : at + 50]].max(1).sum(0)
        return (total + busts) / SIDES

    def solve_turns(self, beginnings):
        """Solve these turns, given as the mover's token and the rival's, with no interpolation."""
        busts = np.array([1 - self.openings[rival, own] for own, rival in beginnings])
        rolling = np.zeros((STATES, len(busts)))
        for _ in range(90):  # a turn outlasts this many rolls once in ten million
            rolling = self._sweep(rolling, busts)
        self._turns = dict(zip(beginnings, rolling.T, strict=True))

    def rolling(self, position):
        """Seat 1's share if she rolls."""
        return self._turns[position.tokens][_state(position)]

    def share(self, position, seat):
        if position.phase is Phase.OVER:
            return float(seat in position.winners)
        if position.phase is Phase.MOVE:
            return max(self.share(position.move(move), seat) for move in position.legal_moves())
        if position.phase is Phase.DECIDE:
            return max(self.rolling(position), self.share(position.stop(), seat))
        mover = position.turn
        mine = self.openings[position.tokens[mover - 1], position.tokens[2 - mover]]
        return mine if seat == mover else 1 - mine


def _grid(points):
    """From 0 to 1, closest near the ends, where a small change decides the most."""
    return np.sin(np.linspace(0, np.pi / 2, points)) ** 2


def _state(position):
    if position.phase is Phase.OVER:
        return STATES
    return (len(position.freed) * FINISH + position.chips[0]) * FINISH + position.chips[1]


def _successors():
    """By die, move and state. Where there are fewer than four moves, some come twice."""
    successors = np.empty((SIDES - 1, 4, STATES), int)
    for freed, own, rival in product([(), (2,)], range(FINISH), range(FINISH)):
        position = Cocawount(Phase.DECIDE, 1, (own, rival), (own, rival), freed)
        for die in range(2, SIDES + 1):
            rolled = position.roll(die)
            states = [_state(rolled.move(move)) for move in rolled.legal_moves()]
            successors[die - 2, :, _state(position)] = (states * 4)[:4]
    return successors
