"""The gate that every command goes through: check the policy, wake the table, and apply it."""

from firmware_host.common.structs import replace
from firmware_host.table import dialogs, idleness
from firmware_host.table.phrases import Phrase, RefusedError
from firmware_host.table.state import Handled, Moment, Table

from . import policy
from .actors import Actor, Command, Role

BUTTONS = Actor(Role.BUTTONS)


def handle(table: Table, actor: Actor, command: Command, moment: Moment) -> Handled:
    """Apply a command from a remote, waking the table first. A refused one changes nothing."""
    try:
        _admit(table, actor, command)
        awake = _wake(table, actor, moment.now) if command.wakes else table
        return _apply(awake, actor, command, moment), None
    except RefusedError as error:
        return table, error.reason


def run(table: Table, actor: Actor, command: Command, moment: Moment) -> Table:
    """Apply a menu's or the computer's command at a table that is awake. Raises `RefusedError`."""
    _admit(table, actor, command)
    return _apply(table, actor, command, moment)


def refusal(table: Table, actor: Actor, command: Command) -> Phrase | None:
    """Try a command on a copy of the table, so that a page can offer only what would work."""
    return handle(table, actor, command, Moment(table.active_at, lambda _: 1, lambda _: 1))[1]


def _admit(table: Table, actor: Actor, command: Command) -> None:
    if reason := policy.refusal(table, actor, type(command)):
        raise RefusedError(reason)


def _wake(table: Table, actor: Actor, now: float) -> Table:
    """Wake the table. A command that wakes a closed kiosk also opens it."""
    closed = table.closed and not table.asleep
    visited_at = now if actor.roles(table) & policy.PLAYERS else table.visited_at
    return replace(
        idleness.wake(table, now), closed=closed, visited_at=visited_at, code_so_far=None
    )


def _apply(table: Table, actor: Actor, command: Command, moment: Moment) -> Table:
    return dialogs.behind_pinned(table, lambda behind: command.apply(behind, actor, moment))
