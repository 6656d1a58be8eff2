"""The league: each person's results and rating, worked out from the finished games in order."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple, Self

from msgspec import Struct
from openskill.models import PlackettLuce, PlackettLuceRating

from firmware_host.common.names import Person
from firmware_host.common.text import fold

from .game_entry import Finished, Heading

FIRST_RATING = 1000
POINTS_PER_MU = 20  # converts OpenSkill's mu to rating points

# A person's folded name, a computer's level and which one of that level it is, or None for a guest.
Rated = str | tuple[int, int] | None


class Result(Struct, array_like=True, gc=False):
    """One finished game, for one person."""

    number: int
    started: int | None
    won: bool
    rating: int  # afterwards
    luck: float | None  # None until the game has been reviewed
    skill: float | None


class Rivalry(NamedTuple):
    name: str
    games: int
    wins: int  # games that she won and this rival did not
    losses: int


class Standing(Struct):
    name: str
    games: int = 0
    wins: int = 0  # outright
    draws: int = 0
    fair_share: float = 0  # the wins that equal players would expect
    rating: int = FIRST_RATING
    change: int = 0  # the change of rating in the newest game
    streak: int = 0  # wins in a row, up to now
    best_streak: int = 0
    luck: float | None = None  # the mean over the games that have been reviewed
    skill: float | None = None
    rivals: list[Rivalry] = []
    results: list[Result] = []


class _Teams(list[list[PlackettLuceRating]]):
    """A list that refuses deep copies, so that OpenSkill rates in place, in half the time."""

    def __deepcopy__(self, _memo: object) -> Self:
        return self


def league_of(people: Sequence[Person], games: Iterable[Finished]) -> list[Standing]:
    """Compute the standings, best first. People who have not finished a game come last."""
    standings = {fold(person.name): Standing(person.name) for person in people}
    model = PlackettLuce()
    ratings: defaultdict[Rated, PlackettLuceRating] = defaultdict(model.rating)
    met: Counter[tuple[str, str]] = Counter()
    beat: Counter[tuple[str, str]] = Counter()
    for game in games:
        seated, winners = _seated(game.summary.heading, standings), game.summary.winners
        seats = {who: seat for seat, who in enumerate(seated, 1) if isinstance(who, str)}
        if not seats:
            continue
        teams = _Teams([ratings[who] if who else model.rating()] for who in seated)
        ranks = [float(seat not in winners) for seat in range(1, len(seated) + 1)]
        for rated, (rating,) in zip(seated, model.rate(teams, ranks), strict=True):
            ratings[rated] = rating
        met.update(combinations(sorted(seats), 2))
        for who, seat in seats.items():
            points = round(FIRST_RATING + POINTS_PER_MU * (ratings[who].mu - model.mu))
            _add_result(standings[who], game, seat, points)
            if seat in winners:
                beat.update((who, rival) for rival in seats if seats[rival] not in winners)
    for pair, together in met.most_common():
        for who, rival in pair, pair[::-1]:
            rivalry = Rivalry(standings[rival].name, together, beat[who, rival], beat[rival, who])
            standings[who].rivals.append(rivalry)
    for standing in standings.values():
        _add_means(standing)
    return sorted(standings.values(), key=lambda it: (not it.games, -it.rating, fold(it.name)))


def _seated(heading: Heading, known: Container[str]) -> list[Rated]:
    seated: list[Rated] = []
    levels = heading.levels
    for level, name in zip(levels, map(fold, heading.names), strict=True):
        if level:
            seated.append((level, levels[: len(seated)].count(level)))
        else:
            seated.append(name if name in known and name not in seated else None)
    return seated


def _add_result(standing: Standing, game: Finished, seat: int, rating: int) -> None:
    number, summary, review = game
    won = summary.winners == (seat,)
    standing.games += 1
    standing.wins += won
    standing.draws += not won and seat in summary.winners
    standing.fair_share += 1 / summary.heading.players
    standing.rating, standing.change = rating, rating - standing.rating
    standing.streak = standing.streak + 1 if won else 0
    standing.best_streak = max(standing.best_streak, standing.streak)
    luck, skill = review.by_seat[seat - 1] if review and review.by_seat else (None, None)
    standing.results.append(Result(number, summary.heading.started, won, rating, luck, skill))


def _add_means(standing: Standing) -> None:
    standing.fair_share = round(standing.fair_share, 2)
    if reviewed := [result for result in standing.results if result.luck is not None]:
        standing.luck = round(fmean(result.luck or 0 for result in reviewed), 4)
        standing.skill = round(fmean(result.skill or 0 for result in reviewed), 4)
