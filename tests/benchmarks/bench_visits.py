"""How long a kiosk's game lasts, if a visitor takes 4 s over each decision."""

from statistics import median

from firmware_host.ai import Level
from firmware_host.ai.matches import Series, computer
from firmware_host.games import COCAWOUNT, GAMES, Phase, Roll
from tests.benchmarks.support import Report
from tests.support.games import history

DECISION_SECONDS, LIMIT_SECONDS = 4, 120
GAMES_EACH = 2000


def lengths(record):
    """A game's rolls, and its choices of a move or of rolling on."""
    steps = history(record)
    rolls = sum(isinstance(statement, Roll) for _, statement, _ in steps)
    return rolls, sum(before.phase is not Phase.ROLL for before, _, _ in steps)


def has_a_freeing(record):
    return any(after.freed for _, _, after in history(record))


def measure(report, game, seats, quick):
    newcomers = Series(game, [computer(Level.EASY)] * seats, seed=0, short=True, quick=quick)
    records = [newcomers.record(number) for number in range(GAMES_EACH)]
    name = f"{game.title} for {seats}{', quick start' * quick}"
    for unit, counts in zip(
        ("roll", "choice"), zip(*map(lengths, records), strict=True), strict=True
    ):
        seconds = DECISION_SECONDS * median(counts)
        what, figure = f"{name}, median at 4 s for each {unit}", f"{seconds:.0f} s"
        if game.quick_start and not quick:  # the start that `quick_start` is there to replace
            report.figure(what, figure)
        else:
            report.target(what, figure, f"under {LIMIT_SECONDS} s", seconds < LIMIT_SECONDS)
    if quick and game is COCAWOUNT:
        share = sum(map(has_a_freeing, records)) / len(records)
        report.target(f"{name}, games with a freeing", f"{share:.0%}", "most", share > 0.5)


if __name__ == "__main__":
    with Report() as report:
        for game in GAMES.values():
            for quick in (False, True) if game.quick_start else (False,):
                for seats in (2, 3, 4):
                    measure(report, game, seats, quick)
