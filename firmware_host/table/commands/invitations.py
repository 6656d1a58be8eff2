"""Commands about phones: inviting them, joining, leaving a seat, and sending them away."""

from firmware_host.common.structs import replace
from firmware_host.table import codes, phones
from firmware_host.table.cues import CueKind
from firmware_host.table.phrases import RefusedError, say
from firmware_host.table.scenes import Purpose
from firmware_host.table.state import Moment, Phone, Table

from .actors import Actor, Command


class Invite(Command, frozen=True):
    """Show a code with which phones can join."""

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        if not table.config.invites:
            raise RefusedError(say("This table invites no phones"))
        return codes.show(table, Purpose.JOIN, moment.now)


class Join(Command, frozen=True):
    """Let the sender's phone in, if it gives the words of a valid code."""

    words: str

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        if actor.phone_id is None or not codes.is_right(table, Purpose.JOIN, self.words):
            raise RefusedError(say("That code is wrong, or too old"))
        phone = phones.find(table, actor.phone_id) or Phone(actor.phone_id, invited=True)
        return phones.update(table, replace(phone, invited=True)).cued(CueKind.CLICK, moment.now)


class LeaveSeat(Command, frozen=True):
    """Give up the sender's seat. In this game, any phone may then hand it to the computer."""

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        phone = phones.find(table, actor.phone_id)
        assert phone, "the policy admits only phones"
        if (match := table.match) and (seat := phones.persons_seat(phone, match.seats)):
            table = replace(table, match=replace(match, vacated=match.vacated | {seat}))
        return phones.update(table, replace(phone, sitting=False))


class FreeSeat(Command, frozen=True):
    """Release a seat's phone, which is lost, has a flat battery or took the wrong seat."""

    seat: int

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        match = table.require_match()
        for phone in phones.known(table):
            if phones.persons_seat(phone, match.seats) == self.seat:
                table = phones.update(table, Phone(phone.id, phone.invited))
        guests = ("" if seat == self.seat else it for seat, it in enumerate(match.guests, 1))
        return replace(table, match=replace(match, guests=tuple(guests)))


class SendAway(Command, frozen=True):
    """Forget every phone and code, which turns the phones' page off."""

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        alone = replace(table, phones=(), codes=())
        return alone.cued(CueKind.CLICK, moment.now, say("The phones are sent away"))
