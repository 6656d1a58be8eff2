"""Cocawount's rules, each told at the moment when it first matters."""

from collections.abc import Iterator

from firmware_host.games import Phase, Roll, Setup, Stop
from firmware_host.table import Match, say
from firmware_host.table.play.match import Lesson

from .controls import cocawount, would_free
from .rules import FINISH, SIDES, slice_of

PRACTICE = Setup((58, 49), 1)
PRACTICE_FACES = (5, 4, 3, 2, 6, 1)  # sixes alone could jump over every chance to free a chip

# Translators: each lesson has three lines of about 26 letters.
GOAL = say("Race to 100! You have a token, and a chip that runs ahead of it.")
MOVING = say("The roll moves your chip: ▶ forward, or ◀ back.")
RISK = say("STOP keeps your chip's gain. ROLL goes on, but a 1 loses it all.")
BUST = say("A 1 is a bust: all chips go back to their tokens, and the turn is over.")
STOPPED = say("STOP brings all tokens to their chips. No 1 can take that away.")
SLICE = say("Every 20th space is one slice. Land in a rival's slice to free their chip.")
FREED = say("For this turn, a roll may move a freed chip instead. NEXT picks it.")
RIVAL = say("◀ sends it back, and STOP makes that stick. It can never finish.")
CHAIN = say("A freed chip that lands in another's slice frees that one too.")
BACK = say("◀ uses the roll to go back. That can land you in a rival's slice too.")
REAL_DIE = say("Your chip went forward. For another move, confirm the die with NEXT.")
WINNING = say("You win as soon as your chip reaches or passes 100.")


def lessons(match: Match) -> Iterator[Lesson]:
    position, last = cocawount(match.position), match.record.last
    if position.phase in (Phase.MOVE, Phase.DECIDE):
        yield from _in_mid_turn(match)
    elif not match.begun:
        yield Lesson(GOAL, ((FINISH, position.turn),))
    elif isinstance(last, Roll | Stop):
        yield Lesson(BUST if isinstance(last, Roll) else STOPPED)


def _in_mid_turn(match: Match) -> Iterator[Lesson]:
    position = cocawount(match.position)
    seat, die, freed = position.turn, position.die, position.freed
    chip, token = position.chips[seat - 1], position.tokens[seat - 1]
    slices = tuple(
        (space, rival)
        for rival, at in enumerate(position.chips, 1)
        if rival != seat
        for space in slice_of(at)
    )
    yield Lesson(MOVING) if die and not match.quick else Lesson(RISK, _path(seat, token, chip))
    if freed or would_free(position, seat, die):
        yield Lesson(SLICE, slices)
    if match.draft.selected != seat:
        yield Lesson(RIVAL)
    if freed:
        yield from (Lesson(FREED), Lesson(CHAIN, slices))
    if would_free(position, seat, -die):
        yield Lesson(BACK, slices)
        yield Lesson(SLICE, slices)
    if die and not freed and SLICE.text in match.taught:
        yield Lesson(BACK, slices)
    if match.quick and match.plan.real_die and not die and chip > token:
        yield Lesson(REAL_DIE)
    if FINISH - chip <= 2 * SIDES:
        yield Lesson(WINNING, _path(seat, chip, FINISH))


def _path(seat: int, start: int, end: int) -> tuple[tuple[int, int], ...]:
    return tuple((space, seat) for space in range(start + 1, end + 1))
