"""Requests for computer moves, hints, odds, reviews and the league, and their results.

Other threads work them out. Each result carries its request, so one that arrives after an undo or
a new game is dropped. Every request gets a result: an empty one, if nothing can be worked out.
"""

from typing import NamedTuple

from msgspec import Struct

from firmware_host.games import Decision, Position
from firmware_host.records import Record
from firmware_host.table.settings import Player


class MoveRequest(Struct, frozen=True):
    position: Position
    player: Player


class AdviceRequest(Struct, frozen=True):
    position: Position


class ReviewRequest(Struct, frozen=True):
    record: Record


class LeagueRequest(Struct, frozen=True):
    record: Record  # that has just ended
    names: tuple[str | None, ...]


GameRequest = MoveRequest | AdviceRequest | ReviewRequest
AiRequest = GameRequest | LeagueRequest


class Odds(NamedTuple):
    best: Decision | None
    chances: tuple[float, ...]
    exact: bool
    then: Decision | None = None  # what is best after that, if the turn goes on


class Slip(NamedTuple):
    seat: int
    played: Decision
    better: Decision
    loss: float
    statement: int = 0  # its number in the record


class ReviewSummary(NamedTuple):
    """The short review of a game. `luck` is the share of the win that the die gave each seat."""

    costliest: Slip | None
    luck: tuple[float, ...]
    exact: bool


class LeagueLine(NamedTuple):
    seat: int
    wins: int
    games: int
    rating: int
    change: int  # by her newest game


class LeagueTable(NamedTuple):
    lines: tuple[LeagueLine, ...]


NO_ODDS = Odds(None, (), exact=False)
NO_REVIEW = ReviewSummary(None, (), exact=False)


class AiResult(NamedTuple):
    request: AiRequest
    value: Decision | Odds | ReviewSummary | LeagueTable
