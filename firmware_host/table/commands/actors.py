"""Who can send a command, and the base class of all commands."""

from enum import Flag, auto
from typing import ClassVar, NamedTuple

from msgspec import Struct

from firmware_host.table import phones
from firmware_host.table.state import Moment, Table


class Role(Flag):
    BUTTONS = auto()  # whoever works the menus
    SCRIPT = auto()  # the control protocol
    FLEET = auto()  # MQTT
    OWNER = auto()  # the settings page
    COMPUTER = auto()  # a computer player
    CLOCK = auto()  # the opening hours
    WATCHER = auto()  # a page without the token
    TRUSTED = auto()  # a page that has the token, or needs none
    # `Actor.roles` gives a page one of these two as well, or neither.
    PAGE = auto()  # it is trusted and has no seat, so it works the whole table
    PHONE = auto()  # it has joined or taken a seat, so it acts for one person


class Actor(NamedTuple):
    """The sender of a command, as far as a remote can authenticate it."""

    role: Role
    phone_id: str | None = None  # of a page that has shown a key

    def roles(self, table: Table) -> Role:
        """Return the actor's role, with the one that a page has by joining or sitting down."""
        if self.seat(table):
            return self.role | Role.PHONE
        if self.role is Role.TRUSTED:
            return self.role | Role.PAGE
        phone = phones.find(table, self.phone_id)
        return self.role | Role.PHONE if phone and phone.invited else self.role

    def seat(self, table: Table) -> int | None:
        phone = phones.find(table, self.phone_id)
        return phones.seat_of(table, phone) if phone else None


class Command(Struct, frozen=True):
    # Whether the gate wakes the table first, and counts a player's command as part of a visit.
    wakes: ClassVar[bool] = True

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        """Return the changed table, or raise `RefusedError`. Only the gate calls this."""
        raise NotImplementedError


class Request(Struct, frozen=True):
    """The event that brings a command to the reducer."""

    actor: Actor
    command: Command
    stage_id: str | None = None  # refused unless the table is still at this one: see gate.py
