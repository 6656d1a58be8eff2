"""Parses a line of the control protocol. Each verb is one entry in `BARE` or `_WITH_ARGUMENTS`."""

import re
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from functools import partial

from firmware_host.common.names import for_record, is_stand_in, tidy_name
from firmware_host.games import GAMES, PLAYERS, RuleError, Setup, Throw
from firmware_host.records.parsing import parse_statement
from firmware_host.table import SIX_BUTTONS, Plan, Press, Table
from firmware_host.table.commands.actors import Command
from firmware_host.table.commands.device import Sleep, Wake
from firmware_host.table.commands.game import Pause, Reset, Resume, StartGame
from firmware_host.table.commands.moves import Decide
from firmware_host.table.commands.seats import SeatChange, SetSeats

MAX_LINE = 256


class Query(Enum):
    STATE = auto()
    RECORD = auto()
    WATCH = auto()
    WATCH_CUES = auto()


class ProtocolError(Exception):
    """A line that is no command. The message never repeats it, as it may be any bytes at all."""


def _press(verb: str, typed: bytes, _table: Table) -> Press:
    buttons = {button.name: button for button in SIX_BUTTONS}
    if (name := _ascii(typed).upper()) not in buttons:
        raise ProtocolError(f"{verb} takes one of {', '.join(buttons)}")
    return Press(buttons[name], held=verb == "HOLD")


def _play(typed: bytes, table: Table) -> Decide:
    text = " ".join(typed.decode(errors="replace").split())
    if text.lower() == "roll":
        return Decide(Throw())
    with suppress(RuleError):
        seats = table.match.seats if table.match else ()
        statement = parse_statement(text, for_record([seat.name for seat in seats]))
        if not isinstance(statement, Setup):
            return Decide(statement)
    raise ProtocolError("PLAY takes roll, stop, or a move as in a record: PLAY move 1 +4")


def _new(typed: bytes, _table: Table) -> StartGame:
    match _ascii(typed).lower().split():
        case [game, players] if game in GAMES and players in map(str, PLAYERS):
            return StartGame(Plan(game, int(players)))
    seats = f"{PLAYERS[0]} to {PLAYERS[-1]} players"
    raise ProtocolError(f"NEW takes {' or '.join(GAMES)}, then {seats}")


def _names(typed: bytes, _table: Table) -> SetSeats:
    try:
        names = [tidy_name(name) for name in typed.decode().split(",")]
    except UnicodeDecodeError:
        raise ProtocolError("NAMES takes UTF-8") from None
    if not all(names):
        raise ProtocolError("NAMES takes a name for each seat: NAMES Ana, Bo")
    names = ["" if is_stand_in(name) else name for name in names]
    changes = (SeatChange(seat, name, player=None) for seat, name in enumerate(names, 1))
    return SetSeats(tuple(changes), whole_game=True)


def _resume(typed: bytes, _table: Table) -> Resume:
    if not typed.isdigit():
        raise ProtocolError("RESUME takes the number that PAUSE gave")
    return Resume(int(typed))


_WITH_ARGUMENTS: dict[str, Callable[[bytes, Table], Press | Command]] = {
    "PRESS": partial(_press, "PRESS"),
    "HOLD": partial(_press, "HOLD"),
    "PLAY": _play,
    "NEW": _new,
    "NAMES": _names,
    "RESUME": _resume,
}
BARE: dict[str, Command | Query] = {
    **{query.name.replace("_", " "): query for query in Query},
    "PAUSE": Pause(),
    "RESET": Reset(),
    "SLEEP": Sleep(),
    "WAKE": Wake(),
}
_VERBS = [*_WITH_ARGUMENTS, *BARE]
_STARTS_WITH_VERB = re.compile(rf"(?i)({'|'.join(_VERBS)})\b".encode())
_UNKNOWN, _OFFER = "unknown command", f"there are {_VERBS[0]},"


def parse(line: bytes, table: Table) -> Press | Command | Query:
    if len(line) > MAX_LINE:
        raise ProtocolError(f"the line is longer than {MAX_LINE} bytes")
    first, arguments, *_ = *line.strip().split(maxsplit=1), b"", b""
    verb = _ascii(first).upper()
    if verb in _WITH_ARGUMENTS:
        return _WITH_ARGUMENTS[verb](arguments, table)
    if (words := _ascii(b" ".join(line.upper().split()))) in BARE:
        return BARE[words]
    if verb in BARE:
        raise ProtocolError(f"{verb} takes nothing after it")
    raise ProtocolError(f"{_UNKNOWN}; {_OFFER} {', '.join(_VERBS[1:])}")


def has_verb(line: bytes) -> bool:
    return bool(_STARTS_WITH_VERB.match(line))


def is_echo(line: bytes) -> bool:
    """Whether it is a line that the table itself sent, as two-wire RS-485 and some terminals echo.

    A garbled echo gets the "unknown command" error. The echo of that error is recognised by either
    half of it, so that the exchange ends.
    """
    text = _ascii(line)
    return text.startswith(("OK", "ERR", "EVENT", "CUE")) or _UNKNOWN in text or _OFFER in text


def _ascii(data: bytes) -> str:
    return data.decode("ascii", "replace")
