"""`tableside advise`: print the best decision and each seat's chances at the end of a record."""

import argparse

from firmware_host.ai import advise
from firmware_host.records import Record

from . import records

add_arguments = records.add_arguments


def run(args: argparse.Namespace) -> int:
    return records.report_each(args, _as_json, _as_text)


def _as_json(record: Record) -> dict[str, object]:
    advice = advise(record.position)
    best = None if advice.best is None else str(advice.best)
    return {"best": best, "chances": advice.chances, "exact": advice.exact}


def _as_text(record: Record) -> str:
    advice = advise(record.position)
    if advice.best is None:
        verdict = "the game is over"
    else:
        mover = records.seat_name(record, record.position.turn)
        kind = "exact" if advice.exact else "estimated"
        verdict = f'best for {mover} is "{advice.best}"; the chances are {kind}'
    return verdict + "".join(
        f"\n  {share:6.1%}  {records.seat_name(record, seat)}"
        for seat, share in enumerate(advice.chances, 1)
    )
