"""The hard player of Pig, who rolls for as long as a roll gains more than it risks."""

from firmware_host.ai.decisions import Advice
from firmware_host.games import Stop, Throw

BREAK_EVEN = 20  # five faces in six add 4 on average, and the sixth loses the pot


def decide(position):
    return Throw() if position.pot < BREAK_EVEN else Stop()


def advise(position):
    """The odds are a guess: a lead of one good turn doubles them."""
    weights = [2 ** (score / BREAK_EVEN) for score in position.if_banked]
    return Advice(decide(position), tuple(weight / sum(weights) for weight in weights), exact=False)
