"""`ConfigError`, and the wording of faults: quoted values, lists and "did you mean"."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from firmware_host.common.errors import CommandError

MAX_FAULTS = 30
HIDDEN = "(hidden)"


class Fault(NamedTuple):
    line: int  # 0 if it is on no line
    key: str  # empty if it has no key
    message: str  # the cause, then the fix


class ConfigError(CommandError):
    """A file that cannot be used. The message has a line for each fault: `FILE:7: key: cause`."""

    def __init__(self, path: Path, faults: Sequence[Fault]) -> None:
        self.path = path
        self.faults = sorted(faults, key=lambda fault: fault.line)[:MAX_FAULTS]
        lines = [
            ": ".join(filter(None, (f"{path}:{line}" if line else str(path), key, message)))
            for line, key, message in self.faults
        ]
        if len(faults) > MAX_FAULTS:
            lines.insert(0, f"{path} has many faults; here are the first {MAX_FAULTS}")
        elif len(faults) > 1:
            lines.insert(0, f"{path} has {len(faults)} faults")
        super().__init__("\n".join(lines))


def shown(value: object) -> str:
    """Format a value for an error message: truncated, escaped, and with any login hidden."""
    match value:
        case str():
            text = re.sub(r"(?s)^.*@|(?<=[?=]).+", HIDDEN, value)
            text = re.sub(r"(?s)(?<=^.{60}).+", "...", text)
            return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text) + '"'
        case list():
            return "a list"
        case dict():
            return "a table"
    return str(value).lower()[:60]


class PathOrSecret(str):
    """A secret file's name given without a folder, which could be the secret typed by mistake."""


def shown_file(path: str) -> str:
    """Return a path for display, or "(hidden)" if it could be a mistyped secret."""
    return HIDDEN if isinstance(path, PathOrSecret) and not os.path.lexists(path) else path


def either(words: Iterable[object], joint: str = "or") -> str:
    *others, last = map(str, words)
    return f"{', '.join(others)} {joint} {last}" if others else last


def bare(word: str) -> str:
    """Normalise a word for comparison, ignoring case, spaces, dashes and color/colour."""
    plain = unicodedata.normalize("NFKC", word).casefold()
    return re.sub(r"[\s_\u2010-\u2015-]", "", plain).replace("color", "colour")


def same(word: str, known: Iterable[str]) -> str | None:
    """Return the known word that equals `word` once both are normalised, if any."""
    wanted = bare(word)
    return next((each for each in known if bare(each) == wanted), None)


def nearest(word: str, known: Iterable[str]) -> str | None:
    """Return the known word that `word` misspells or abbreviates, if there is exactly one."""
    return only([each for each in known if _misspells(words_of(word[:60]), words_of(each))])


def only(candidates: Sequence[str]) -> str | None:
    return candidates[0] if len(candidates) == 1 else None


def words_of(name: str) -> list[str]:
    return [bare(word) for word in re.findall(r"[^\W_]+", name)]


def _misspells(typed: list[str], known: list[str]) -> bool:
    from difflib import SequenceMatcher

    if typed and set(typed) <= set(known):  # "waveshare" for "waveshare-hat"
        return True
    # Compare only the words that differ, or cs_pin would look like a typo for dc_pin.
    ours = "".join(word for word in typed if word not in known)
    theirs = "".join(word for word in known if word not in typed)
    if sorted(ours) == sorted(theirs):
        return len(ours) != 2  # "se" is not "es"
    if re.sub(r"\D", "", ours) != re.sub(r"\D", "", theirs):  # another number is another chip
        return False
    if len(ours) >= 3 and theirs.startswith(ours):
        return True
    if len(theirs) >= 5:
        another_word = theirs[1:] == ours  # reset and preset
        return SequenceMatcher(None, ours, theirs).ratio() >= 0.8 and not another_word
    # An extra letter turns a short word into another (grb, grbw), unless it is a plural or doubled.
    return bool(re.search("[aeiou]", theirs)) and ours in (theirs + "s", theirs + theirs[-1])


def choose(word: str, choices: Iterable[str]) -> str:
    """Return the choice that `word` spells, or raise a `ValueError` that lists the choices."""
    choices = list(choices)
    if found := same(word, choices):
        return found
    listed = either(map(shown, choices))
    guess = nearest(word, choices)
    fix = f'did you mean "{guess}"? Use' if guess else "use"
    raise ValueError(f"{shown(word)} is not a choice; {fix} {listed}")
