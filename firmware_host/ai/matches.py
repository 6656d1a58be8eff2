"""Play a series of games between computer players, and count the wins."""

import math
import random
from collections.abc import Callable, Sequence
from operator import add
from statistics import NormalDist

from msgspec import Struct

from firmware_host.games import Decision, Game, Phase, Position, Roll, Throw, first_setup
from firmware_host.records import Header, Record

from .decisions import Level, choose, result

CONFIDENCE = 0.95

Player = Callable[[Position, random.Random], Decision]


def computer(level: Level) -> Player:
    return lambda position, rng: choose(position, level, rng)


class Series(Struct, frozen=True):
    """A series of simulated games. The seed and a game's number decide it, in any process."""

    game: Game
    players: Sequence[Player]
    seed: int
    short: bool = False
    quick: bool = False  # a kiosk's quick start, for a short game

    def seating(self, number: int) -> list[int]:
        """Return which player sits in each seat. All move on by one seat from game to game.

        It matters whom one follows, so the order is shuffled after each full rotation.
        """
        seats = len(self.players)
        lap, moved = divmod(number, seats)
        order = random.Random(f"{self.seed} {lap} order").sample(range(seats), seats)
        return [order[seat - moved] for seat in range(seats)]

    def record(self, number: int) -> Record:
        # The die has a generator to itself, which no player is ever handed. The words are part of
        # the seeds: other words would change the match that a released seed gives.
        die, rng = (random.Random(f"{self.seed} {number} {use}") for use in ("die", "whims"))
        seated = [self.players[player] for player in self.seating(number)]
        record = Record.begin(Header(self.game, len(seated)))
        if setup := first_setup(record.position, self.short, self.quick, fair=False):
            record = record.play(setup)
        while record.position.phase is not Phase.OVER:
            decision = seated[record.position.turn - 1](record.position, rng)
            if isinstance(decision, Throw):
                record = record.play(Roll(die.randint(1, self.game.sides)))
            else:
                record = record.play(decision)
        return record

    def outcome(self, number: int) -> "Tally":
        """Play one game, and return its tally."""
        shares, seating = result(self.record(number).position), self.seating(number)
        return Tally(1, tuple(shares[seating.index(n)] for n in range(len(seating))), shares)


class Estimate(Struct, frozen=True):
    """A share of the wins, with its confidence interval."""

    share: float
    low: float
    high: float


def estimate(wins: float, games: int) -> Estimate:
    """Compute Wilson's score interval, which suits few games. With draws, it is conservative."""
    share = wins / games
    doubt = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2 / games
    centre = (share + doubt / 2) / (1 + doubt)
    reach = math.sqrt(doubt * (share * (1 - share) + doubt / 4)) / (1 + doubt)
    return Estimate(share, max(0.0, centre - reach), min(1.0, centre + reach))


class Tally(Struct, frozen=True):
    """The wins so far, a draw split evenly. Immutable, so Ctrl-C cannot leave it half updated."""

    games: int
    player_wins: tuple[float, ...]
    seat_wins: tuple[float, ...]  # seat 1 opens

    @classmethod
    def empty(cls, players: int) -> "Tally":
        return cls(0, (0,) * players, (0,) * players)

    def including(self, other: "Tally") -> "Tally":
        return Tally(
            self.games + other.games,
            tuple(map(add, self.player_wins, other.player_wins)),
            tuple(map(add, self.seat_wins, other.seat_wins)),
        )

    def by_player(self) -> list[Estimate]:
        return [estimate(wins, self.games) for wins in self.player_wins]

    def by_seat(self) -> list[Estimate]:
        return [estimate(wins, self.games) for wins in self.seat_wins]
