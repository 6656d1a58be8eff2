"""The parts of a frame that differ from page to page: what it may do, and its language."""

from firmware_host import views
from firmware_host.table import Actor, Phrase, Role, Table, codes, phones, seating
from firmware_host.table.commands import gate, policy
from firmware_host.table.commands.seats import SeatChange, SetSeats

from .board import phrase_json
from .evening import evening_json
from .offers import COMMANDS
from .sources import Json
from .waiting import waiting_for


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
        vacated = table.match and table.match.vacated
        if (
            now := (actor, seating.seats_of(table), table.phones, states, vacated)
        ) != self._seating:
            self._seating, self._seat_parts = now, _seat_parts(table, actor)
        if seen.language != table.language:
            parts["caption"] = views.caption(seen)
        parts["acts"] = [it.__name__ for it in COMMANDS if not policy.refusal(table, actor, it)]
        parts["evening"] = evening_json(table, actor) if parts["phone"] else None
        parts["waiting"] = phrase_json(waiting_for(table, actor)._asdict())
        return parts | self._seat_parts


def as_seen_by(actor: Actor, table: Table) -> Table:
    """Return the table for one page: a watcher's has no codes, and a phone's is in its language."""
    if Role.PHONE in actor.roles(table) and (phone := phones.find(table, actor.phone_id)):
        table = table.with_visit(language=phones.language_of(table, phone))
    return table if actor.role is Role.TRUSTED else codes.without_secrets(table)


def _seat_parts(table: Table, actor: Actor) -> Json:
    """Try to take each seat at the gate, and say which it would give, and why not the others."""
    sitter = Actor(actor.role, actor.phone_id or "no key yet")
    seats = range(1, len(seating.seats_of(table)) + 1)

    def refusals(name: str | None) -> list[Phrase | None]:
        changes = (SetSeats((SeatChange(seat, name),), sit=True) for seat in seats)
        return [gate.refusal(table, sitter, change) for change in changes]

    named = refusals("Somebody else")
    reasons = [with_name and bare for with_name, bare in zip(named, refusals(None), strict=True)]
    return {
        "openSeats": [seat for seat in seats if not reasons[seat - 1]],
        "seatRefusals": [*map(phrase_json, reasons)],
        "mayName": not all(named),
    }
