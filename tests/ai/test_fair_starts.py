"""The simulation behind the fair starts plays as the hard computer does, and agrees with them."""

import random

import numpy as np
import pytest

from firmware_host.ai.decisions import Level, choose, order_of_play
from firmware_host.ai.network import load_network
from firmware_host.games import COCAWOUNT, Phase, Stop
from firmware_host.games.cocawount.ai import expert
from firmware_host.games.cocawount.rules import FAIR_SPACES
from tests.benchmarks.fair_starts import hard_turn, shares


def state_of(position):
    seats = order_of_play(position)
    chips, tokens = ([row[seat - 1] for seat in seats] for row in (position.chips, position.tokens))
    return np.array([[*chips, *tokens, *(seat in position.freed for seat in seats)]], np.int16).T


def test_it_decides_as_the_hard_computer():
    position, rng = COCAWOUNT.start(4), random.Random(1)
    network = load_network(expert.network_file(4))
    while (position := position.roll(rng.randint(1, 6))).phase is not Phase.OVER:
        if position.phase is Phase.MOVE:
            after, stops = hard_turn(
                network, state_of(position), np.array([position.die], np.int16)
            )
            position = position.move(choose(position, Level.HARD, rng))
            if position.phase is Phase.OVER:
                break
            assert (after == state_of(position)).all()
            assert stops[0] == (choose(position, Level.HARD, rng) == Stop())
            position = position.stop() if stops[0] else position
    assert position.winners


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3])
def test_each_seat_of_a_fair_start_is_within_a_point_of_its_share(players):
    for spaces in FAIR_SPACES[players]:
        won, _ = shares(spaces, games=30, seed=3)
        assert abs(won - 1 / players).max() < 0.01
