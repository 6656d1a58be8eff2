"""`tableside people`: print the league, with each person's games, wins and rating."""

import argparse
import json

from msgspec.structs import asdict

from firmware_host.common.text import columns, plain
from firmware_host.journal.league import Standing

from . import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each person")
    options.add_state_dir(parser)


def run(args: argparse.Namespace) -> int:
    with options.history(args) as history:
        league = history.league()
    if args.json:
        for standing in league:
            fields = {name: value for name, value in asdict(standing).items() if name != "results"}
            print(json.dumps(fields | {"rivals": [rival._asdict() for rival in standing.rivals]}))
    elif league:
        heading = ("Rating", "Games", "Wins", "Fair share", "Streak", "Best", "Luck", "Skill")
        if rows := [_row(it) for it in league if it.games]:
            print(columns([(*heading, "Name"), *rows], ">" * len(heading) + "<"))
        if others := [it.name for it in league if not it.games]:
            print(f"No finished game yet: {plain(', '.join(others))}")
    else:
        print(f"No people yet in {history.directory}.")
    return 0


def _row(it: Standing) -> tuple[object, ...]:
    """Return one person's cells. The name is last, as wide letters would misalign later columns."""
    shares = ("-" if share is None else f"{round(share * 100):+}%" for share in (it.luck, it.skill))
    wins = it.games, it.wins, f"{it.fair_share:.1f}", it.streak, it.best_streak
    return it.rating, *wins, *shares, it.name
