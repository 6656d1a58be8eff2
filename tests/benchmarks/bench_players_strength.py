"""One hard player against a table of baselines, and the levels against each other."""

from itertools import pairwise
from statistics import fmean

from firmware_host.ai import Level
from firmware_host.ai.decisions import result
from firmware_host.ai.matches import Series, computer, estimate
from firmware_host.games import COCAWOUNT, CORESACHI, GAMES, PLAYERS

from . import opponents
from .baselines import BASELINES
from .matches import SEED, each, luckless, mean_and_margin
from .support import Report

# Each is a multiple of the numbers of seats, so that everybody has every seat equally often.
GAMES_PLAYED = 1680
# More games where the target is near, and fewer where it is far.
OTHER_COUNTS = {(COCAWOUNT, 3): 6000} | {(CORESACHI, players): 252 for players in (3, 4, 7)}
FACE_TO_FACE = 1680
LEVEL_GAMES = {COCAWOUNT: 420, CORESACHI: 6720}

FAIR_SHARES = {COCAWOUNT: 1.15, CORESACHI: 1.25}
BEST_PLAY, ABOUT = 0.547, 0.005


def against_baselines(game, players):
    return Series(game, [computer(Level.HARD)] + [BASELINES[game.name]] * (players - 1), SEED)


def first_players_wins(match, games):
    return estimate(sum(each(lambda n: match.outcome(n).player_wins[0], range(games))), games)


def in_percent(wins):
    return f"{wins.share:.1%} ({wins.low:.1%} to {wins.high:.1%})"


def two_players(report):
    match = against_baselines(COCAWOUNT, 2)

    def counted_and_luckless(number):
        record, seat = match.record(number), match.seating(number).index(0)
        _, shares = luckless(record)[0]
        return result(record.position)[seat], shares[seat]

    counted, steady = zip(*each(counted_and_luckless, range(GAMES_PLAYED)), strict=True)
    measure = f"Cocawount for 2, {GAMES_PLAYED:,} games: wins"
    report.figure(measure, in_percent(estimate(sum(counted), GAMES_PLAYED)))
    share, margin = mean_and_margin([fmean(steady[at : at + 2]) for at in range(0, len(steady), 2)])
    report.target(
        f"{measure} less luck",
        f"{share:.2%} ± {margin:.2%}",
        f"{BEST_PLAY:.1%} ± {ABOUT:.1%}",
        abs(share - BEST_PLAY) <= ABOUT,
    )


def larger_tables(report):
    for game, target in FAIR_SHARES.items():
        for players in (3, 4, 7):
            games = OTHER_COUNTS.get((game, players), GAMES_PLAYED)
            wins = first_players_wins(against_baselines(game, players), games)
            low, ratio, high = (players * it for it in (wins.low, wins.share, wins.high))
            report.target(
                f"{game.title} for {players}, {games:,} games: times a fair share",
                f"{ratio:.2f} ({low:.2f} to {high:.2f})",
                target,
                ratio >= target,
            )


def shares_by_level(game, lineup):
    """Cocawount's levels part even in short games. A short Coresachi has too few turns."""
    if game is CORESACHI:
        return opponents.level_shares(lineup, LEVEL_GAMES[game], SEED)
    match = Series(game, list(map(computer, lineup)), SEED, short=True)
    return [it.player_wins for it in each(match.outcome, range(LEVEL_GAMES[game]))]


def levels(report, game):
    """Two levels face to face, then games of one hard, one medium and the rest easy."""
    for lower, higher in pairwise(Level):
        match = Series(game, [computer(higher), computer(lower)], SEED)
        wins = first_players_wins(match, FACE_TO_FACE)
        measure = f"{game.title} for 2: {higher} against {lower}"
        report.target(measure, in_percent(wins), "above half", wins.low > 0.5)
    for players in PLAYERS[1:]:
        lineup = [Level.HARD, Level.MEDIUM] + [Level.EASY] * (players - 2)
        games = shares_by_level(game, lineup)
        shares = [(players * it[0], players * it[1], players * fmean(it[2:])) for it in games]
        gaps = [mean_and_margin([it[n] - it[n + 1] for it in shares]) for n in range(2)]
        report.target(
            f"{game.title} for {players}: fair shares of hard, medium and easy",
            ", ".join(f"{fmean(level):.2f}" for level in zip(*shares, strict=True)),
            "gaps above " + " and ".join(f"{margin:.2f}" for _, margin in gaps),
            all(gap > margin for gap, margin in gaps),
        )


if __name__ == "__main__":
    with Report() as report:
        two_players(report)
        larger_tables(report)
        for game in GAMES.values():
            levels(report, game)
