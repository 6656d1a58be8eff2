"""Computer seats, hints and odds: which AI requests are open, and when the computer moves."""

import math

from firmware_host.common.structs import replace
from firmware_host.games import Decision, Phase, Throw
from firmware_host.table.commands import gate
from firmware_host.table.commands.actors import Actor, Role
from firmware_host.table.commands.moves import Decide
from firmware_host.table.scenes import Playing
from firmware_host.table.state import Idle, Moment, Table

from . import ai_requests, turns
from .match import Match

# Seconds before the computer acts.
OPENING_PAUSE = 2.0  # to see how the turn before ended
UNDO_PAUSE = 1.0  # more, if somebody could still take that back
PIECE_MOVE_PAUSE = 1.5  # more, for each real piece to move
STEP_PAUSE = 1.0
LESSON_PAUSE = 4.0


def ai_requests_of(table: Table) -> tuple[ai_requests.AiRequest, ...]:
    """Return what the table is waiting to learn from the computer players."""
    match = table.running
    if match is None or table.dark:
        return ()
    draft, position = match.draft, match.position
    if match.over:
        return _after_the_game(table, match) if draft.page else ()
    asked: list[ai_requests.AiRequest] = []
    if match.computer_to_act and intent(match) is None:
        asked.append(ai_requests.MoveRequest(position, match.mover))
    live_odds = table.settings.odds and isinstance(table.scene, Playing)
    if (live_odds or draft.hint_wanted) and draft.odds is None:
        asked.append(ai_requests.AdviceRequest(position))
    return tuple(asked)


def _after_the_game(table: Table, match: Match) -> tuple[ai_requests.AiRequest, ...]:
    review = [ai_requests.ReviewRequest(match.record)] if match.draft.review is None else []
    wanted = table.people and any(match.names) and match.draft.league is None
    return (*review, *([ai_requests.LeagueRequest(match.record, match.names)] if wanted else []))


def take_result(table: Table, result: ai_requests.AiResult) -> Table:
    """Put a result into the draft, unless the game has moved on since its request."""
    match = table.running
    if match is None or result.request not in ai_requests_of(table):
        return table
    match result.value:
        case ai_requests.Odds() as odds:
            draft = replace(match.draft, odds=odds)
        case ai_requests.ReviewSummary() as review:
            draft = replace(match.draft, review=review)
        case ai_requests.LeagueTable() as league:
            draft = replace(match.draft, league=league)
        case decision:
            draft = replace(match.draft, intent=decision)
    return table.with_running(replace(match, draft=draft))


def intent(match: Match) -> Decision | None:
    """What the computer will do next, once it knows."""
    if not match.computer_to_act:
        return None
    return Throw() if match.position.phase is Phase.ROLL else match.draft.intent


def awaits_real_die(match: Match) -> bool:
    """Whether somebody may enter a roll now: her own, or one that she threw for the computer."""
    if not match.plan.real_die or match.position.phase not in (Phase.ROLL, Phase.DECIDE):
        return False
    return not match.computer_to_act or intent(match) == Throw()


def is_held(table: Table, match: Match) -> bool:
    """Whether the computer waits for a sign that somebody is watching before it plays."""
    unseen = match.resumed or table.dark or table.idle is Idle.WARNED
    return match.computer_to_act and unseen and not awaits_real_die(match)


def due(table: Table) -> float:
    """Return when the computer next acts."""
    match = table.running
    if match is None or intent(match) is None or awaits_real_die(match) or is_held(table, match):
        return math.inf
    pause = STEP_PAUSE
    if match.position.phase is Phase.ROLL:
        pause = OPENING_PAUSE + UNDO_PAUSE * turns.can_undo(match)
    if table.has_pieces:
        pause += PIECE_MOVE_PAUSE * len(match.piece_moves)
    return match.since + pause + (LESSON_PAUSE if match.lesson else 0)


def act(table: Table, match: Match, moment: Moment) -> Table:
    """Play the computer's decision now or, if it is still thinking, as soon as it has one."""
    decision = intent(match)
    if decision is None:
        return table.with_running(replace(match, since=-math.inf))
    return gate.run(table, Actor(Role.COMPUTER), Decide(decision), moment)
