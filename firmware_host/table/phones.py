"""The phones at the table: joining with a code, taking a seat, and being sent away."""

from firmware_host.common.structs import replace

from . import codes, people
from .cues import CueKind
from .events import Join, TakeSeat
from .menus.forms import Field
from .phrases import RefusedError, say
from .scenes import Menu, Purpose
from .settings import Phone, Player
from .state import Moment, Table

MOST_PHONES = 32


def known(table: Table) -> tuple[Phone, ...]:
    """A table that has become a kiosk, or takes no more invitations, lets its old phones go."""
    config = table.config
    phones = () if config.kiosk else table.settings.phones
    return tuple(phone for phone in phones if config.invites or not phone.invited)


def find(table: Table, phone_id: str | None) -> Phone | None:
    return next((phone for phone in known(table) if phone.id == phone_id), None)


def page_wanted(table: Table, besides: Purpose | None = None) -> bool:
    """Whether the page has to be on for the local network, for any purpose `besides` that one."""
    purposes = {codes.wanted(table), *(code.purpose for code in table.codes)} - {None, besides}
    return bool(purposes) or any(phone.invited for phone in known(table))


def join(table: Table, event: Join, now: float) -> Table:
    if not codes.is_right(table, Purpose.JOIN, event.words):
        raise RefusedError(say("That code is wrong, or too old"))
    seat = before.seat if (before := find(table, event.phone)) else None
    return _with(table, Phone(event.phone, seat, invited=True)).cued(CueKind.CLICK, now)


def take_seat(table: Table, event: TakeSeat) -> Table:
    phone, seat = find(table, event.phone), event.seat
    if table.config.kiosk or not (phone or event.trusted):
        raise RefusedError(say("Join the table first"))
    if seat is not None:
        table = following(table, people.fill_seat(table, seat, event.name, Player.PERSON))
    if seat and any(other.seat == seat and other.id != event.phone for other in known(table)):
        raise RefusedError(say("That seat is taken"))
    return _with(table, Phone(event.phone, seat, invited=bool(phone and phone.invited)))


def following(before: Table, after: Table) -> Table:
    """When people change seats, their phones go with them."""
    if not after.settings.phones or (old := _names(before)) == (new := _names(after)):
        return after
    moves = {seat: new.index(name) + 1 for seat, name in enumerate(old, 1) if name and name in new}
    vacated = (seat for seat in moves if seat not in moves.values())

    def seat_of(phone: Phone) -> int | None:
        if phone.seat in moves:
            return moves[phone.seat]
        return next(vacated, None) if phone.seat in moves.values() else phone.seat

    return _keeping(after, *(replace(it, seat=seat_of(it)) for it in after.settings.phones))


def _names(table: Table) -> tuple[str, ...]:
    return people.seated(table) if table.match or people.setup_behind(table.scene) else ()


def _with(table: Table, phone: Phone) -> Table:
    phones = [other for other in known(table) if other.id != phone.id]
    if len(phones) >= MOST_PHONES:
        phones.remove(next(other for other in phones if other.seat is None))
    return _keeping(table, *phones, *([phone] if phone.seat or phone.invited else []))


def _keeping(table: Table, *phones: Phone) -> Table:
    return replace(table, settings=replace(table.settings, phones=phones))


def menu_fields(table: Table, menu: Menu) -> list[Field]:
    def invite(moment: Moment) -> Table:
        return codes.opened(replace(table, scene=menu.behind), Purpose.JOIN, moment.now)

    def send_away(moment: Moment) -> Table:
        alone = replace(_keeping(table), codes=()).back(moment.now)
        return alone.cued(CueKind.CLICK, moment.now, say("The phones are sent away"))

    fields = [Field(say("Invite phones"), open=invite)] if table.config.invites else []
    if known(table) or page_wanted(table, besides=Purpose.OWNER):
        fields.append(Field(say("Send phones away"), open=send_away, verb=say("do it")))
    return fields


def seat_fields(table: Table) -> list[Field]:
    """One for each seat that a phone holds, to free it when that phone is lost or flat."""

    def field(phone: Phone) -> Field:
        label = say("Phone in seat {seat}", seat=phone.seat)
        unseated = _with(table, replace(phone, seat=None))
        return Field(label, open=lambda _: unseated, verb=say("free it"))

    seated = (phone for phone in known(table) if phone.seat)
    return [field(phone) for phone in sorted(seated, key=lambda phone: phone.seat or 0)]
