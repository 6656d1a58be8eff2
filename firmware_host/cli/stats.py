"""`tableside stats`: who wins, who busts, and whether the dice are fair."""

import argparse
import json
from textwrap import indent

from msgspec import to_builtins

from firmware_host.common.text import columns, counted, plain
from firmware_host.journal.statistics import DieTest, Results

from . import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    options.add_state_dir(parser)


def run(args: argparse.Namespace) -> int:
    with options.history(args) as history:
        statistics = history.statistics()
    if args.json:
        print(json.dumps(to_builtins(statistics)))
    elif statistics.games:
        print("\n\n".join([*map(_results, statistics.results), *map(_die, statistics.dice)]))
    else:
        print(f"No games yet in {history.directory}.")
    return 0


def _results(results: Results) -> str:
    title = f"{plain(results.game).capitalize()}, {results.players} players"
    tally = f"{counted(results.games, 'game')}, {results.finished:,} finished"
    if results.draws:
        tally += f", {counted(results.draws, 'draw')}"
    rows = {"Wins": results.wins, "Busts": results.busts}
    return f"{title}: {tally}\n{_numbered('Seat', rows)}"


def _die(die: DieTest) -> str:
    title = f"Real d{die.sides}, as entered" if die.entered else f"Electronic d{die.sides}"
    lines = [f"{title}: {counted(die.rolls, 'roll')}", _numbered("Face", {"Rolls": die.faces})]
    if die.p_value is not None:
        p_value = f"= {die.p_value:.3f}" if die.p_value >= 0.001 else "< 0.001"
        lines.append(
            f"  About {die.rolls / die.sides:,.0f} of each expected. Chi-square"
            f" {die.chi_square:.1f} with {die.sides - 1} degrees of freedom, p {p_value}."
        )
    return "\n".join([*lines, f"  {die.words}"])


def _numbered(label: str, rows: dict[str, tuple[int, ...] | None]) -> str:
    """Format rows of counts under a heading of seat or face numbers."""
    body = [[name, *(f"{n:,}" for n in counts)] for name, counts in rows.items() if counts]
    numbers = range(1, len(body[0]))
    return indent(columns([[label, *numbers], *body], "<" + ">" * len(numbers)), "  ")
