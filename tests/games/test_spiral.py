"""The spiral's geometry."""

import math
from itertools import pairwise

from firmware_host.games import COCAWOUNT, CORESACHI
from firmware_host.games.spiral import SPOTS, point, spot_of


def test_both_boards_lie_on_the_same_spots():
    assert [spot_of(COCAWOUNT, space) for space in (0, 100)] == [0, 100]
    assert [spot_of(CORESACHI, space) for space in (1, 45, 89)] == [6, 50, 94]


def test_the_spiral_runs_clockwise_and_a_slice_is_a_straight_line():
    assert point(1)[0] > 0 > point(1)[1]
    angles = {round(math.atan2(*point(spot)), 6) for spot in range(3, SPOTS, 20)}
    assert len(angles) == 1


def test_a_string_at_ten_centimetres_reaches_from_spot_to_spot():
    assert max(math.dist(*pair) for pair in pairwise(map(point, range(SPOTS)))) <= 100
