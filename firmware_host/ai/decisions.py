"""Advice and the computer's decisions, for whichever game a position belongs to.

A game's `ai` package holds these modules, each of which loads when it is first used:

- `casual`, with `decide(position, rng)`: the easy player.
- `expert`, with `decide(position)`: the hard player; and `advise(position)`: hints and odds.
- `rebuild`, with `tables(effort)`, if the package ships tables in its folder `TABLES`.

`decide` is asked only where there is a choice, and `advise` only while the game is on.
"""

import random
from collections.abc import Iterable
from enum import IntEnum
from typing import cast

from msgspec import Struct

from firmware_host.games import Decision, Game, IllegalError, Phase, Position, Throw

# Each seat's share of the win, seat 1 first. A draw is split evenly.
Chances = tuple[float, ...]


class Level(IntEnum):
    """How well a computer plays."""

    EASY = 1
    MEDIUM = 2
    HARD = 3

    def __str__(self) -> str:
        return self.name.lower()


# How many of a level's decisions are the expert's. The rest are the casual player's.
EXPERT_SHARE = {Level.EASY: 0.0, Level.MEDIUM: 0.6, Level.HARD: 1.0}


class Advice(Struct, frozen=True):
    """The best decision in one position, and everybody's chances."""

    best: Decision | None  # None once the game is over
    chances: Chances
    exact: bool


def knows(game: Game) -> bool:
    """Whether the game has a computer player, which `advise` and `choose` need."""
    return game.has_part("ai")


def advise(position: Position) -> Advice:
    if position.phase is Phase.OVER:
        return Advice(None, result(position), exact=True)
    return cast(Advice, position.game.part("ai.expert").advise(position))


def choose(position: Position, level: int, rng: random.Random) -> Decision:
    """Choose a computer's decision at a `Level`. `rng` only varies its play, and rolls no die."""
    expert_share = EXPERT_SHARE[Level(level)]
    if position.phase is Phase.OVER:
        raise IllegalError("the game is over")
    if position.phase is Phase.ROLL:
        return Throw()
    if rng.random() < expert_share:
        return cast(Decision, position.game.part("ai.expert").decide(position))
    return cast(Decision, position.game.part("ai.casual").decide(position, rng))


def result(position: Position) -> Chances:
    """Return each seat's share of the win in a finished game."""
    seats = range(1, len(position.pieces) + 1)
    return tuple((seat in position.winners) / len(position.winners) for seat in seats)


def order_of_play(position: Position) -> list[int]:
    """Return the seats that are still in the game, starting with the mover."""
    seats = [seat for seat, piece in enumerate(position.pieces, 1) if piece is not None]
    mover = seats.index(position.turn)
    return seats[mover:] + seats[:mover]


def by_seat(position: Position, shares: Iterable[float]) -> Chances:
    """Reorder shares from the order of play to seat order, and scale them to add up to 1."""
    share_of = dict(zip(order_of_play(position), map(float, shares), strict=True))
    total = sum(share_of.values())
    return tuple(share_of.get(seat, 0) / total for seat in range(1, len(position.pieces) + 1))
