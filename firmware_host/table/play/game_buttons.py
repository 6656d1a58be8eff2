"""What a press means during a game. Only the use of a waiting die is left to the game itself."""

from firmware_host.common.structs import replace
from firmware_host.games import Move, Phase, Roll, Stop, Throw
from firmware_host.table import idleness, next_game
from firmware_host.table.commands import gate
from firmware_host.table.commands.game import OpenSetup, StartGame
from firmware_host.table.cues import CueKind
from firmware_host.table.input.buttons import DIRECTIONS, Button, Gesture, Touch
from firmware_host.table.phrases import Phrase, RefusedError, say
from firmware_host.table.state import Moment, Table

from . import computer, turns
from .match import Draft, Match


def press(table: Table, match: Match, gesture: Gesture, moment: Moment) -> Table:
    phase, now = match.position.phase, moment.now
    splitting = phase is Phase.MOVE and not match.computer_to_act
    if gesture.touch is Touch.REPEAT and not splitting:
        return table
    was_covered = match.resumed or match.lesson is not None
    match = replace(match, resumed=False, lesson=None, since=now if match.resumed else match.since)
    if gesture.holds(Button.NEXT):
        if match.over and gesture.by_hand and table.config.keeps_people:
            return gate.run(table, gate.BUTTONS, OpenSetup(rematch_names=True), moment)
        return _hint(table, match)
    if gesture.button is Button.NEXT and was_covered and (gesture.by_hand or not splitting):
        return table.with_running(match)
    if gesture.button is Button.UNDO:
        return _undo(table, match, now)
    if splitting:
        return _use_die(table, match, gesture, moment)
    if gesture.button is Button.NEXT:
        return _turn_page(table, match)
    if match.over:
        return _after_the_game(table, match, gesture, moment)
    return _roll_or_stop(table, match, gesture.button, moment)


def _with_draft(table: Table, match: Match, draft: Draft) -> Table:
    return table.with_running(replace(match, draft=draft))


def _hint(table: Table, match: Match) -> Table:
    if not table.settings.hints:
        raise RefusedError(say("Hints are off"))
    if match.over or match.computer_to_act:
        raise RefusedError(say("Nothing to decide now"))
    return _with_draft(table, match, replace(match.draft, hint_wanted=True, standings=False))


def _undo(table: Table, match: Match, now: float) -> Table:
    draft = match.draft
    if draft.entry or any(draft.split):
        cleared = replace(Draft.fresh(match.position), odds=draft.odds, intent=draft.intent)
        return _with_draft(table, match, cleared).cued(CueKind.UNDONE, now)
    return turns.undo(table, match, now)


def _use_die(table: Table, match: Match, gesture: Gesture, moment: Moment) -> Table:
    if gesture.button is Button.ROLL:
        raise RefusedError(match.controls.prompt(match))
    match match.controls.press(match, gesture):
        case Move() as move:
            return turns.play(table, match, move, moment)
        case Phrase() as remark:
            return table.with_running(match).cued(CueKind.CLICK, moment.now, remark)
        case draft:
            return _with_draft(table, match, draft)


def _turn_page(table: Table, match: Match) -> Table:
    draft = match.draft
    if match.position.phase is Phase.ROLL:
        return _with_draft(table, match, replace(draft, page=draft.page + 1, hint_wanted=False))
    return _with_draft(
        table, match, replace(draft, standings=not draft.standings, hint_wanted=False)
    )


def _after_the_game(table: Table, match: Match, gesture: Gesture, moment: Moment) -> Table:
    if gesture.button in DIRECTIONS:
        page = match.draft.page + DIRECTIONS[gesture.button]
        return _with_draft(table, match, replace(match.draft, page=page, standings=False))
    if table.closed:
        return idleness.start_attract(table, moment)
    if gesture.button is not Button.ROLL or not next_game.offers_rematch(table, match):
        return gate.run(table, gate.BUTTONS, OpenSetup(), moment)
    header = match.record.header
    first = header.first % header.players + 1
    names = tuple(seat.name for seat in match.seats)
    rematch = StartGame(match.plan, names, match.guests, first, undoable=gesture.by_hand)
    return gate.run(table, gate.BUTTONS, rematch, moment)


def _roll_or_stop(table: Table, match: Match, button: Button, moment: Moment) -> Table:
    if button is not Button.STOP and computer.awaits_real_die(match):
        return _enter_real_die(table, match, button, moment)
    if match.computer_to_act:
        if button is not Button.ROLL:
            raise RefusedError(say("The computer is playing"))
        return computer.act(table, match, moment)
    if button is Button.ROLL:
        return turns.play(table, match, Throw(), moment)
    if match.position.phase is Phase.ROLL:
        raise RefusedError(say("Roll first"))
    if button is not Button.STOP:
        raise RefusedError(say("ROLL again or STOP"))
    return turns.play(table, match, Stop(), moment)


def _enter_real_die(table: Table, match: Match, button: Button, moment: Moment) -> Table:
    entry, sides = match.draft.entry, match.game.sides
    if button is Button.ROLL:
        if not entry:
            raise RefusedError(say("Set the die with FORWARD first"))
        return turns.play(table, match, Roll(entry), moment)
    entry = entry % sides + 1 if button is Button.FORWARD else (entry - 1 if entry > 1 else sides)
    return _with_draft(table, match, replace(match.draft, entry=entry, standings=False))
