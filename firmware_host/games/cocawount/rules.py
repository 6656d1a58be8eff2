"""Cocawount: a push-your-luck race along a spiral. C1 to C6: see docs/players/rules.md."""

from collections.abc import Sequence
from typing import NamedTuple

from firmware_host.games.interface import (
    Game,
    Phase,
    Position,
    check_face,
    check_seat,
    check_setup,
    out_of_order,
)
from firmware_host.games.statements import IllegalError, Move, Setup, Step

SIDES = 6
BUST = 1
FINISH = 100
SLICES = 20
SHORT_GAME_LEAD = 60
STARTING_SPACES = {
    2: (0, 10),
    3: (0, 6, 13),
    4: (0, 5, 10, 15),
    5: (0, 4, 8, 12, 16),
    6: (0, 3, 7, 10, 13, 17),
    7: (0, 3, 6, 9, 11, 14, 17),
}
# For a full and a short game, as found by tests/benchmarks/fair_starts.py.
FAIR_SPACES = {
    2: ((0, 4), (60, 64)),
    3: ((0, 3, 6), (60, 64, 68)),
    4: ((0, 2, 4, 7), (60, 64, 68, 74)),
    5: ((0, 2, 4, 6, 8), (60, 64, 68, 74, 81)),
    6: ((0, 2, 4, 5, 7, 9), (60, 64, 68, 74, 81, 92)),
    7: ((0, 2, 3, 5, 6, 7, 9), (55, 58, 61, 65, 70, 76, 84)),
}
# Close enough together for freeing, and spaced so that each seat wins about as often.
QUICK_SPACES = {
    2: (68, 73),
    3: (76, 78, 80),
    4: (80, 82, 84, 86),
    5: (82, 84, 85, 87, 88),
    6: (84, 85, 87, 88, 89, 90),
    7: (84, 85, 86, 87, 88, 89, 90),
}


class Cocawount(NamedTuple):
    """A position. Tokens mark the progress that is safe, and chips the progress at risk."""

    phase: Phase
    turn: int
    tokens: tuple[int, ...]
    chips: tuple[int, ...]
    freed: tuple[int, ...] = ()  # the rivals whose chips the mover may move too
    die: int = 0

    @property
    def game(self) -> Game:
        return COCAWOUNT

    @property
    def winners(self) -> tuple[int, ...]:
        return (self.turn,) if self.phase is Phase.OVER else ()

    @property
    def pieces(self) -> tuple[int, ...]:
        return self.tokens

    def roll(self, face: int) -> "Cocawount":
        if self.phase not in (Phase.ROLL, Phase.DECIDE):
            raise out_of_order(self)
        check_face(face, SIDES)
        if face == BUST:
            return self._next_turn(self.tokens)  # every chip returns to its token
        return self._replace(phase=Phase.MOVE, die=face)

    def legal_moves(self) -> Sequence[Move]:
        if self.phase is not Phase.MOVE:
            return ()
        return tuple(
            chip_move(seat, spaces)
            for seat in (self.turn, *self.freed)
            for spaces in (self.die, -self.die)
            if not self._why_illegal(seat, spaces)
        )

    def move(self, move: Move) -> "Cocawount":
        if self.phase is not Phase.MOVE:
            raise out_of_order(self)
        if len(move.steps) != 1:  # C2
            raise IllegalError("the whole roll goes to one chip")
        seat, spaces = move.steps[0]
        check_seat(seat, len(self.chips))
        if objection := self._why_illegal(seat, spaces):
            raise IllegalError(objection)
        landing = min(self.chips[seat - 1] + spaces, FINISH)
        chips = (*self.chips[: seat - 1], landing, *self.chips[seat:])
        if landing == FINISH:  # C4
            return Cocawount(Phase.OVER, self.turn, tokens=chips, chips=chips)
        return Cocawount(Phase.DECIDE, self.turn, self.tokens, chips, self._freed_after(landing))

    def _why_illegal(self, seat: int, spaces: int) -> str | None:
        """Return why this seat's chip may not move by `spaces`, or None if it may."""
        chip = self.chips[seat - 1]
        if seat != self.turn and seat not in self.freed:
            return f"seat {seat}'s chip has not been freed"
        if abs(spaces) != self.die:  # C2
            return f"the roll is {self.die}, so a chip moves {self.die}, not {abs(spaces)}"
        if chip + spaces < 0:  # C3
            return f"seat {seat}'s chip is on {chip} and cannot go below 0"
        if chip + spaces >= FINISH and seat != self.turn:  # C5
            return f"seat {seat}'s chip is a rival's and may not reach {FINISH}"
        return None

    def _freed_after(self, landing: int) -> tuple[int, ...]:
        """Return the freed seats: a landing frees every rival in its slice for the turn (C6)."""
        in_slice = {
            seat for seat, chip in enumerate(self.chips, 1) if chip % SLICES == landing % SLICES
        }
        return tuple(sorted({*self.freed, *in_slice} - {self.turn}))

    def stop(self) -> "Cocawount":
        if self.phase is not Phase.DECIDE:
            raise out_of_order(self)
        return self._next_turn(self.chips)  # every token moves to its chip

    def _next_turn(self, spaces: tuple[int, ...]) -> "Cocawount":
        return Cocawount(Phase.ROLL, self.turn % len(spaces) + 1, tokens=spaces, chips=spaces)

    def setup(self, setup: Setup) -> "Cocawount":
        check_setup(self, setup)
        tokens = []
        for seat, token in enumerate(setup.spaces, 1):
            if token is None:
                raise IllegalError("nobody is ever out in Cocawount")
            if not 0 <= token < FINISH:
                raise IllegalError(f"seat {seat}'s token goes on 0 to {FINISH - 1}, not {token}")
            tokens.append(token)
        return Cocawount(Phase.ROLL, setup.turn, tuple(tokens), tuple(tokens))

    def as_setup(self) -> Setup:
        return Setup(self.tokens, self.turn)

    def shortened(self) -> Setup:
        return Setup(tuple(token + SHORT_GAME_LEAD for token in self.tokens), self.turn)

    def board(self) -> dict[str, object]:
        return {"tokens": list(self.tokens), "chips": list(self.chips), "freed": list(self.freed)}


def slice_of(space: int) -> range:
    """Return all the spaces of a space's slice (C1)."""
    return range(space % SLICES, FINISH + 1, SLICES)


def chip_move(seat: int, spaces: int) -> Move:
    return Move((Step(seat, spaces),))


def _by_seat(in_order_of_play: tuple[int, ...], first: int) -> tuple[int, ...]:
    players = len(in_order_of_play)
    return tuple(in_order_of_play[(seat - first) % players] for seat in range(1, players + 1))


def _opening(players: int, first: int) -> Cocawount:
    tokens = _by_seat(STARTING_SPACES[players], first)
    return Cocawount(Phase.ROLL, first, tokens, tokens)


def _quick_start(opening: Position) -> Setup:
    return Setup(_by_seat(QUICK_SPACES[len(opening.pieces)], opening.turn), opening.turn)


def _fair_start(opening: Position, short: bool) -> Setup:
    return Setup(_by_seat(FAIR_SPACES[len(opening.pieces)][short], opening.turn), opening.turn)


COCAWOUNT = Game(
    "cocawount",
    SIDES,
    range(FINISH + 1),
    _opening,
    __package__,
    bust=BUST,
    quick_start=_quick_start,
    fair_start=_fair_start,
)
