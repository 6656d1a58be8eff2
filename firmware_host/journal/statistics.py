"""Statistics of the stored games: results, and Pearson's chi-square test of each die."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import zip_longest

from msgspec import Struct

from .game_entry import Summary

LEAST_PER_FACE = 5  # expected rolls, below which the chi-square distribution is a poor guide
MANY_PER_FACE = 100
UNUSUAL = 0.05
SUSPECT = 0.001


class Verdict(StrEnum):
    TOO_FEW = "too_few"
    EARLY = "early"  # nothing odd, but only a gross bias would have shown
    FAIR = "fair"
    UNUSUAL = "unusual"
    SUSPECT = "suspect"


class DieTest(Struct, frozen=True):
    sides: int
    entered: bool  # rolled by hand and keyed in, not electronic
    rolls: int
    faces: tuple[int, ...]
    chi_square: float | None  # None, like `p_value`, while there are too few rolls
    p_value: float | None
    verdict: Verdict
    words: str


def judge_die(faces: Sequence[int], entered: bool) -> DieTest:
    sides, rolls = len(faces), sum(faces)
    expected = rolls / sides
    chi_square = p_value = None
    if expected < LEAST_PER_FACE:
        verdict = Verdict.TOO_FEW
        words = f"Too few rolls to tell: the test needs at least {LEAST_PER_FACE * sides}."
    else:
        chi_square = sum((count - expected) ** 2 for count in faces) / expected
        p_value = chi_square_tail(chi_square, sides - 1)
        verdict, words = _verdict(p_value, expected)
    return DieTest(sides, entered, rolls, tuple(faces), chi_square, p_value, verdict, words)


def _verdict(p_value: float, expected: float) -> tuple[Verdict, str]:
    if p_value < SUSPECT:
        return Verdict.SUSPECT, (
            f"Suspect: a fair die is this uneven less than once in {1 / SUSPECT:,.0f} tests."
        )
    if p_value < UNUSUAL:
        return Verdict.UNUSUAL, (
            f"Uneven, but no proof: a fair die does this about once in {1 / p_value:.0f} tests."
        )
    if expected < MANY_PER_FACE:
        return Verdict.EARLY, "Nothing odd so far, but so few rolls would only show a strong bias."
    return Verdict.FAIR, "No sign of bias: the counts vary as a fair die's do."


def chi_square_tail(chi_square: float, freedom: int) -> float:
    """Return the p-value of a chi-square statistic. With whole degrees, it is a finite sum."""
    if chi_square <= 0:
        return 1.0
    half = chi_square / 2
    powers = (freedom / 2 - step for step in range(1, freedom // 2 + 1))
    tail = sum(math.exp(n * math.log(half) - half - math.lgamma(n + 1)) for n in powers)
    return min(1.0, tail + (math.erfc(math.sqrt(half)) if freedom % 2 else 0.0))


class Results(Struct, frozen=True):
    """How one game has gone with one number of players. Each tuple runs by seat."""

    game: str
    players: int
    games: int
    finished: int
    draws: int
    wins: tuple[int, ...]  # outright
    busts: tuple[int, ...] | None  # None in a game that has no bust


class Statistics(Struct, frozen=True):
    games: int
    results: tuple[Results, ...]
    dice: tuple[DieTest, ...]


def statistics_of(summaries: Iterable[Summary]) -> Statistics:
    tables: dict[tuple[str, int], list[Summary]] = defaultdict(list)
    dice: dict[tuple[int, bool], list[Sequence[int]]] = defaultdict(list)
    for summary in summaries:
        heading = summary.heading
        tables[heading.game, heading.players].append(summary)
        if any(summary.faces):
            dice[len(summary.faces), heading.real_die].append(summary.faces)
    return Statistics(
        games=sum(map(len, tables.values())),
        results=tuple(_results(*table, tables[table]) for table in sorted(tables)),
        dice=tuple(judge_die(_totals(dice[die]), entered=die[1]) for die in sorted(dice)),
    )


def _results(game: str, players: int, summaries: Sequence[Summary]) -> Results:
    outcomes = Counter(summary.winners for summary in summaries if summary.winners)
    wins = tuple(outcomes[seat,] for seat in range(1, players + 1))
    busts = _totals(summary.busts or () for summary in summaries) or None
    finished = outcomes.total()
    return Results(game, players, len(summaries), finished, finished - sum(wins), wins, busts)


def _totals(rows: Iterable[Sequence[int]]) -> tuple[int, ...]:
    return tuple(map(sum, zip_longest(*rows, fillvalue=0)))
