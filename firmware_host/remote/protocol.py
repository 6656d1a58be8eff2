"""The control protocol's commands, parsed from one line."""

from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto

from firmware_host.games import PLAYERS, RuleError, Setup, Throw
from firmware_host.records.parsing import parse_statement
from firmware_host.table import (
    SIX_BUTTONS,
    Decide,
    Event,
    NameSeats,
    New,
    Pause,
    Press,
    Reset,
    Resume,
    Sleep,
    Wake,
)

from .line_reader import MAX_LINE


class Query(Enum):
    STATE = auto()
    RECORD = auto()
    WATCH = auto()
    WATCH_CUES = auto()


class ProtocolError(Exception):
    """A line that is no command. The message never repeats it, as it may be any bytes at all."""


_BARE: dict[str, Event | Query] = {
    **{query.name.replace("_", " "): query for query in Query},
    "PAUSE": Pause(),
    "RESET": Reset(),
    "SLEEP": Sleep(),
    "WAKE": Wake(),
}
_UNKNOWN, _OFFER = "unknown command", "there are PRESS,"
_BUTTONS = {button.name: button for button in SIX_BUTTONS}
_PLAYERS = {str(players): players for players in PLAYERS}


def is_echo(line: bytes) -> bool:
    """Whether it is a table's own line. Two-wire RS-485 sends each one back, as terminals can.

    An echo that was damaged past knowing gets the one error that is known by either half.
    """
    text = line.decode("ascii", "replace")
    return text.startswith(("OK", "ERR", "EVENT", "CUE")) or _UNKNOWN in text or _OFFER in text


def parse(line: bytes, games: Sequence[str], names: Sequence[str] = ()) -> Event | Query:
    if len(line) > MAX_LINE:
        raise ProtocolError(f"the line is longer than {MAX_LINE} bytes")
    match [word.decode("ascii", "replace") for word in line.upper().split()]:
        case ["PRESS" | "HOLD" as verb, button] if button in _BUTTONS:
            return Press(_BUTTONS[button], held=verb == "HOLD")
        case ["PRESS" | "HOLD" as verb, *_]:
            raise ProtocolError(f"{verb} takes one of {', '.join(_BUTTONS)}")
        case ["NEW", game, players] if game.lower() in games and players in _PLAYERS:
            return New(game.lower(), _PLAYERS[players])
        case ["NEW", *_]:
            seats = f"{PLAYERS[0]} to {PLAYERS[-1]} players"
            raise ProtocolError(f"NEW takes {' or '.join(games)}, then {seats}")
        case ["PLAY", *_]:
            return _decision(line.decode(errors="replace").split()[1:], names)
        case ["NAMES", *_]:
            return _names(line.strip()[len("NAMES") :])
        case ["RESUME", number] if number.isdecimal():
            return Resume(int(number))
        case ["RESUME", *_]:
            raise ProtocolError("RESUME takes the number that PAUSE gave")
        case words if " ".join(words) in _BARE:
            return _BARE[" ".join(words)]
        case [verb, *_] if verb in _BARE:
            raise ProtocolError(f"{verb} takes nothing after it")
        case _:
            verbs = ", ".join(["HOLD", "PLAY", "NEW", "NAMES", "RESUME", *_BARE])
            raise ProtocolError(f"{_UNKNOWN}; {_OFFER} {verbs}")


def _names(typed: bytes) -> NameSeats:
    if not typed:
        raise ProtocolError("NAMES takes a name for each seat: NAMES Ana, Bo")
    try:
        return NameSeats(tuple(typed.decode().split(",")))
    except UnicodeDecodeError:
        raise ProtocolError("NAMES takes UTF-8") from None


def _decision(words: Sequence[str], names: Sequence[str]) -> Decide:
    text = " ".join(words)
    if text.lower() == "roll":
        return Decide(Throw())
    with suppress(RuleError):
        if not isinstance(statement := parse_statement(text, names), Setup):
            return Decide(statement)
    raise ProtocolError("PLAY takes roll, stop, or a move as in a record: PLAY move 1 +4")
