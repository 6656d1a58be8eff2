"""`tableside replay`: check records, and show where each ends."""

import argparse

from firmware_host.games import Phase, as_json
from firmware_host.records import Record

from . import records

add_arguments = records.add_arguments


def run(args: argparse.Namespace) -> int:
    return records.report_each(args, lambda record: as_json(record.position), _describe)


def _describe(record: Record) -> str:
    position = record.position
    board = "".join(
        f"\n  {field:<10}" + " ".join(f"{'out' if item is None else item:>3}" for item in value)
        for field, value in position.board().items()
        if value and isinstance(value, list)
    )
    return f"{position.game.title}, {_waiting_for(record)}{board}"


def _waiting_for(record: Record) -> str:
    position = record.position
    mover = records.seat_name(record, position.turn)
    winners = " and ".join(records.seat_name(record, seat) for seat in position.winners)
    return {
        Phase.ROLL: f"{mover} to roll",
        Phase.MOVE: f"{mover} to move {position.die}",
        Phase.DECIDE: f"{mover} to roll again or stop",
        Phase.OVER: f"a draw between {winners}" if position.winners[1:] else f"won by {winners}",
    }[position.phase]
