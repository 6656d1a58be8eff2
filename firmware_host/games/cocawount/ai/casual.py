"""The easy player: it goes forward, sometimes pushes a freed chip back, and stops too soon."""

import random

from firmware_host.games import Decision, Phase, Stop, Throw
from firmware_host.games.cocawount.rules import FINISH, Cocawount, chip_move

STOPPING_GAIN = (4, 16)  # drawn from this range, where 20 or more would pay better
SHOVE_CHANCE = 0.5  # how often it shoves a freed chip that is ahead of its own


def decide(position: Cocawount, rng: random.Random) -> Decision:
    phase, turn, tokens, chips, freed, die = position
    own = chips[turn - 1]
    if phase is Phase.DECIDE:
        shoved = sum(tokens[seat - 1] - chips[seat - 1] for seat in freed)
        gain = own - tokens[turn - 1] + shoved
        return Stop() if gain >= rng.randint(*STOPPING_GAIN) else Throw()
    ahead = [seat for seat in freed if chips[seat - 1] > own + die]
    if ahead and own + die < FINISH and rng.random() < SHOVE_CHANCE:
        return chip_move(max(ahead, key=lambda seat: chips[seat - 1]), -die)
    return chip_move(turn, die)
