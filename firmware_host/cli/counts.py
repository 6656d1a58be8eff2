"""`tableside counts`: print the daily counts as CSV, one row for each day."""

import argparse
import sys

from firmware_host.visits.spreadsheet import spreadsheet

from . import options

# Always there and in this order, so that files from different months and tables line up.
COLUMNS = (
    "games_started",
    "games_finished",
    "games_abandoned",
    "game_seconds",
    *(f"presses_{button}" for button in ("roll", "stop", "back", "forward", "next", "undo")),
    "restarts",
    "device_faults",
    "stuck_buttons",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_excel(parser)
    options.add_state_dir(parser)


def run(args: argparse.Namespace) -> int:
    with options.history(args) as history:
        days = history.counts()
    others = {name for counts in days.values() for name in counts} - set(COLUMNS)
    names = [*COLUMNS, *sorted(others)]
    rows = ([day, *(counts.get(name, 0) for name in names)] for day, counts in days.items())
    sys.stdout.buffer.write(spreadsheet([["day", *names], *rows], args.excel))
    return 0
