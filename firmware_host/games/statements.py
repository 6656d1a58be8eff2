"""The statements that make up a game, and their errors. `str()` gives a statement's record line."""

from typing import NamedTuple

from msgspec import Struct


class Step(NamedTuple):
    """One seat's piece going forward (positive) or back (negative)."""

    seat: int
    spaces: int


class Roll(Struct, frozen=True):
    face: int

    def __str__(self) -> str:
        return f"roll {self.face}"


class Move(Struct, frozen=True):
    steps: tuple[Step, ...]

    def __str__(self) -> str:
        return "move " + " ".join(f"{seat} {spaces:+}" for seat, spaces in self.steps)


class Stop(Struct, frozen=True):
    def __str__(self) -> str:
        return "stop"


class Neutral(NamedTuple):
    """A piece that belongs to no seat: the game's word for it in a record, and its space."""

    word: str
    space: int


class Setup(Struct, frozen=True):
    """A position set by hand: each seat's space (None is out), and the neutral piece if placed."""

    spaces: tuple[int | None, ...]
    turn: int
    neutral: Neutral | None = None

    def __str__(self) -> str:
        spaces = " ".join("out" if space is None else str(space) for space in self.spaces)
        neutral = f" {self.neutral.word} {self.neutral.space}" if self.neutral else ""
        return f"setup {spaces}{neutral} turn {self.turn}"


class Throw(Struct, frozen=True):
    """The decision to roll. It is not a statement: it becomes a `Roll` once the die has landed."""

    def __str__(self) -> str:
        return "roll"


Statement = Roll | Move | Stop | Setup
Decision = Throw | Move | Stop


class RuleError(ValueError):
    """A fault in a statement. `line` is set when the statement came from a record."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


class MalformedError(RuleError):
    """The text is not a statement at all."""


class IllegalError(RuleError):
    """The statement is well formed, but the rules do not allow it in this position."""
