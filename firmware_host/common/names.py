"""Players' names: which are allowed, when two are the same, and the `Person` who has one."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from .text import as_seen, fold, shows

MAX_NAME = 40


class Person(NamedTuple):
    """Somebody whom the table knows. Games refer to her by name, in any letter case."""

    name: str
    colour: int | None = None  # as the seat that has this colour in the config
    language: str | None = None
    seen: int = 0  # highest for whoever sat down last


class Renaming(NamedTuple):
    """A change to every game that has a name in it. To rename to "" is to forget."""

    old: str
    new: str

    def of(self, names: Sequence[str]) -> tuple[str, ...]:
        """One game's names afterwards. As nobody can have two seats, the second loses its name."""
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
    return unicodedata.normalize("NFC", " ".join(as_seen(text).split()))


def flaw_in(name: str) -> NameFlaw | None:
    """Names go into game records, which must read back as they were written."""
    if not 1 <= len(name) <= MAX_NAME:
        return NameFlaw.LENGTH
    plain = unicodedata.normalize("NFKC", name)
    flaws = {
        NameFlaw.UNSHOWABLE: not all(map(shows, name)),
        NameFlaw.SEPARATOR: "," in plain or "#" in plain,
        NameFlaw.COLON: plain.startswith(":"),
        NameFlaw.NUMBER: re.fullmatch(r"[\d\s+-]+", plain),
    }
    return next((flaw for flaw in flaws if flaws[flaw]), None)


def is_stand_in(name: str) -> bool:
    """Whether it is what a record has for a seat with no name, when others have one."""
    return bool(re.fullmatch("seat [0-9]", name, re.IGNORECASE))


def for_record(names: Sequence[str]) -> tuple[str, ...]:
    """A record names every seat, or none."""
    own = ["" if is_stand_in(name) else name for name in names]
    return tuple(name or f"Seat {seat}" for seat, name in enumerate(own, 1)) if any(own) else ()


def by_seat(names: Sequence[str], seats: int) -> tuple[str, ...]:
    """A name for each of so many seats, with "" for one that has none."""
    return tuple("" if is_stand_in(name) else name for name in (*names, *[""] * seats)[:seats])
