"""The parts of a frame that differ from page to page: what it may do, and its language."""

from firmware_host import views
from firmware_host.common.structs import replace
from firmware_host.table import Actor, Role, Table, codes, phones, seating
from firmware_host.table.commands import gate, policy
from firmware_host.table.commands.moves import Decide
from firmware_host.table.commands.seats import SeatChange, SetSeats

from .sources import Json


class OwnParts:
    """Makes those parts for one page. They are cached, as the lights change far more often."""

    def __init__(self) -> None:
        self._latest: tuple[Table, Actor, bool, Json] | None = None
        self._seating: object = None  # all that `_seat_parts` depends on
        self._seat_parts: Json = {}

    def of(self, table: Table, actor: Actor, tumbling: bool) -> Json:
        latest = self._latest
        if not (latest and latest[0] is table and latest[1:3] == (actor, tumbling)):
            latest = self._latest = table, actor, tumbling, self._describe(table, actor, tumbling)
        return latest[3]

    def _describe(self, table: Table, actor: Actor, tumbling: bool) -> Json:
        seen = as_seen_by(actor, table)
        parts: Json = {
            "plays": policy.may_press(table, actor),
            "phone": {"seat": actor.seat(table)} if Role.PHONE in actor.roles(table) else None,
            "language": seen.language,
        }
        if tumbling:  # the rest would give the roll away
            return parts
        states = policy.states_of(table), table.mode, len(table.paused)
        if (now := (actor, seating.seats_of(table), table.phones, states)) != self._seating:
            self._seating, for_a_name = now, _open_seats(table, actor, "Somebody else")
            open_seats = sorted(for_a_name | _open_seats(table, actor, None))
            self._seat_parts = {"openSeats": open_seats, "mayName": bool(for_a_name)}
        if seen.language != table.language:
            parts["caption"] = views.caption(seen)
        return parts | self._seat_parts | {"acts": not policy.refusal(table, actor, Decide)}


def as_seen_by(actor: Actor, table: Table) -> Table:
    """Return the table for one page: a watcher's has no codes, and a phone's is in its language."""
    if Role.PHONE in actor.roles(table) and (phone := phones.find(table, actor.phone_id)):
        table = replace(table, reader_language=phones.language_of(table, phone))
    return table if actor.role is Role.TRUSTED else codes.without_secrets(table)


def _open_seats(table: Table, actor: Actor, name: str | None) -> set[int]:
    """Try to take each seat at the gate, and return those that it would give."""
    sitter = Actor(actor.role, actor.phone_id or "no key yet")
    return {
        seat
        for seat in range(1, len(seating.seats_of(table)) + 1)
        if not gate.refusal(table, sitter, SetSeats((SeatChange(seat, name),), sit=True))
    }
