"""Sorts a day's counts by their names: plain ones, the month's report's details, and inherited.

A detail has a colon in its name. When another table's backup is restored, each count is noted again
as `inherited:NAME`. So the store stays whole, and a clone can still tell its own visitors.
"""

from collections import Counter
from collections.abc import Mapping

from firmware_host.visits import INHERITED, INHERITED_GAMES

Counts = dict[str, int]


def without_details(counts: Mapping[str, int]) -> Counts:
    return {name: n for name, n in counts.items() if ":" not in name}


def with_inherited(counts: Mapping[str, int]) -> Counts:
    """Return the counts of this table and of those before it, added up."""
    return {name: n for name, n in counts.items() if not name.startswith(INHERITED)}


def own(counts: Mapping[str, int]) -> Counts:
    """Return what this table has counted itself, and how many games that leaves out."""
    left = Counter({name: n - counts.get(INHERITED + name, 0) for name, n in counts.items()})
    return with_inherited(+left) | {it: n for it, n in counts.items() if it == INHERITED_GAMES}


def marked_inherited(counts: Mapping[str, int]) -> Counts:
    totals = with_inherited(counts)
    return totals | {INHERITED + name: n for name, n in totals.items()}
