"""`tableside games`: list past games, or export one as a record."""

import argparse
import json
import sys
import time
from itertools import chain

from msgspec import to_builtins

from firmware_host.common.errors import CommandError
from firmware_host.common.text import columns, lines_of, plain
from firmware_host.journal import History
from firmware_host.journal.history import GameState, PastGame

from . import options

PAGE = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group()
    which.add_argument(
        "game",
        nargs="?",
        type=_number,
        metavar="NUMBER",
        help='print this game as a record; "last" is the newest',
    )
    which.add_argument("--all", action="store_true", help=f"list more than the newest {PAGE}")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each game")
    options.add_state_dir(parser)


def run(args: argparse.Namespace) -> int:
    with options.history(args) as history:
        if args.game is None:
            _list(history, args)
        else:
            _export(history, args)
    return 0


def _number(word: str) -> int | str:
    if word.lower() == "last":
        return "last"
    if not word.isdecimal() or len(word) > 18:
        raise argparse.ArgumentTypeError(f'expected a number from the list, or "last": {word!r}')
    return int(word)


def _list(history: History, args: argparse.Namespace) -> None:
    found = history.games(None if args.all else PAGE + 1)
    shown = found if args.all else found[:PAGE]
    if args.json:
        for game in shown:
            print(json.dumps(to_builtins(game)))
    elif shown:
        heading = ("No.", "Started", "Game", "Die", "Players and result")
        print(columns([heading, *map(_row, shown)], "><<<<"))
    else:
        print(f"No games yet in {history.directory}.")
    if len(found) > len(shown):
        sys.stdout.flush()
        print(f"These are the newest {PAGE}. Add --all for the rest.", file=sys.stderr)


def _row(game: PastGame) -> tuple[object, ...]:
    started = game.started and time.strftime("%Y-%m-%d %H:%M", time.localtime(game.started))
    die = "real" if game.real_die else "electronic"
    players = ", ".join(_names(game)) or f"{game.players} players"
    outcome = f"{players}: {_result(game)}"
    return game.number, started or "undated", game.game.capitalize(), die, outcome


def _names(game: PastGame) -> list[str]:
    return ["Computer" if n in game.computers else name for n, name in enumerate(game.names, 1)]


def _result(game: PastGame) -> str:
    if game.state is not GameState.FINISHED:
        return "in play" if game.state is GameState.PLAYING else game.state.value
    *others, last = (_names(game)[n - 1] if game.names else f"seat {n}" for n in game.winners)
    return f"a draw between {', '.join(others)} and {last}" if others else f"won by {last}"


def _export(history: History, args: argparse.Namespace) -> None:
    newest = history.games(1)
    if not newest:
        raise CommandError(f"there are no games yet in {history.directory}")
    number = newest[0].number if args.game == "last" else args.game
    record, listed = history.record(number), history.games(1, before=number + 1)
    if record is None or not listed:
        raise CommandError(f"there is no game {number}: `tableside games --all` lists those kept")
    if args.json:
        print(json.dumps({**to_builtins(listed[0]), "record": record.lines()}))
    else:
        # Always write UTF-8, so that names keep their accents whatever the locale.
        header = record.header
        lines = chain(header.lines(), header.notes.lines(), lines_of(record.statements_text()))
        sys.stdout.buffer.writelines(f"{plain(line)}\n".encode() for line in lines)
