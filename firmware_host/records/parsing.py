"""Parse one line of a record, as people type it, into a statement."""

import re
from collections.abc import Sequence
from functools import lru_cache

from firmware_host.common.same_name import name_key
from firmware_host.common.text import fold
from firmware_host.games import (
    GAMES,
    MalformedError,
    Move,
    Neutral,
    Roll,
    Setup,
    Statement,
    Step,
    Stop,
)

MAX_LINE_LENGTH = 1000

_KEYWORD = re.compile(r"([^\W\d_]*) ?:? ?(.*)")
_NUMBER = "[0-9]{1,9}"
# Each game's word for its neutral piece, by its singular, as people write either form.
_NEUTRALS = {
    game.neutral.removesuffix("s"): game.neutral for game in GAMES.values() if game.neutral
}
_SETUP = re.compile(
    rf"(?P<spaces>.*?)(?:[ ,;]+(?P<word>{'|'.join(_NEUTRALS)})s?[ :]*(?P<at>{_NUMBER}))?"
    r"[ ,;]+turn[ :]+(?P<turn>.+)"
)


def quote(text: str) -> str:
    """Quote a user's text for an error message, shortened and without control characters."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:40])
    return f'"{shown}..."' if len(text) > 40 else f'"{shown}"'


def split_keyword(line: str) -> tuple[str, str]:
    if len(line) > MAX_LINE_LENGTH:
        raise MalformedError(f"the line is over {MAX_LINE_LENGTH} characters long")
    match = _KEYWORD.fullmatch(line)
    assert match, "every tidy line matches"
    return fold(match[1]), match[2]


def parse_number(text: str, example: str) -> int:
    if not re.fullmatch(_NUMBER, fold(text)):
        found = f", not {quote(text)}" if text else ""
        raise MalformedError(f'expected one whole number as in "{example}"{found}')
    return int(fold(text))


def parse_seat(text: str, names: Sequence[str]) -> int:
    word = fold(text)
    if re.fullmatch(_NUMBER, word):
        return int(word)
    seats = [seat for seat, name in enumerate(names, 1) if fold(name) == word]
    seats = seats or [seat for seat, it in enumerate(names, 1) if name_key(it) == name_key(text)]
    if len(seats) > 1:
        raise MalformedError(f"more than one player is called {quote(text)}: use the seat number")
    if not seats:
        raise MalformedError(f"{quote(text)} is neither a seat number nor a player's name")
    return seats[0]


def parse_statement(line: str, names: Sequence[str] = ()) -> Statement:
    keyword, rest = split_keyword(line)
    match keyword:
        case "roll":
            return Roll(parse_number(rest, "roll 4"))
        case "move":
            return _parse_move(fold(rest), names)
        case "setup":
            return _parse_setup(fold(rest), names)
        case "stop" if not rest:
            return Stop()
        case "stop":
            raise MalformedError(f"stop stands alone, but {quote(rest)} follows it")
    raise MalformedError(f"{quote(line)} is not a statement: expected roll, move, stop or setup")


@lru_cache(maxsize=256)  # a long game repeats a few lines
def parse_written(line: str) -> Statement:
    """Parse a line that Tableside itself wrote, which has seat numbers and no names."""
    return parse_statement(line)


def _parse_move(text: str, names: Sequence[str]) -> Move:
    # Names may hold spaces, digits and hyphens, so the known ones are tried first, longest first.
    known = [re.escape(name) for name in sorted(map(fold, names), key=len, reverse=True)]
    seat = "|".join([*known, "[^ ,;:+-]+"])
    pattern = re.compile(rf"({seat}):?(?: ?([+-]) ?| )({_NUMBER})(?:[ ,;]+|$)")
    steps: list[Step] = []
    at = 0
    while at < len(text) or not steps:
        match = pattern.match(text, at)
        if not match:
            found = f", not {quote(text[at:])}" if text else ""
            raise MalformedError(f'expected a seat and its steps as in "move 1 +4"{found}')
        steps.append(Step(parse_seat(match[1], names), int((match[2] or "") + match[3])))
        at = match.end()
    return Move(tuple(sorted(steps)))


def _parse_setup(text: str, names: Sequence[str]) -> Setup:
    example = "setup 37 52 turn 2"
    match = _SETUP.fullmatch(text)
    if not match:
        raise MalformedError(f'expected the spaces and then whose turn it is, as in "{example}"')
    spaces = tuple(
        None if word == "out" else parse_number(word, example)
        for word in re.findall("[^ ,;]+", match["spaces"])
    )
    neutral = Neutral(_NEUTRALS[match["word"]], int(match["at"])) if match["word"] else None
    return Setup(spaces, parse_seat(match["turn"], names), neutral)
