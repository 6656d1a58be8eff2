"""Quick play: the usual move needs no press of its own, as the next ROLL or STOP makes it."""

from firmware_host.common.structs import replace
from firmware_host.games import Move, Phase, Roll, Stop, Throw
from firmware_host.table.cues import CueKind
from firmware_host.table.state import Moment, Table

from . import turns
from .match import Match


def applies(table: Table, by_hand: bool) -> bool:
    """Whether an input plays quickly. A script's keeps its meaning, unless the config says so."""
    return table.quick_play if by_hand else table.config.quick_play is True


def usual_move(match: Match) -> Move | None:
    """Return the usual use of a person's waiting die, even if she has selected another piece."""
    if match.position.phase is not Phase.MOVE or match.computer_to_act:
        return None
    own = replace(match, draft=replace(match.draft, selected=match.position.turn))
    return match.controls.usual_move(match) or match.controls.usual_move(own)


def play(
    table: Table, match: Match, move: Move, then: Throw | Roll | Stop | None, moment: Moment
) -> Table:
    """Play a move and, unless that ends the turn, what follows it."""
    moved = turns.play(table, match, move, moment)
    assert moved.running
    if then is None or moved.running.position.phase is not Phase.DECIDE:
        return moved
    table = turns.play(moved, moved.running, then, moment)
    if moved.cue.kind is CueKind.BONUS and table.cue.kind is CueKind.ROLLED:
        return replace(table, cue=replace(table.cue, kind=CueKind.BONUS))
    return table


def leads_on(match: Match, move: Move) -> bool:
    """Whether ROLL may make this move: it wins, or leaves the mover free to roll again."""
    after = match.position.move(move)
    return after.phase is Phase.DECIDE or after.winners == (match.position.turn,)


def move_with_entry(match: Match) -> Move | None:
    """Return the move that confirming a real die with ROLL or STOP also makes."""
    if not (match.quick and match.draft.entry):
        return None
    rolled = match.at(match.record.play(Roll(match.draft.entry)), match.since)
    move = usual_move(rolled)
    return move if move and leads_on(rolled, move) else None
