"""Beginning a game, playing a decision and undoing one, for every source of input."""

import math

from firmware_host.common.names import by_seat, for_record
from firmware_host.common.structs import replace
from firmware_host.games import (
    IllegalError,
    Phase,
    Roll,
    Setup,
    Statement,
    Stop,
    Throw,
    short_start,
)
from firmware_host.records import Header, Record
from firmware_host.table import people
from firmware_host.table.cues import Cue, CueKind
from firmware_host.table.events import Decide
from firmware_host.table.input.buttons import Source
from firmware_host.table.phrases import RefusedError, say, verbatim
from firmware_host.table.scenes import Attract, Playing
from firmware_host.table.settings import Plan, Player
from firmware_host.table.state import Moment, Table

from .match import Draft, Match

ROLL_LOCK_SECONDS = 1.0


def new_match(table: Table, plan: Plan, first: int, names: tuple[str, ...], now: float) -> Match:
    game = table.config.game_named(plan.game)
    names = for_record(by_seat(names, plan.players))
    record = Record.begin(Header(game, plan.players, names, first))
    if plan.short:
        quick = table.config.kiosk is not None and table.config.kiosk.quick_start
        record = record.play(short_start(record.position, quick))
    return Match(table.matches_begun + 1, plan, record, Draft.fresh(record.position), now)


def begin(
    table: Table,
    plan: Plan,
    now: float,
    first: int = 1,
    names: tuple[str, ...] = (),
    displaced: Match | None = None,
) -> Table:
    match = new_match(table, plan, first, names or table.config.names, now)
    if displaced:
        match = replace(match, displaced=replace(displaced, displaced=None))
    settings = table.settings if table.config.kiosk else replace(table.settings, plan=plan)
    table = replace(table, match=match, matches_begun=match.key, scene=Playing(), settings=settings)
    return people.welcomed(table).cued(CueKind.BEGUN, now)


def rematch(table: Table, match: Match, now: float, undoable: bool) -> Table:
    header, displaced = match.record.header, match if undoable else None
    return begin(table, match.plan, now, header.first % header.players + 1, header.names, displaced)


def match_to_act_in(
    table: Table, seat: int | None, position_id: str | None, by_computer: bool = False
) -> Match:
    """The game in front, if this seat is to act in this position."""
    match = table.running
    if match is None or (match is not table.match and not by_computer):
        raise RefusedError(say("Close the menu first") if table.match else say("No game is on"))
    if match.over:
        raise RefusedError(say("The game is over"))
    if position_id and position_id != table.position_id:
        raise RefusedError(say("The game has moved on"))
    if seat not in (None, match.position.turn):
        raise RefusedError(say("It is not your turn"))
    return match


def decide(table: Table, event: Decide, moment: Moment) -> Table:
    """Play a decision that was handed over whole, if it comes from whoever is to act."""
    decision, by_computer = event.decision, event.source is Source.COMPUTER
    match = match_to_act_in(table, event.seat, event.position_id, by_computer)
    if isinstance(decision, Roll) and not match.plan.real_die:
        raise RefusedError(say("The table rolls the die"))
    if isinstance(decision, Throw) and match.plan.real_die:
        raise RefusedError(say("Say what your die shows"))
    wants_a_roll = match.position.phase is Phase.ROLL or match.draft.intent == Throw()
    rolled_for_it = isinstance(decision, Roll) and wants_a_roll
    if match.computer_to_act and not (by_computer or rolled_for_it):
        raise RefusedError(say("The computer is playing"))
    try:
        # Any face will do to ask the rules. A refused roll must not use up one of a seed's.
        match.record.play(Roll(1) if isinstance(decision, Throw) else decision)
    except IllegalError as error:
        raise RefusedError(verbatim(str(error))) from error
    return play(table, match, decision, moment)


def play(table: Table, match: Match, action: Statement | Throw, moment: Moment) -> Table:
    """Add a legal statement to the record. A `Throw` first rolls the electronic die."""
    if isinstance(action, Stop) and (entry := match.draft.entry):
        raise RefusedError(say("ROLL confirms the {face}. UNDO clears it", face=entry))
    if not isinstance(action, Throw):
        return _add(table, match, action, moment.now)
    die = moment.lot if isinstance(table.scene, Attract) else moment.die
    table = _add(table, match, Roll(die(match.position.game.sides)), moment.now)
    return replace(table, cue=replace(table.cue, tumbles=True))


def _add(table: Table, match: Match, statement: Statement, now: float) -> Table:
    before = match.position
    match = match.at(match.record.play(statement), now)
    if isinstance(statement, Setup):
        return table.with_running(match).cued(CueKind.BEGUN, now)
    cue_kind = (
        CueKind.OVER if match.over else match.controls.cue_kind(before, statement, match.position)
    )
    if match.position.phase in (Phase.ROLL, Phase.OVER):
        match = replace(match, roll_locked_until=now + ROLL_LOCK_SECONDS)
    if table.config.kiosk and isinstance(table.scene, Playing):
        match = _taught(match, cue_kind)
    return replace(table.with_running(match), cue=Cue(cue_kind, now))


def _taught(match: Match, cue_kind: CueKind) -> Match:
    # A lesson in mid-turn speaks to the mover, so it waits for a person's turn.
    if cue_kind in match.taught or (
        match.position.phase is not Phase.ROLL and match.computer_to_act
    ):
        return match
    return replace(match, lesson=match.controls.lesson(cue_kind), taught=match.taught | {cue_kind})


def undo(table: Table, match: Match, now: float) -> Table:
    if match.displaced and not match.begun:
        # It keeps its key, by which the history knows it for the same game.
        match = replace(match.displaced, since=now, resumed=not match.displaced.over)
        return replace(table, match=match).cued(CueKind.UNDONE, now)
    by_hand = match.piece_moves and not table.config.kiosk
    reminder = say("Put back any piece that you moved") if by_hand else None
    match = replace(match.at(_taken_back(match), now), roll_locked_until=-math.inf)
    match = replace(match, inherited=min(match.inherited, match.record.length))
    return table.with_running(match).cued(CueKind.UNDONE, now, reminder)


def _taken_back(match: Match) -> Record:
    """The record less its last statement by a person; a computer would only decide the same."""
    for link in match.record.rewind():
        if link.previous is None or (match.plan.short and link.length == 1):
            break
        if isinstance(link.last, Roll):
            if not match.plan.real_die:
                raise RefusedError(say("A roll cannot be undone"))
            return link.previous
        by_person = match.player(link.previous.position.turn) is Player.PERSON
        if by_person or isinstance(link.last, Setup):
            return link.previous
    raise RefusedError(say("Nothing to undo"))
