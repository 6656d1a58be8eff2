"""Pig: roll for as long as you dare, and bank the sum. A 1 loses it. The first to 100 wins."""

from typing import NamedTuple

from firmware_host.games import Game, IllegalError, Phase, Setup
from firmware_host.games.interface import check_face, check_setup, out_of_order

SIDES, BUST, GOAL = 6, 1, 100


class Pig(NamedTuple):
    phase: Phase
    turn: int
    pieces: tuple[int, ...]  # the banked scores
    pot: int = 0
    die: int = 0  # no roll ever waits to be used

    @property
    def game(self):
        return PIG

    @property
    def winners(self):
        return (self.turn,) if self.phase is Phase.OVER else ()

    def roll(self, face):
        if self.phase is Phase.OVER:
            raise out_of_order(self)
        check_face(face, SIDES)
        if face == BUST:
            return Pig(Phase.ROLL, self.turn % len(self.pieces) + 1, self.pieces)
        after = self._replace(phase=Phase.DECIDE, pot=self.pot + face)
        return after if max(after.if_banked) < GOAL else Pig(Phase.OVER, self.turn, after.if_banked)

    def stop(self):
        if self.phase is not Phase.DECIDE:
            raise out_of_order(self)
        return Pig(Phase.ROLL, self.turn % len(self.pieces) + 1, self.if_banked)

    @property
    def if_banked(self):
        """The scores, if the mover stopped now."""
        scores = enumerate(self.pieces, 1)
        return tuple(min(score + self.pot * (seat == self.turn), GOAL) for seat, score in scores)

    def legal_moves(self):
        return ()

    def move(self, move):
        raise out_of_order(self)

    def setup(self, setup):
        check_setup(self, setup)
        if not all(score in range(GOAL) for score in setup.spaces):
            raise IllegalError(f"a setup has only scores, from 0 to {GOAL - 1}")
        return Pig(Phase.ROLL, setup.turn, setup.spaces)

    def as_setup(self):
        return Setup(self.pieces, self.turn)

    def shortened(self):
        return Setup((70,) * len(self.pieces), self.turn)

    def board(self):
        return {"scores": list(self.pieces), "pot": self.pot}


def opening(players, first):
    return Pig(Phase.ROLL, first, (0,) * players)


PIG = Game("pig", SIDES, range(GOAL + 1), opening, __package__, bust=BUST)
