"""Which phones the table knows, and which seat each one has.

A phone belongs to a person, and has whichever seat that person has in the game on the table. If
the seat has no name, the game remembers her as its `guest`.
"""

from collections.abc import Sequence

from firmware_host.common.structs import replace
from firmware_host.common.text import fold

from . import codes, seating
from .scenes import Purpose
from .settings import Seat
from .state import Phone, Table

MOST_PHONES = 32


def known(table: Table) -> tuple[Phone, ...]:
    """Return the phones that the config still allows. A kiosk has none."""
    config = table.config
    phones = table.phones if config.keeps_people else ()
    return tuple(phone for phone in phones if config.invites or not phone.invited)


def find(table: Table, phone_id: str | None) -> Phone | None:
    return next((phone for phone in known(table) if phone.id == phone_id), None)


def belongs_to(phone: Phone, name: str) -> bool:
    return bool(name) and fold(phone.name) == fold(name)


def persons_seat(phone: Phone, seats: Sequence[Seat]) -> int | None:
    """Return the seat with the name of the phone's person, or else the one where she is a guest."""
    named = [n for n, seat in enumerate(seats, 1) if belongs_to(phone, seat.name)]
    as_guest = [n for n, seat in enumerate(seats, 1) if not seat.name and seat.guest == phone.id]
    return next(iter(named + as_guest), None)


def holders(table: Table, seats: Sequence[Seat]) -> dict[int, str]:
    """Return the id of the phone that sits in each of these seats, by the seat's number."""
    held = ((persons_seat(it, seats), it.id) for it in known(table) if it.sitting)
    return {number: phone_id for number, phone_id in held if number}


def seat_of(table: Table, phone: Phone) -> int | None:
    """Return the seat that the phone holds: in the game on the table or, in setup, in the next."""
    return persons_seat(phone, seating.seats_of(table)) if phone.sitting else None


def language_of(table: Table, phone: Phone) -> str:
    """Return its person's language, or else the table's. It does not follow the turn."""
    return table.language_of(phone.name) or table.own_language


def update(table: Table, phone: Phone) -> Table:
    """Add or replace a phone. If there are too many, drop the oldest that has no seat."""
    phones = [other for other in table.phones if other.id != phone.id]
    if len(phones) >= MOST_PHONES:
        phones.remove(min(phones, key=lambda other: seat_of(table, other) is not None))
    return replace(table, phones=(*phones, phone))


def sit(table: Table, phone: Phone, name: str) -> Table:
    """Make a phone that of this person, in place of any other that she has used."""
    others = (replace(it, sitting=False) if belongs_to(it, name) else it for it in table.phones)
    return update(replace(table, phones=tuple(others)), replace(phone, name=name, sitting=True))


def page_wanted(table: Table, besides: Purpose | None = None) -> bool:
    """Whether the page has to be on for the local network, for any purpose `besides` that one."""
    return bool(codes.in_use(table) - {besides}) or any(phone.invited for phone in known(table))
