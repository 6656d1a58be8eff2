"""The easy player: it retreats when a coin is near, and otherwise pushes rivals at random."""

import random

from firmware_host.ai.decisions import order_of_play
from firmware_host.games import Move, Step
from firmware_host.games.coresachi.rules import MIDDLE, Coresachi

DANGER = 6  # with a coin this near, it runs first


def decide(position: Coresachi, rng: random.Random) -> Move:
    mover, *rivals = order_of_play(position)
    rng.shuffle(rivals)
    offset = {seat: at - MIDDLE for seat, at in enumerate(position.figurines, 1) if at is not None}
    edge = position.open_spaces[-1] - MIDDLE
    away = abs(offset[mover])
    homeward = away if edge - away < DANGER else rng.randint(0, away)

    # Steps count outward. Each wish is a seat and how far it may go; a later one replaces an
    # earlier one. Rivals cross the middle, and last the mover, only for lack of other room.
    wishes = [(mover, -homeward)]
    wishes += [(seat, edge - abs(offset[seat])) for seat in rivals]
    wishes += [(mover, -away - max(edge - 1, 0))]
    wishes += [(seat, -abs(offset[seat]) - edge) for seat in (*rivals, mover)]
    steps = dict.fromkeys(sorted(offset), 0)
    for seat, most in wishes:
        left = position.pips - sum(map(abs, steps.values()))
        if left and abs(most) > abs(steps[seat]):
            spaces = min(abs(most), abs(steps[seat]) + left)
            steps[seat] = spaces if most > 0 else -spaces
    return outward_move(position, steps)


def outward_move(position: Coresachi, steps: dict[int, int]) -> Move:
    """Make the move that takes each seat's figurine its `steps` away from the middle."""
    return Move(
        tuple(
            Step(seat, steps[seat] if at >= MIDDLE else -steps[seat])
            for seat, at in enumerate(position.figurines, 1)
            if at is not None and steps[seat]
        )
    )
