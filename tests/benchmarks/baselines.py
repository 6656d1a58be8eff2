"""The plain strategies that the computer players are measured against."""

from firmware_host.games import Move, Phase, Step, Stop, Throw
from firmware_host.games.cocawount.rules import chip_move
from firmware_host.games.coresachi.rules import MIDDLE

GAIN = 20


def stop_at_twenty(position, _chance):
    """Cocawount: only go forward, and stop at a gain of 20."""
    mover = position.turn
    if position.phase is Phase.MOVE:
        return chip_move(mover, position.die)
    return Stop() if position.chips[mover - 1] - position.tokens[mover - 1] >= GAIN else Throw()


def centre_and_shove(position, chance):
    """Coresachi: centre her own figurine, and spend the rest shoving the rival nearest a coin.

    A tie is drawn by lot. Pips for which that rival has no room go to the next nearest.
    """
    if position.phase is Phase.ROLL:
        return Throw()
    mover, edge = position.turn, position.open_spaces[-1] - MIDDLE
    offsets = {seat: position.figurines[seat - 1] - MIDDLE for seat in position.living}
    rivals = [seat for seat in offsets if seat != mover]
    rivals.sort(key=lambda seat: (-abs(offsets[seat]), chance.random()))
    steps, left = {}, position.pips
    for seat in (mover, *rivals):
        away = abs(offsets[seat])
        outward = -min(left, away) if seat == mover else min(left, edge - away)
        steps[seat] = outward if offsets[seat] >= 0 else -outward
        left -= abs(outward)
    if not left:
        return Move(tuple(Step(*step) for step in sorted(steps.items()) if step[1]))

    # The rules make her spend more than that. She takes the split that comes nearest to it.
    def fit(move):
        away = {seat: abs(at + dict(move.steps).get(seat, 0)) for seat, at in offsets.items()}
        return -away[mover], [away[seat] for seat in rivals]

    return max(position.legal_moves(), key=fit)


BASELINES = {"cocawount": stop_at_twenty, "coresachi": centre_and_shove}
