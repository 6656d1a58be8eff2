"""Players' names: which are allowed, when two are the same, and the `Person` who has one."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from .text import clean_text, fold, is_printable

MAX_NAME = 40


class Person(NamedTuple):
    """A player whom the table remembers. Games refer to her by name, in any letter case."""

    name: str
    colour: int | None = None  # the number of the seat that has this colour in the config
    language: str | None = None
    seen: int = 0  # highest for whoever sat down last


class Renaming(NamedTuple):
    """A change of one name in every stored game. An empty `new` forgets the person."""

    old: str
    new: str

    def of_one(self, name: str) -> str:
        return self.new if name and fold(name) == fold(self.old) else name

    def of(self, names: Sequence[str]) -> tuple[str, ...]:
        """Apply this to one game's names. If `new` has a seat already, `old`'s becomes unnamed."""
        old, new = fold(self.old), fold(self.new)
        if old not in map(fold, names):
            return tuple(names)
        seated = new != old and new in map(fold, names)
        return for_record([("" if seated else self.new) if fold(n) == old else n for n in names])


class NameFlaw(Enum):
    LENGTH = auto()
    UNSHOWABLE = auto()
    SEPARATOR = auto()
    COLON = auto()
    NUMBER = auto()


def tidy_name(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(clean_text(text).split()))


def flaw_in(name: str) -> NameFlaw | None:
    """Return why a name is not allowed, or None. A name must read back from a game's record."""
    if not 1 <= len(name) <= MAX_NAME:
        return NameFlaw.LENGTH
    plain = unicodedata.normalize("NFKC", name)
    flaws = {
        NameFlaw.UNSHOWABLE: not all(map(is_printable, name)),
        NameFlaw.SEPARATOR: "," in plain or "#" in plain,
        NameFlaw.COLON: plain.startswith(":"),
        NameFlaw.NUMBER: re.fullmatch(r"[\d\s+-]+", plain),
    }
    return next((flaw for flaw in flaws if flaws[flaw]), None)


def is_stand_in(name: str) -> bool:
    """Whether a name is a placeholder such as "Seat 2", which a record gives an unnamed seat."""
    return bool(re.fullmatch("seat [0-9]", name, re.IGNORECASE))


def for_record(names: Sequence[str]) -> tuple[str, ...]:
    """Fill empty names with placeholders, or return () if all are empty, as a record needs."""
    own = ["" if is_stand_in(name) else name for name in names]
    return tuple(name or f"Seat {seat}" for seat, name in enumerate(own, 1)) if any(own) else ()


def by_seat(names: Sequence[str], seats: int) -> tuple[str, ...]:
    """Return exactly `seats` names, with "" for a seat that has none or only a placeholder."""
    return tuple("" if is_stand_in(name) else name for name in (*names, *[""] * seats)[:seats])
