"""The easy player of Pig, who tosses up whether to roll again."""

from firmware_host.games import Stop, Throw


def decide(position, rng):
    return rng.choice((Throw(), Stop()))
