"""Writes the table's phones for the store, and reads them back from any release."""

from firmware_host.common.structs import replace
from firmware_host.table import Table, phones, seating
from firmware_host.table.state import Phone


def phones_json(table: Table) -> list[dict[str, object]]:
    return [
        {
            "id": phone.id,
            "invited": phone.invited,
            "sitting": phone.sitting,
            "person": [phone.name],  # Forget looks for names in old copies only within lists
            "seat": phones.seat_of(table, phone),  # for an earlier release, after a rollback
        }
        for phone in table.phones
    ]


def restore_phones(table: Table, stored: object) -> Table:
    """Add the stored phones to the table. An entry that makes no sense is skipped."""
    for entry in stored if isinstance(stored, list) else ():
        match entry:
            case {"id": str(key), "invited": bool(invited), "person": [str(name)], "sitting": sits}:
                table = phones.update(table, Phone(key, invited, name, bool(sits)))
            case {"id": str(key), "invited": bool(invited), "seat": int() | None as seat}:
                table = _migrate(table, Phone(key, invited), seat or 0)
    return table


def _migrate(table: Table, phone: Phone, number: int) -> Table:
    """Give a phone that was stored with only a seat's number to whoever has that seat."""
    seats = list(seating.seats_of(table, spare=True))
    if not 1 <= number <= len(seats):
        return phones.update(table, phone)
    seat = seats[number - 1]
    table = phones.sit(table, phone, seat.name)
    seats[number - 1] = seat._replace(guest=phone.id)
    guests = tuple(seat.guest for seat in seats)
    match, settings = table.match, replace(table.settings, guests=guests)
    return replace(table, settings=settings, match=match and replace(match, guests=guests))
