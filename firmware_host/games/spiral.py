"""The spiral that every board, the lights, the page and the printed kit share.

It is a clockwise spiral of 101 *spots*, from the rim inwards, 20 to a lap. A game's spaces sit
centred along it, and each spot has one light.
"""

import math

from .interface import PLAYERS, Game

SPOTS = 101
SPOTS_PER_LAP = 20

# Millimetres. No two neighbours are further apart than a pixel string's 10 cm pitch.
BOARD_WIDTH = 520.0
OUTER_RADIUS = 230.0
LAP_GAP = 30.0


def spot_of(game: Game, space: int) -> int:
    return space - game.spaces.start + (SPOTS - len(game.spaces)) // 2


def is_turned(game: Game) -> bool:
    """Return whether a game's board is read half a turn round, so that its start is at the top.

    Only there does FORWARD, the right-hand button, move a piece to the right.
    """
    return point(spot_of(game, game.start(PLAYERS[0]).pieces[0] or 0))[1] > 0


def point(spot: float, outward: float = 0.0) -> tuple[float, float]:
    """Return a spot's position, in mm right of and below the centre. Spot 0 is at twelve o'clock.

    A spot's cell runs half a spot each way, and half a lap's gap `outward` and inward.
    """
    laps = spot / SPOTS_PER_LAP
    radius = OUTER_RADIUS - LAP_GAP * laps + outward
    return radius * math.sin(math.tau * laps), -radius * math.cos(math.tau * laps)
