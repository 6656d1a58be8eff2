"""`tableside fleet`: list the tables that report to the MQTT broker, and their problems."""

import argparse
import json
from collections.abc import Sequence

from msgspec import to_builtins

from firmware_host.common.errors import CommandError, UsageError
from firmware_host.common.structs import replace
from firmware_host.common.text import columns, counted, plain
from firmware_host.config.addresses import parse_address, parse_host
from firmware_host.config.schema import MqttConfig
from firmware_host.remote.mqtt import SurveyedTable, forget, survey

from . import options

TROUBLE = 1
HEADINGS = ("TABLE", "STATE", "GAMES TODAY", "PROBLEMS")
WIDEST = (64, 24, 11, 400)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_config(parser)
    parser.add_argument("--broker", metavar="HOST[:PORT]", help="in place of the config's broker")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--json", action="store_true", help="one line of JSON for each table")
    either.add_argument("--forget", metavar="NAME", help="take a retired table off the list")
    parser.epilog = (
        "Exit status: 0 all is well, 1 a table needs attention or there are none, "
        "2 a wrong call, 3 the broker cannot be used."
    )


def run(args: argparse.Namespace) -> int:
    config = broker_of(args)
    tables = survey(config, options.warn)
    if args.forget is not None:
        return _forget(config, args.forget, tables)
    if not tables:
        raise CommandError(f"no table has reported under {config.prefix}/ on {config.host}")
    if args.json:
        print(*(json.dumps(to_builtins(table)) for table in tables), sep="\n")
    else:
        print(_listing(tables), "", _summary(tables), sep="\n")
    return TROUBLE if any(table.problems for table in tables) else 0


def broker_of(args: argparse.Namespace) -> MqttConfig:
    """Return the config's MQTT settings, with the host and port of --broker if given."""
    with UsageError.instead_of(CommandError):
        config = options.config(args).mqtt
    if args.broker is None:
        if config.host is None:
            raise UsageError("no broker: give --broker, or set mqtt.host in the config")
        return config
    with UsageError.instead_of(ValueError, "--broker"):
        if args.broker.count(":") == 1 or "]:" in args.broker:
            host, port = parse_address(args.broker)
            return replace(config, host=host, port=port)
        return replace(config, host=parse_host(args.broker))


def _forget(config: MqttConfig, name: str, tables: Sequence[SurveyedTable]) -> int:
    if name not in (table.name for table in tables):
        raise CommandError(f"no table is called {_plain(name)}")
    forget(config, name)
    print(f"{_plain(name)} is forgotten, until it next reports.")
    return 0


def _listing(tables: Sequence[SurveyedTable]) -> str:
    """Format the tables in columns. Those with problems come last, so they stay on the screen."""
    rows = [list(HEADINGS)]
    for table in sorted(tables, key=lambda table: bool(table.problems)):
        games = (table.counts or {}).get("games_started", "-") if table.online else "-"
        cells = table.name, _state(table), str(games), "; ".join(table.problems) or "none"
        rows.append([_plain(cell, widest) for cell, widest in zip(cells, WIDEST, strict=True)])
    return columns(rows, "<<<<")


def _state(table: SurveyedTable) -> str:
    if not table.online or table.status is None:
        return "-"
    if table.status.asleep:
        return "asleep"
    playing = table.status.mode == "play" and table.status.game
    return f"play {playing}" if playing else table.status.mode


def _summary(tables: Sequence[SurveyedTable]) -> str:
    troubled = sum(bool(table.problems) for table in tables)
    verdict = f"{troubled} need{'s' * (troubled == 1)} attention" if troubled else "all is well"
    return f"{counted(len(tables), 'table')}: {verdict}."


def _plain(text: str, widest: int = WIDEST[0]) -> str:
    """Make text from the network safe to print: remove control characters, and truncate it."""
    text = plain(text)
    return text if len(text) <= widest else text[: widest - 3] + "..."
