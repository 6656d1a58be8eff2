"""Pig on paper: a plain score track, with every tenth space in gold."""

from firmware_host.games.spiral import spot_of
from firmware_host.kit.design import Design
from firmware_host.kit.palette import CREAM, INK, PALE_GOLD
from firmware_host.kit.paper.shapes import Circle
from firmware_host.table import say

from .rules import GOAL, PIG


def _spiral(track):
    for space in PIG.spaces:
        spot = spot_of(PIG, space)
        yield from track.tile(spot, CREAM if space % 10 else PALE_GOLD)
        yield track.number(spot, space)


def _snout():
    return [Circle((0, 0), 13, PALE_GOLD), Circle((-5, 0), 3, INK), Circle((5, 0), 3, INK)]


RULES = {
    say("Roll"): say("Add the die to the pot."),
    say("Stop"): say("Bank the pot."),
    say("Bust"): say("A 1 loses the pot."),
    say("Win"): say("Be the first to {goal}.", goal=GOAL),
}
DESIGN = Design(
    motto=say("Just one more"),
    spiral=_spiral,
    emblem=_snout,
    notes={heading: (words,) for heading, words in RULES.items()},
    pieces="A pawn for each player",
    cutouts={say("Pawns"): "standing"},
    rules=RULES,
    buttons={"roll": say("Roll, or roll again."), "stop": say("Bank the pot.")},
    lights=say("Each score is lit, and the pot pulses ahead of the mover's."),
)
