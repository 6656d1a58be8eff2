"""Changes who has a match's seats, and notes who played each of them before."""

from collections.abc import Sequence

from firmware_host.common.names import Renaming, by_seat, for_record
from firmware_host.common.same_name import name_key
from firmware_host.common.structs import replace
from firmware_host.games import Setup
from firmware_host.records import Stint
from firmware_host.records.record import MOST_STINTS
from firmware_host.table.settings import Seat

from .match import Match


def with_seats(match: Match, seats: Sequence[Seat]) -> Match:
    """Give the seats to these people and computers. The statements so far keep their makers."""
    seats, stints = seats[: match.plan.players], list(match.stints)
    for number, (old, new) in enumerate(zip(match.seats, seats, strict=True), 1):
        if is_handed_over(old, new) and _has_played(match, number):
            name = "" if old.player else old.name
            stints.append(Stint(number, match.record.length, int(old.player), name))
    players = tuple(seat.player for seat in seats) + match.plan.seats[len(seats) :]
    plan = replace(match.plan, seats=players)
    match = replace(match, plan=plan, stints=tuple(stints[-MOST_STINTS:]))
    return with_names(match, [seat.name for seat in seats])


def with_names(match: Match, names: Sequence[str]) -> Match:
    """Name the seats. The record gets no name of somebody whose seat only the computer played."""
    names = by_seat(names, match.plan.players)
    played = {(stint.seat, stint.name) for stint in match.stints}
    away = tuple(
        name if match.player(seat) and (seat, name) not in played else ""
        for seat, name in enumerate(names, 1)
    )
    recorded = for_record(["" if gone else name for name, gone in zip(names, away, strict=True)])
    return replace(match, record=match.record.with_names(recorded), away=away if any(away) else ())


def renamed(match: Match, renaming: Renaming) -> Match:
    stints = tuple(it._replace(name=renaming.of_one(it.name)) for it in match.stints)
    names = renaming.of([seat.name for seat in match.seats])
    displaced = match.displaced and renamed(match.displaced, renaming)
    series, cleared = match.series.renamed(renaming), match.cleared.renamed(renaming)
    match = replace(match, stints=stints, displaced=displaced, series=series, cleared=cleared)
    return match if names == tuple(seat.name for seat in match.seats) else with_names(match, names)


def is_handed_over(old: Seat, new: Seat) -> bool:
    """Giving or correcting a name is no handover. Nor is another level of the computer."""
    if old.player or new.player:
        return not (old.player and new.player)
    return bool(old.name) and _near(old.name).isdisjoint(_near(new.name))


def _near(name: str) -> set[str]:
    """Return a name with each letter left out in turn. Two that differ in one letter share some."""
    key = name_key(name)
    return {key, *(key[:at] + key[at + 1 :] for at in range(len(key)))} - {""}


def _has_played(match: Match, seat: int) -> bool:
    """Whether whoever has the seat now has made a statement in it."""
    since = max((stint.until for stint in match.stints if stint.seat == seat), default=0)
    for link in match.record.rewind():
        if link.length <= since or link.previous is None:
            break
        if link.previous.position.turn == seat and not isinstance(link.last, Setup):
            return True
    return False
