"""Makes a match, and plays or undoes one statement, for the buttons and for commands alike."""

import math

from firmware_host.common.structs import replace
from firmware_host.games import GAMES, Phase, Roll, Setup, Statement, Stop, Throw, first_setup
from firmware_host.records import Header, Record
from firmware_host.table import evening
from firmware_host.table.cues import Cue, CueKind
from firmware_host.table.phrases import RefusedError, say
from firmware_host.table.scenes import Attract, Guide
from firmware_host.table.settings import Plan, Player
from firmware_host.table.state import Moment, Table

from . import teaching
from .match import Draft, Match

# How long a finger's ROLL is ignored.
AFTER_A_ROLL = 0.6  # in quick play, until the die has tumbled and been seen
AFTER_A_STOP = 0.5  # whoever meant to press ROLL must not roll for the next player
AFTER_A_SURPRISE = 1.0  # a bust, a win or the computer has ended the turn in a run of presses


def new_match(table: Table, plan: Plan, first: int, now: float) -> Match:
    game = GAMES[plan.game]
    record = Record.begin(Header(game, plan.players, first=first))
    if plan.fair is None and table.config.fair_start:
        plan = replace(plan, fair=True)
    quick = table.config.limits.quick_start
    if setup := first_setup(record.position, plan.short, quick, bool(plan.fair)):
        record = record.play(setup)
    return Match(table.matches_begun + 1, plan, record, Draft.fresh(record.position), now)


def play(table: Table, match: Match, action: Statement | Throw, moment: Moment) -> Table:
    """Add a legal statement to the record. A `Throw` first rolls the electronic die."""
    if isinstance(action, Stop) and (entry := match.draft.entry):
        raise RefusedError(say("ROLL confirms the {face}. UNDO clears it", face=entry))
    if not isinstance(action, Throw):
        return _add(table, match, action, moment.now)
    die = moment.lot if isinstance(table.scene, Attract) else moment.die
    guided = isinstance(table.scene, Guide)
    face = teaching.practice_face(match) if guided else die(match.game.sides)
    table = _add(table, match, Roll(face), moment.now)
    return replace(table, cue=replace(table.cue, tumbles=True))


def _add(table: Table, match: Match, statement: Statement, now: float) -> Table:
    before = match.position
    match = match.at(match.record.play(statement), now)
    if isinstance(statement, Setup):
        return table.with_running(match).cued(CueKind.BEGUN, now)
    cue_kind = (
        CueKind.OVER if match.over else match.controls.cue_kind(before, statement, match.position)
    )
    match = replace(match, roll_locked_until=now + _lock_seconds(table, match, before.turn))
    return replace(evening.count_result(table, match).with_running(match), cue=Cue(cue_kind, now))


def _lock_seconds(table: Table, match: Match, mover: int) -> float:
    phase, rolled = match.position.phase, isinstance(match.record.last, Roll)
    by_person = match.player(mover) is Player.PERSON
    if phase in (Phase.ROLL, Phase.OVER):
        return AFTER_A_STOP if by_person and not (rolled or match.over) else AFTER_A_SURPRISE
    tumbles = rolled and not match.plan.real_die
    return AFTER_A_ROLL if tumbles and by_person and table.quick_play else 0


def undo(table: Table, match: Match, now: float) -> Table:
    if match.displaced and not match.begun:
        table = replace(table, tonight=match.cleared) if match.cleared.games else table
        # It keeps its key, by which the history knows it for the same game.
        match = replace(match.displaced, since=now, resumed=not match.displaced.over)
        return replace(table, match=match).cued(CueKind.UNDONE, now)
    by_hand = match.piece_moves and table.has_pieces
    reminder = say("Put back any piece that you moved") if by_hand else None
    earlier, _ = _last_decision(match)
    table = evening.count_result(table, match, -1)
    match = replace(match.at(earlier, now), roll_locked_until=-math.inf)
    match = replace(match, inherited=min(match.inherited, match.record.length))
    return table.with_running(match).cued(CueKind.UNDONE, now, reminder)


def can_undo(match: Match) -> bool:
    try:
        return bool(_last_decision(match))
    except RefusedError:
        return not match.begun  # a new game can be taken back


def seat_to_take_back(match: Match) -> int | None:
    """Return the seat whose step a page may take back now, if any.

    That is a step of this turn, or a real die's number: a mistyped one may have ended its turn,
    or the game.
    """
    try:
        earlier, undone = _last_decision(match)
    except RefusedError:
        return None
    in_mid_turn = match.position.phase in (Phase.MOVE, Phase.DECIDE) and not match.computer_to_act
    return earlier.position.turn if in_mid_turn or isinstance(undone, Roll) else None


def _last_decision(match: Match) -> tuple[Record, Statement | None]:
    """Return the record before a person's last statement, and that statement.

    The computer's own are passed over, as it would only decide the same again.
    """
    for link in match.record.rewind():
        if link.previous is None or (match.opens_with_setup and link.length == 1):
            break
        if isinstance(link.last, Roll):
            if not match.plan.real_die:
                raise RefusedError(say("A roll cannot be undone"))
            return link.previous, link.last
        by_person = match.player(link.previous.position.turn) is Player.PERSON
        if by_person or isinstance(link.last, Setup):
            return link.previous, link.last
    raise RefusedError(say("Nothing to undo"))
