"""Pig's one rule that needs telling, and where its guided game starts."""

from firmware_host.games import Phase, Setup
from firmware_host.table import say
from firmware_host.table.play.match import Lesson

PRACTICE = Setup((80, 80), 1)
PRACTICE_FACES = (6, 1)


def lessons(match):
    if match.position.phase is Phase.DECIDE:
        yield Lesson(say("A 1 loses the pot."))
