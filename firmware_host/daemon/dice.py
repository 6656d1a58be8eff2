"""The random number generators: the players' die, the table's lots and the computer's choices."""

import random
from itertools import islice

from msgspec import Struct

from firmware_host.games import Roll
from firmware_host.table import Match, Moment
from firmware_host.table.state import Die


class Dice(Struct, frozen=True):
    """Three separate streams, so that no demo or computer's choice shifts the players' rolls."""

    die: Die
    lot: Die
    ai_random: random.Random
    seeded: bool

    @classmethod
    def make(cls, seed: int | None = None) -> "Dice":
        """From the operating system's randomness, unless there is a seed."""
        die, lot, ai_random = (
            random.SystemRandom() if seed is None else random.Random(f"{use} {seed}")
            for use in ("die", "lot", "whims")  # these words decide the dice that a seed gives
        )
        return cls(
            lambda sides: die.randint(1, sides),
            lambda sides: lot.randint(1, sides),
            ai_random,
            seeded=seed is not None,
        )

    def catch_up(self, match: Match) -> None:
        """Pass over a resumed game's rolls, or a seeded die would start again at each restart."""
        if self.seeded and not match.plan.real_die:
            for link in islice(match.record.rewind(), match.record.length - match.inherited):
                if isinstance(link.last, Roll):
                    self.die(match.game.sides)

    def moment(self, now: float) -> Moment:
        return Moment(now, self.die, self.lot)
