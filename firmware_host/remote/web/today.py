"""Today's rolls and stopping points as JSON, from the stored games that began today."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from statistics import median_low

from firmware_host import ai
from firmware_host.games import GAMES, Game, Phase, Position, Stop
from firmware_host.journal import Journal
from firmware_host.journal.dates import day_of
from firmware_host.records import Record
from firmware_host.table import Table, say, say_plural
from firmware_host.table.next_game import on_offer

from .game_page import page_of
from .sources import Json

MOST_GAMES = 2000
GAMES_AT_ONCE = 5  # to solve for one request, so that the first after a restart is soon answered
PILES = {0: "0+", 5: "5+", 10: "10+", 15: "15+", 20: "20+", 25: "25+", math.inf: "⚑"}  # by gain

Stops = list[tuple[int, float]]  # the gain at each, and the best gain to stop at in that turn


def today_json(table: Table, journal: Journal) -> Json:
    if not table.status.saving:
        return {"unsaved": True}
    today, listed = day_of(journal.wall_time() or 0), journal.history.summaries(MOST_GAMES)
    games = {repr(it): (n, it) for n, it in listed if day_of(it.heading.started or 0) == today}
    solved = _solved_on(today)
    for key in [it for it in games if it not in solved][:GAMES_AT_ONCE]:
        number, summary = games[key]
        solved[key] = [*_stops(journal.history.record(number), summary.heading.inherited)]
    offered = [GAMES[name] for name in on_offer(table)]
    rolls = [summary.faces for _, summary in games.values()]
    race = next((it for it in offered if any(page_of(it).stops_ahead(it.start(2)))), None)
    return {
        "dated": bool(journal.wall_time()),  # without a clock, all games seem to be of one day
        "dice": [_die(sides, rolls) for sides in sorted({it.sides for it in offered})],
        "stops": race and _stopping(race, [it for key in games for it in solved.get(key, ())]),
    }


@lru_cache(maxsize=1)
def _solved_on(_day: str) -> dict[str, Stops]:
    return {}


def _die(sides: int, rolls: list[tuple[int, ...]]) -> Json:
    faces = [sum(it[at] for it in rolls if len(it) == sides) for at in range(sides)]
    piles = [{"label": face, "count": count} for face, count in enumerate(faces, 1)]
    title = say_plural("{count} roll", "{count} rolls", sum(faces))
    return {"title": title, "piles": piles, "most": max(*faces, 1), "fair": sum(faces) / sides}


def _stopping(game: Game, stops: Stops) -> Json:
    """Chart the stops beside the best in the same turns. With none, give the best in a new game."""
    theirs = Counter(max(low for low in PILES if low <= max(gain, 0)) for gain, _ in stops)
    best = Counter(max(low for low in PILES if low <= gain) for _, gain in stops)
    piles = [{"label": PILES[low], "count": theirs[low], "best": best[low]} for low in PILES]
    usual = stops and say("People stop at about {gain}", gain=median_low(gain for gain, _ in stops))
    ideal = median_low([gain for _, gain in stops] or [_best_stop(game.start(2))])
    return {
        "piles": piles,
        "most": max([1, *theirs.values(), *best.values()]),
        "theirs": usual or say("Nobody has stopped yet"),
        "best": ideal < math.inf and say("Best play stops at about {gain}", gain=ideal),
    }


def _stops(record: Record | None, inherited: int) -> Iterator[tuple[int, float]]:
    """Yield the stops that people made at this table, leaving out any that came from a file."""
    for link in record.rewind() if record else ():
        if link.last == Stop() and link.length > inherited and (before := link.previous):
            opening = next(it.position for it in before.rewind() if it.position.phase is Phase.ROLL)
            page, stint = page_of(opening.game), link.header.stint_at(opening.turn, link.length)
            if not stint.level and any(page.stops_ahead(opening)):
                yield page.gain(before.position), _best_stop(opening)


def _best_stop(opening: Position) -> float:
    """Return the least gain at which the solver stops in this turn, or infinity for never."""
    page = page_of(opening.game)
    stops = (it for it in page.stops_ahead(opening) if ai.advise(it).best == Stop())
    return next(map(page.gain, stops), math.inf)
