"""Load the record files that a command names, and report on each."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path

from firmware_host.games import MalformedError, RuleError
from firmware_host.records import Record, read_record, read_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a record; - is standard input")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")


def load(name: str) -> Record:
    try:
        if name == "-":
            if sys.__stdin__ is None:
                raise MalformedError("standard input is closed")
            return read_record(read_text(sys.stdin.buffer))
        with Path(name).open("rb") as file:
            return read_record(read_text(file))
    except OSError as error:
        raise MalformedError(f"cannot read the file: {error.strerror}") from error


def fault(name: str, error: RuleError) -> str:
    return f"{name}:{error.line}: {error}" if error.line else f"{name}: {error}"


def report_each(
    args: argparse.Namespace,
    as_json: Callable[[Record], object],
    as_text: Callable[[Record], str],
) -> int:
    """Print one answer or one fault for each file, in order, and return the exit status."""
    status = 0
    for name in args.files:
        try:
            record = load(name)
        except RuleError as error:
            status = 1
            if args.json:
                print(json.dumps({"error": str(error), "line": error.line}))
            else:
                sys.stdout.flush()
                print(fault(name, error), file=sys.stderr)
        else:
            print(json.dumps(as_json(record)) if args.json else f"{name}: {as_text(record)}")
    return status


def seat_name(record: Record, seat: int) -> str:
    _, _, level, name = record.header.stint_at(seat)
    name = "Computer" if level else name
    return f"{name} (seat {seat})" if name else f"seat {seat}"
