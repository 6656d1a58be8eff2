"""Who may send each command, and in which states of the table.

The gate refuses what this table forbids, and pages offer only what it allows. A command itself
checks only its own arguments, such as whether a move is legal or a seat is free.
"""

from enum import Enum, auto
from typing import NamedTuple

from firmware_host.common.structs import replace
from firmware_host.table import codes, dialogs, evening, phones, seating
from firmware_host.table.phrases import Phrase, say
from firmware_host.table.play import turns
from firmware_host.table.scenes import Answered, Guide, Overlay
from firmware_host.table.settings import Player
from firmware_host.table.state import Table

from . import device, game, invitations, moves, people, seats
from .actors import Actor, Command, Role


class Allowed(Enum):
    YES = auto()
    NO = auto()
    TURN = auto()  # yes, but from a phone only in its own turn
    HELP = auto()  # as TURN, and from any seated phone in the computer's turn
    STEP = auto()  # as HELP, but by the turn in which the step to take back was made
    SOLE = auto()  # yes, but from a phone only if nobody else is still playing


class Rule(NamedTuple):
    """Who may send a command, and whether it is allowed in each state. States can overlap."""

    who: Role
    kiosk: Allowed
    closed: Allowed  # a kiosk that sleeps until opening time
    opening: Allowed  # a game is on, and nobody has rolled yet
    mid_game: Allowed
    result: Allowed  # the game on the table is over
    question: Allowed  # the owner has to answer on the panel, or to wait for a restart


YES, NO, TURN, HELP, STEP = Allowed.YES, Allowed.NO, Allowed.TURN, Allowed.HELP, Allowed.STEP
SOLE = Allowed.SOLE
BUTTONS, SCRIPT, PAGE, PHONE = Role.BUTTONS, Role.SCRIPT, Role.PAGE, Role.PHONE
PLAYERS = BUTTONS | SCRIPT | PAGE | PHONE
KEEPERS = BUTTONS | Role.TRUSTED  # who alone may do what cannot be undone
ANY_PAGE = Role.WATCHER | Role.TRUSTED
CONTROLLERS = SCRIPT | Role.FLEET

# fmt: off
POLICY: dict[type[Command], Rule] = {
    #                             who                      kiosk closed opening mid  result question
    moves.Decide:            Rule(PLAYERS | Role.COMPUTER, YES,  NO,    HELP,   HELP, NO,   NO),
    moves.Redraft:           Rule(PAGE | PHONE,            YES,  NO,    TURN,   TURN, NO,   NO),
    moves.TakeBack:          Rule(PAGE | PHONE,            YES,  NO,    STEP,   STEP, STEP, NO),
    moves.GoOn:              Rule(PAGE | PHONE,            YES,  NO,    HELP,   HELP, NO,   NO),
    moves.CorrectPosition:   Rule(BUTTONS,                 NO,   NO,    YES,    YES,  NO,   NO),
    game.OpenSetup:          Rule(BUTTONS | PHONE,         YES,  NO,    YES,    SOLE, YES,  NO),
    game.LeaveSetup:         Rule(BUTTONS | PHONE,         YES,  NO,    YES,    YES,  YES,  NO),
    game.StartGame:          Rule(PLAYERS & ~PAGE,         YES,  YES,   YES,    SOLE, YES,  NO),
    game.Reset:              Rule(BUTTONS | CONTROLLERS,   YES,  YES,   YES,    YES,  YES,  NO),
    game.Pause:              Rule(PLAYERS,                 NO,   NO,    YES,    TURN, NO,   NO),
    game.Resume:             Rule(PLAYERS,                 NO,   NO,    YES,    TURN, YES,  NO),
    game.GiveUp:             Rule(KEEPERS,                 NO,   NO,    YES,    YES,  YES,  NO),
    seats.ChangeSetup:       Rule(PHONE,                   NO,   NO,    YES,    YES,  YES,  NO),
    seats.SetSeats:          Rule(PLAYERS,                 YES,  NO,    YES,    YES,  YES,  YES),
    people.DescribePerson:   Rule(KEEPERS | PHONE,         NO,   NO,    YES,    YES,  YES,  YES),
    people.Rename:           Rule(KEEPERS,                 NO,   NO,    YES,    YES,  YES,  NO),
    people.Forget:           Rule(KEEPERS,                 NO,   NO,    YES,    YES,  YES,  NO),
    invitations.Invite:      Rule(PLAYERS & ~SCRIPT,       NO,   NO,    TURN,   TURN, YES,  NO),
    invitations.Join:        Rule(ANY_PAGE,                NO,   NO,    YES,    YES,  YES,  YES),
    invitations.LeaveSeat:   Rule(PHONE,                   NO,   NO,    YES,    YES,  YES,  YES),
    invitations.FreeSeat:    Rule(BUTTONS,                 NO,   NO,    YES,    YES,  YES,  NO),
    invitations.SendAway:    Rule(BUTTONS,                 NO,   NO,    YES,    YES,  YES,  NO),
    device.Show:             Rule(BUTTONS,                 YES,  NO,    YES,    YES,  YES,  NO),
    device.ChangeSetting:    Rule(BUTTONS,                 YES,  NO,    YES,    YES,  YES,  NO),
    device.SetLanguage:      Rule(BUTTONS | PAGE,          YES,  YES,   YES,    YES,  YES,  YES),
    device.ForgetChoices:    Rule(Role.OWNER,              YES,  YES,   YES,    YES,  YES,  YES),
    device.StartGuide:       Rule(BUTTONS,                 YES,  NO,    YES,    YES,  YES,  NO),
    device.LeaveService:     Rule(BUTTONS,                 YES,  NO,    YES,    YES,  YES,  NO),
    device.StartSelfTest:    Rule(BUTTONS | Role.OWNER,    YES,  YES,   YES,    YES,  YES,  NO),
    device.Sleep:            Rule(CONTROLLERS,             YES,  YES,   YES,    YES,  YES,  NO),
    device.Wake:             Rule(CONTROLLERS,             YES,  YES,   YES,    YES,  YES,  YES),
    device.Hours:            Rule(Role.CLOCK,              YES,  YES,   YES,    YES,  YES,  YES),
}
# fmt: on

# From a phone these wait until no menu is open, as they would pull it from under somebody's hands.
NOT_OVER_A_MENU = {
    *(game.OpenSetup, game.LeaveSetup, game.StartGame, game.Pause, game.Resume),
    *(seats.ChangeSetup, invitations.Invite),
}

CLOSED = say("Asleep until opening time or WAKE")
NOT_YOUR_TURN = say("It is not your turn")


def refusal(table: Table, actor: Actor, command: type[Command]) -> Phrase | None:
    """Return why this actor may not send this kind of command now, or None if it may."""
    rule, roles = POLICY[command], actor.roles(table)
    if not rule.who & roles:
        stranger = PHONE in rule.who and PHONE not in roles
        return say("Join the table first") if stranger else say("Use the table's own buttons")
    if actor.role is Role.COMPUTER and isinstance(table.scene, Guide):
        table = replace(table, match=None)  # the players' game behind it is not the one it plays
    for state, reason in states_of(table).items():
        allowed = getattr(rule, state)
        if allowed is NO or (PHONE in roles and not _phone_may(table, actor, allowed)):
            return say("Others are still playing") if allowed is SOLE else reason
    if (
        PHONE in roles
        and command in NOT_OVER_A_MENU
        and isinstance(codes.behind_invitation(table), Overlay)
    ):
        return say("Close the menu first")
    return None


def ends_a_series(before: Table, after: Table, actor: Actor) -> bool:
    """Whether a phone has begun a game that leaves other people's series unfinished."""
    if PHONE not in actor.roles(before) or after.matches_begun == before.matches_begun:
        return False
    held = evening.hold_series(before)
    matches = (after.require_match(), *(game.match for game in after.paused))
    if not held.series.games or max(matches, key=lambda it: it.key).series.games:
        return False
    # A seat that has been given to the computer still counts, while its phone is there.
    holders = phones.holders(before, seating.seats_of(before)).values()
    others = held.settings.plan.people - bool(actor.seat(before))
    return others > 0 or any(holder != actor.phone_id for holder in holders)


def may_press(table: Table, actor: Actor) -> bool:
    """Whether a page may work the six buttons, and so all that the menus offer."""
    return PAGE in actor.roles(table)


def states_of(table: Table) -> dict[str, Phrase]:
    """Return the columns of `Rule` that apply now, each with its reason for a refusal."""
    states, match, dialog = {}, table.match, dialogs.pinned(table)
    if table.closed_for_the_night:
        states["closed"] = CLOSED
    if table.config.kiosk:
        states["kiosk"] = say("A kiosk does not offer this")
    if dialog and not isinstance(dialog, Answered):
        asks = not dialog.question.final
        states["question"] = say("Answer the table first") if asks else dialogs.ONE_MOMENT
    if match and match.over:
        states["result"] = say("The game is over")
    elif match:
        states["mid_game" if match.begun else "opening"] = NOT_YOUR_TURN
    return states


def _phone_may(table: Table, actor: Actor, allowed: Allowed) -> bool:
    """Whether it is this phone's moment. A seat that the computer plays is no phone's own."""
    if allowed is YES:
        return True
    phone, match = phones.find(table, actor.phone_id), table.require_match()
    own = phone and phone.sitting and phones.persons_seat(phone, match.seats)
    if allowed is SOLE:
        return _still_playing(table) <= {own}
    seat = (allowed is STEP and turns.seat_to_take_back(match)) or match.position.turn
    if match.player(seat) is Player.PERSON:
        return own == seat
    return bool(own) and allowed is not TURN


def _still_playing(table: Table) -> set[int]:
    """Return the seats that are a person's, or await her phone. Nobody is out of a series."""
    match = table.require_match()
    held = phones.holders(table, match.seats)
    standing = (
        seat
        for seat, space in enumerate(match.position.pieces, 1)
        if space is not None or match.plan.series
    )
    return {seat for seat in standing if match.player(seat) is Player.PERSON or seat in held}
