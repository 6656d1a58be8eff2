"""Review a game: how the chances went, which decisions cost most, and luck against skill.

A roll changes the chances by luck, a decision by skill, and a `setup` by neither.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from statistics import fmean

from msgspec import Struct

from firmware_host.games import Decision, Phase, Position, Roll, Setup, Statement, Throw
from firmware_host.records import Record

from .decisions import Advice, Chances, advise

MAX_MISTAKES = 5  # for each seat
MIN_LOSS = 0.005  # a smaller loss is not listed as a mistake
# A record far longer than any game has only its end judged, and the rest sampled for the chart.
MAX_JUDGED = 1500
EARLY_SAMPLES = 100


class Mistake(Struct, frozen=True):
    index: int  # statements count from 1, so `Review.chances[index]` is what this one led to
    seat: int
    played: Decision
    better: Decision
    loss: float  # of that seat's chances


class Review(Struct, frozen=True):
    chances: tuple[Chances, ...]  # at the opening, then after each statement
    costliest: tuple[Mistake, ...]  # the worst first, and some for each seat that has any
    luck: tuple[float, ...]  # by seat: what everybody's rolls added to its chances
    skill: tuple[float, ...]  # by seat: what its own decisions added, so 0 is faultless
    exact: bool


def review(record: Record) -> Review:
    first, *links = reversed(list(islice(record.rewind(), MAX_JUDGED + 1)))
    skipped, position = first.length, first.position
    chances = _sampled(first)
    before = advise(position)
    chances.append(before.chances)
    exact = before.exact and not skipped
    luck = [0.0] * record.header.players
    skill = luck.copy()
    mistakes = []
    for link in links:
        after = advise(link.position)
        if not isinstance(link.last, Setup | None):
            seat = position.turn
            played, decided = _decision(position, link.last, before, after)
            loss = before.chances[seat - 1] - decided[seat - 1]
            if before.best is not None and played != before.best and loss > 0:
                skill[seat - 1] -= loss
                if loss >= MIN_LOSS:
                    mistakes.append(Mistake(link.length, seat, played, before.best, loss))
            for at, share in enumerate(after.chances):
                luck[at] += share - decided[at]
        chances.append(after.chances)
        exact &= after.exact
        position, before = link.position, after
    mistakes.sort(key=lambda mistake: -mistake.loss)
    ranks = defaultdict[int, Iterator[int]](count)
    costliest = tuple(it for it in mistakes if next(ranks[it.seat]) < MAX_MISTAKES)
    return Review(tuple(chances), costliest, tuple(luck), tuple(skill), exact)


def _decision(
    position: Position, statement: Statement, before: Advice, after: Advice
) -> tuple[Decision, Chances]:
    """Return the mover's decision, and the chances after it but before any roll that it led to."""
    if not isinstance(statement, Roll | Setup):
        return statement, after.chances
    if position.phase is Phase.ROLL or before.best == Throw():
        return Throw(), before.chances
    faces = range(1, position.game.sides + 1)
    outcomes = [advise(position.roll(face)).chances for face in faces]
    return Throw(), tuple(map(fmean, zip(*outcomes, strict=True)))


def _sampled(end: Record) -> list[Chances]:
    """Approximate the chances at each position before `end`, from evenly spaced samples."""
    stride = end.length // EARLY_SAMPLES + 1
    earlier = islice(end.rewind(), 1, None)
    samples = [advise(link.position).chances for link in earlier if link.length % stride == 0]
    return [samples[-1 - index // stride] for index in range(end.length)]
