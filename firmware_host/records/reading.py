"""Read a record's file, checking it line by line against the rules."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from typing import BinaryIO

from firmware_host.common.text import clean_text, decode, fold, is_printable, lines_of
from firmware_host.games import GAMES, MalformedError, RuleError, Statement
from firmware_host.games.interface import check_players, check_seat

from .parsing import (
    MAX_LINE_LENGTH,
    parse_number,
    parse_seat,
    parse_statement,
    quote,
    split_keyword,
)
from .record import Header, Notes, Record

MAX_RECORD_BYTES = 5_000_000
_LONGEST_READ = 10 * MAX_LINE_LENGTH  # a line is cut here; only a comment may be longer

_GAME_LINE = f"game {next(iter(GAMES))}"  # an example, for error messages
_KEYWORDS = ("game", "players", "names", "first")
_HEADING = re.compile(rf"\s*({'|'.join(_KEYWORDS)})(?![^\W\d_])", re.IGNORECASE)
# The # of "Bo#2", "C#" or "Player #2", where it runs up to the end of a name.
_HASH_IN_NAME = re.compile(r"(?:(?<=\S)#[^\s,;#]*|#[0-9]+)(?=\s*(?:[,;]|$)|\s+#)|(?<=\S)#[0-9]")

Line = tuple[int, str]  # its number, and its text


def read_text(file: BinaryIO) -> str:
    """Read and decode a record's file. It never reads more than the size limit."""
    data = file.read(MAX_RECORD_BYTES + 1)
    if len(data) > MAX_RECORD_BYTES:
        raise MalformedError("the file is over 5 MB, too large to be a game record")
    return decode(data)


def read_record(text: str) -> Record:
    """Parse a record and replay it by the rules. A fault raises `RuleError`, with its line."""
    lines = _numbered_lines(text)
    heading: list[Line] = []
    first_play: list[Line] = []
    notes = Notes()
    for number, line in lines:
        if _HEADING.match(line) and len(heading) <= len(_KEYWORDS):
            heading.append((number, line))
        elif _tidy(line):
            first_play.append((number, line))
            break
        else:
            notes = notes.with_line(line)
    if not heading and not first_play:
        raise MalformedError(f'the record is empty: it starts with a line like "{_GAME_LINE}"', 1)
    header = _read_header(heading, (first_play or heading)[-1], notes)

    @lru_cache(maxsize=256)  # a long game repeats a few lines
    def parse(line: str) -> Statement | None:
        if late := _HEADING.match(line):
            raise MalformedError(f'"{fold(late[1])}" belongs at the top, before play begins')
        line = _tidy(line, header.names)
        return parse_statement(line, header.names) if line else None

    def statements() -> Iterator[Statement]:
        nonlocal number
        for number, line in chain(first_play, lines):  # noqa: B007
            if statement := parse(line):
                yield statement

    try:
        return Record.begin(header).play_all(statements())
    except RuleError as error:
        error.line = error.line or number
        raise


def _numbered_lines(text: str) -> Iterator[Line]:
    for number, line in enumerate(lines_of(text, _LONGEST_READ), 1):
        if len(line) == _LONGEST_READ and "#" not in line:
            raise MalformedError(f"the line is over {MAX_LINE_LENGTH} characters long", number)
        if line:
            yield number, clean_text(line)


def _tidy(line: str, names: Sequence[str] = ()) -> str:
    """Strip a line's comment and normalise its spaces. A # in one of `names` starts no comment."""
    line = _spaced(line)
    if "#" not in line:
        return line
    hashed = sorted((name for name in names if "#" in name), key=len, reverse=True)
    marks = re.finditer("|".join([*map(re.escape, hashed), "#"]), line, re.IGNORECASE)
    return line[: next((mark.start() for mark in marks if mark[0] == "#"), None)].strip()


def _spaced(line: str) -> str:
    return unicodedata.normalize("NFC", " ".join(line.split()))


def _tidy_names(line: str, players: int) -> str:
    """Like `_tidy`, for the line of names: a # is kept where it is clearly part of a name."""
    line = _spaced(line)
    has_list = "," in line or ";" in line
    for mark in re.finditer("#", line):
        before, alone = line[: mark.start()], line[mark.start() - 1 : mark.end() + 1].strip() == "#"
        enough = len(_split_names(split_keyword(before)[1])) >= players
        if alone or not (_HASH_IN_NAME.match(line, mark.start()) or (has_list and not enough)):
            return before.strip()
    return line


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    """Add a line number to any `RuleError` that the block raises."""
    try:
        yield
    except RuleError as error:
        error.line = number
        raise


def _read_header(heading: list[Line], end: Line, notes: Notes) -> Header:
    """Parse the header's lines. If a required one is missing, the error points at `end`."""
    given: dict[str, Line] = {}
    typed = dict(heading)
    for number, line in heading:
        with _at_line(number):
            keyword, value = split_keyword(_tidy(line))
            if keyword in given:
                raise MalformedError(f'"{keyword}" was already given on line {given[keyword][0]}')
            given[keyword] = (number, value)

    def required(keyword: str, example: str, blamed: Line) -> Line:
        if keyword not in given:
            found = "the record ends" if end in heading else f"found {quote(_tidy(blamed[1]))}"
            if not heading:  # it may be a password's file, so nothing of it is quoted
                found = "the file begins otherwise"
            raise MalformedError(f'expected a line like "{example}", but {found}', blamed[0])
        return given[keyword]

    number, value = required("game", _GAME_LINE, [*heading, end][0])
    if fold(value) not in GAMES:
        raise MalformedError(f"{quote(value)} is not a game: try {' or '.join(GAMES)}", number)
    game = GAMES[fold(value)]

    number, value = required("players", "players 3", end)
    with _at_line(number):
        players = parse_number(value, "players 3")
        check_players(players)

    names: tuple[str, ...] = ()
    if "names" in given:
        number, _ = given["names"]
        with _at_line(number):
            names = _parse_names(split_keyword(_tidy_names(typed[number], players))[1], players)

    first = 1
    if "first" in given:
        number, _ = given["first"]
        with _at_line(number):
            first = parse_seat(split_keyword(_tidy(typed[number], names))[1], names)
            check_seat(first, players)
    return Header(game, players, names, first, notes)


def _parse_names(text: str, players: int) -> tuple[str, ...]:
    if not all(map(is_printable, text)):
        raise MalformedError("a name holds a character that cannot be shown")
    names = _split_names(text)
    if len(names) != players:
        raise MalformedError(f"expected {players} names with commas between, not {len(names)}")
    return names


def _split_names(text: str) -> tuple[str, ...]:
    separator = next((mark for mark in ",;" if mark in text), None)
    return tuple(name.strip() for name in text.split(separator) if name.strip())
