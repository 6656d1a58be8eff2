"""Short ways to write the usual commands, and to send one as somebody who may."""

from firmware_host.table import Actor, Plan, Player, Request, Role
from firmware_host.table.codes import CODE_SECONDS
from firmware_host.table.commands.actors import Command
from firmware_host.table.commands.device import Show
from firmware_host.table.commands.game import StartGame
from firmware_host.table.commands.policy import POLICY
from firmware_host.table.commands.seats import SeatChange, SetSeats
from firmware_host.table.scenes import CodeScreen, Purpose

USUAL_SENDERS = Role.SCRIPT, Role.TRUSTED, Role.BUTTONS, Role.CLOCK, Role.OWNER


def phone(key):
    return Actor(Role.WATCHER, key)


def as_event(event, actor=None):
    """A command comes from the first of the usual senders that may send it."""
    if not isinstance(event, Command):
        return event
    who = POLICY[type(event)].who
    who |= Role.TRUSTED if Role.PAGE in who else who
    return Request(actor or Actor(next(it for it in USUAL_SENDERS if it in who)), event)


def new_game(game, players):
    return StartGame(Plan(game, players))


def name_seats(names):
    changes = (SeatChange(seat, name, None) for seat, name in enumerate(names, 1))
    return SetSeats(tuple(changes), whole_game=True)


def fill_seat(seat, name, player=Player.PERSON):
    return SetSeats((SeatChange(seat, name, player),))


def sit_in(seat, name=None):
    return SetSeats((SeatChange(seat, name),), sit=True)


def show_owner_code(harness):
    return Show(CodeScreen(harness.table.scene, Purpose.OWNER, harness.now + CODE_SECONDS))
