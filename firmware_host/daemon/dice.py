"""The random number generators for the players' die, the table's draws and the computer's moves."""

import random
from itertools import islice

from msgspec import Struct

from firmware_host.games import Roll
from firmware_host.table import Match, Moment
from firmware_host.table.state import Die


class Dice(Struct, frozen=True):
    """Three separate random streams, so that demos and computers never shift players' rolls."""

    die: Die
    lot: Die
    ai_random: random.Random
    seeded: bool

    @classmethod
    def make(cls, seed: int | None = None) -> "Dice":
        """Create the streams from `seed`, or else from the operating system's randomness."""
        die, lot, ai_random = (
            random.SystemRandom() if seed is None else random.Random(f"{use} {seed}")
            # Changing these words would change every seed's dice.
            for use in ("die", "lot", "whims")
        )
        return cls(
            lambda sides: die.randint(1, sides),
            lambda sides: lot.randint(1, sides),
            ai_random,
            seeded=seed is not None,
        )

    def catch_up(self, match: Match) -> None:
        """Skip the rolls that a resumed game has used, so a seeded die does not repeat them."""
        if self.seeded and not match.plan.real_die:
            for link in islice(match.record.rewind(), match.record.length - match.inherited):
                if isinstance(link.last, Roll):
                    self.die(match.game.sides)

    def moment(self, now: float) -> Moment:
        return Moment(now, self.die, self.lot)
