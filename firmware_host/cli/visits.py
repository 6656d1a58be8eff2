"""`tableside visits`: a month's report for a curator, of this table or of the whole fleet."""

import argparse
import re
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path

from firmware_host.common.errors import CommandError, UsageError
from firmware_host.common.text import plain
from firmware_host.config import ConfigError
from firmware_host.visits import UNDATED
from firmware_host.visits.month import MONTH, Days, Month

from . import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "month", nargs="?", type=_month, metavar="MONTH", help="such as 2027-03 (default: this one)"
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--page", type=Path, metavar="FILE", help="write a page with charts, not CSV")
    options.add_excel(form)
    parser.add_argument("--language", default="en", metavar="CODE", help="of the page")
    parser.add_argument(
        "--inherited", action="store_true", help="include the counts from another table's backup"
    )
    parser.add_argument("--fleet", action="store_true", help="every table on the MQTT broker")
    parser.add_argument("--broker", metavar="HOST[:PORT]", help="in place of the config's broker")
    options.add_config(parser)
    options.add_state_dir(parser)


def run(args: argparse.Namespace) -> int:
    from firmware_host.views.languages import available
    from firmware_host.views.report_page import inherited_note, report_page, undated_note

    name, of_fleet = args.month or time.strftime("%Y-%m"), args.fleet or args.broker
    if of_fleet and args.inherited:
        raise UsageError("--inherited is for one table, as a fleet would count those games twice")
    tables = _fleet(args, name) if of_fleet else _this_table(args)
    month = Month(name, tables, _title(args) if args.page else None)
    if not month.totals():
        options.warn(f"nothing was counted in {name}")
    if undated := undated_note(month):
        options.warn(str(undated))
    if inherited := inherited_note(month):
        options.warn(f"{inherited}{'' if of_fleet else ' --inherited includes them.'}")
    if args.page is None:
        sys.stdout.buffer.write(month.csv(args.excel))
        return 0
    if args.language not in available():
        raise UsageError(f"--language takes one of {', '.join(available())}")
    args.page.write_text(report_page(month, args.language, inherited=args.inherited), "utf-8")
    return 0


def _title(args: argparse.Namespace) -> str | None:
    with suppress(ConfigError):  # the counts do not depend on the config
        return options.config(args).look.title
    return None


def _month(word: str) -> str:
    if not re.fullmatch(MONTH, word):
        raise argparse.ArgumentTypeError(f"expected a year and a month, such as 2027-03: {word!r}")
    return word


def _this_table(args: argparse.Namespace) -> dict[str, Days]:
    with options.history(args) as history:
        return {socket.gethostname(): history.counts(details=True, inherited=args.inherited)}


def _fleet(args: argparse.Namespace, month: str) -> dict[str, Days]:
    from firmware_host.remote.mqtt.fleet_survey import survey_days

    from .fleet import broker_of

    heard = survey_days(broker_of(args), options.warn)
    starts = {name: min(days)[:7] for name, days in heard.items() if days}
    tables = {name: heard[name] for name, it in starts.items() if it <= month or it == UNDATED}
    for name in (name for name in heard if name not in tables):
        why = "does not go back so far" if heard[name] else "sends no days: set mqtt.days there"
        options.warn(f"{plain(name)[:64]} is left out, as it {why}")
    if not tables:
        raise CommandError(f"no table on the broker has reported {month}")
    return tables
