"""Review a game: how the chances went, which decisions cost most, and luck against skill.

A roll changes the chances by luck, a decision by skill, and a `setup` by neither.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count, islice
from statistics import fmean

from msgspec import Struct

from firmware_host.games import Decision, Move, Phase, Position, Roll, Setup, Statement, Stop, Throw
from firmware_host.records import Record

from .decisions import Advice, Chances, advise, knows

MAX_MISTAKES = 5  # for each player
MIN_LOSS = 0.005  # a smaller loss is not listed as a mistake
# A record far longer than any game has only its end judged, and the rest sampled for the chart.
MAX_JUDGED = 1500
EARLY_SAMPLES = 100

recent_advice: Callable[..., Advice] = lru_cache(maxsize=64)(advise)

SeatPlayer = tuple[int, str | None]  # as in `Stint.player`


class Mistake(Struct, frozen=True):
    index: int  # statements count from 1, so `Review.chances[index]` is what this one led to
    seat: int
    name: str | None  # of whoever had the seat then, or None for the computer
    played: Decision
    better: Decision
    loss: float  # of that seat's chances


class Review(Struct, frozen=True):
    chances: tuple[Chances, ...]  # at the opening, then after each statement
    costliest: tuple[Mistake, ...]  # the worst first, and some for each player who has any
    # For each player, which is more than one for a seat that was handed over:
    luck_of: dict[SeatPlayer, float]  # what everybody's rolls added to her chances
    skill_of: dict[SeatPlayer, float]  # what her own decisions added, so 0 is faultless
    exact: bool

    @property
    def luck(self) -> tuple[float, ...]:
        """Each seat's luck, whoever had the seat."""
        seats = range(1, len(self.chances[0]) + 1)
        return tuple(sum(n for (at, _), n in self.luck_of.items() if at == seat) for seat in seats)


def review(record: Record) -> Review:
    first, *links = reversed(list(islice(record.rewind(), MAX_JUDGED + 1)))
    skipped, position = first.length, first.position
    chances = _sampled(first)
    before = advise(position)
    chances.append(before.chances)
    exact = before.exact and not skipped
    header, seats = record.header, range(1, record.header.players + 1)
    stints = *header.notes.stints, *map(header.stint_at, seats)
    luck = {it.player: 0.0 for it in sorted(stints, key=lambda it: it.seat) if it.seat in seats}
    skill = luck.copy()
    mistakes = []
    for link in links:
        after = advise(link.position)
        if not isinstance(link.last, Setup | None):
            seat, players = position.turn, [header.stint_at(it, link.length).player for it in seats]
            played, decided = _decision(position, link.last, before, after)
            loss = before.chances[seat - 1] - decided[seat - 1]
            if before.best is not None and played != before.best and loss > 0:
                skill[mover := players[seat - 1]] -= loss
                if loss >= MIN_LOSS:
                    mistakes.append(Mistake(link.length, *mover, played, before.best, loss))
            for player, share, expected in zip(players, after.chances, decided, strict=True):
                luck[player] += share - expected
        chances.append(after.chances)
        exact &= after.exact
        position, before = link.position, after
    mistakes.sort(key=lambda mistake: -mistake.loss)
    ranks = defaultdict[SeatPlayer, Iterator[int]](count)
    costliest = tuple(it for it in mistakes if next(ranks[it.seat, it.name]) < MAX_MISTAKES)
    return Review(tuple(chances), costliest, luck, skill, exact)


def _decision(
    position: Position, statement: Statement, before: Advice, after: Advice
) -> tuple[Decision, Chances]:
    """Return the mover's decision, and the chances after it but before any roll that it led to."""
    if not isinstance(statement, Roll | Setup):
        return statement, after.chances
    if position.phase is Phase.ROLL or before.best == Throw():
        return Throw(), before.chances
    return Throw(), _after_a_roll(position)


def _after_a_roll(position: Position) -> Chances:
    outcomes = [recent_advice(position.roll(n + 1)).chances for n in range(position.game.sides)]
    return tuple(map(fmean, zip(*outcomes, strict=True)))


def weigh(record: Record, played: Decision | None = None) -> dict[Decision, float]:
    """Give the mover's chances by rolling and by stopping, or by the best move and by `played`.

    If the move before a roll or stop was a slip, the better move is given too.
    """
    position, mover = record.position, record.position.turn - 1
    if position.phase in (Phase.ROLL, Phase.OVER) or not knows(position.game):
        return {}
    advice = recent_advice(position)
    others: dict[Decision, Chances] = {}
    if position.phase is Phase.DECIDE:
        others = {Throw(): _after_a_roll(position), Stop(): recent_advice(position.stop()).chances}
    elif isinstance(played, Move):
        others = {played: recent_advice(position.move(played)).chances}
    # An estimate that looks further ahead than the advice did must not contradict it.
    chances = {it: min(shares[mover], advice.chances[mover]) for it, shares in others.items()}
    chances[advice.best or Throw()] = advice.chances[mover]
    if record.previous and isinstance(record.last, Move):
        better = recent_advice(record.previous.position)
        if better.best and better.chances[mover] > advice.chances[mover] + MIN_LOSS:
            chances[better.best] = better.chances[mover]
    return chances


def _sampled(end: Record) -> list[Chances]:
    """Approximate the chances at each position before `end`, from evenly spaced samples."""
    stride = end.length // EARLY_SAMPLES + 1
    earlier = islice(end.rewind(), 1, None)
    samples = [advise(link.position).chances for link in earlier if link.length % stride == 0]
    return [samples[-1 - index // stride] for index in range(end.length)]
