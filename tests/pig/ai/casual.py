"""The easy player of Pig, who tosses up whether to roll again."""

from firmware_host.games import Stop, Throw


def decide(position, chance):
    return chance.choice((Throw(), Stop()))
