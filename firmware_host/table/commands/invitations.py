"""Commands about phones: inviting them, joining, leaving a seat, and sending them away."""

from firmware_host.common.structs import replace
from firmware_host.table import codes, phones, seating
from firmware_host.table.cues import CueKind
from firmware_host.table.phrases import RefusedError, say
from firmware_host.table.scenes import Purpose
from firmware_host.table.state import Moment, Phone, Presence, Table

from .actors import Actor, Command


class Invite(Command, frozen=True):
    """Show a code with which phones can join."""

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        if not table.config.invites:
            raise RefusedError(say("This table invites no phones"))
        return codes.show(table, Purpose.JOIN, moment.now)


class Join(Command, frozen=True):
    """Let the sender's phone in. One whose person has no seat starts afresh, as anybody's."""

    words: str

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        if actor.phone_id is None or not codes.is_right(table, Purpose.JOIN, self.words):
            raise RefusedError(say("That code is wrong, or too old"))
        phone = phones.find(table, actor.phone_id)
        if not (phone and phones.persons_seat(phone, seating.seats_of(table))):
            phone = Phone(actor.phone_id, invited=True)
        return phones.update(table, replace(phone, invited=True)).cued(CueKind.CLICK, moment.now)


class LeaveSeat(Command, frozen=True):
    """Get up. Until the game ends, other phones may hand the seat to the computer."""

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        phone = phones.find(table, actor.phone_id)
        assert phone, "the policy admits only phones"
        return phones.update(table, replace(phone, presence=Presence.LEFT))


class FreeSeat(Command, frozen=True):
    """Part a phone from its person, so that another can take her seat when it is lost or flat."""

    phone_id: str

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        phone = phones.find(table, self.phone_id)
        return phones.update(table, Phone(phone.id, phone.invited)) if phone else table


class SendAway(Command, frozen=True):
    """Forget every phone and code, which turns the phones' page off."""

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        alone = replace(table, phones=(), codes=())
        return alone.cued(CueKind.CLICK, moment.now, say("The phones are sent away"))
