"""What the buttons do in Cocawount: one press moves the selected chip."""

from firmware_host.common.structs import replace
from firmware_host.games import Move, Phase, Position, Roll, Statement, next_seat
from firmware_host.table.cues import CueKind
from firmware_host.table.input.buttons import DIRECTIONS, Button, Gesture, Touch
from firmware_host.table.phrases import Phrase, RefusedError, say
from firmware_host.table.play.match import Controls, Draft, Match, PieceMove

from .rules import Cocawount, chip_move


class CocawountControls:
    neutral_field = None

    def press(self, match: Match, gesture: Gesture) -> Draft | Move | Phrase:
        position, draft = match.position, match.draft
        if gesture.touch is Touch.REPEAT:
            return draft
        if gesture.button is Button.NEXT:
            if len(seats := movable(position)) == 1:
                return say("No other chip can move")
            return replace(draft, selected=next_seat(draft.selected, seats))
        if gesture.button is Button.STOP:
            raise RefusedError(self.prompt(match))
        move = chip_move(draft.selected, DIRECTIONS[gesture.button] * position.die)
        if move in position.legal_moves():
            return move
        if gesture.button is Button.BACK:
            raise RefusedError(say("No chip goes below 0"))
        raise RefusedError(say("A rival's chip may not finish"))

    def usual_move(self, match: Match) -> Move | None:
        """The mover's own chip goes forward, unless she has selected another."""
        seat, die = match.position.turn, match.position.die
        return chip_move(seat, die) if match.draft.selected == seat else None

    def prompt(self, match: Match) -> Phrase:
        return say("Move first: FORWARD or BACK")

    def cue_kind(self, before: Position, statement: Statement, after: Position) -> CueKind:
        before, after = cocawount(before), cocawount(after)
        if after.phase is Phase.MOVE:
            return CueKind.ROLLED
        if after.phase is Phase.DECIDE:
            return CueKind.BONUS if after.freed != before.freed else CueKind.MOVED
        return CueKind.BUST if isinstance(statement, Roll) else CueKind.BANKED

    def piece_moves(self, before: Position, after: Position) -> tuple[PieceMove, ...]:
        before, after = cocawount(before), cocawount(after)
        piece_moves = []
        for seat, space in enumerate(after.tokens, 1):
            if space != before.tokens[seat - 1]:
                piece_moves.append(PieceMove(say("Move token"), seat, (space,)))
            elif space != before.chips[seat - 1]:
                piece_moves.append(PieceMove(say("Put back chip"), seat, (space,)))
        return tuple(piece_moves)


def cocawount(position: Position) -> Cocawount:
    assert isinstance(position, Cocawount)
    return position


def movable(position: Position) -> tuple[int, ...]:
    """Return the seats whose chips the waiting die can move."""
    return tuple({move.steps[0].seat for move in position.legal_moves()})


def would_free(position: Cocawount, seat: int, spaces: int) -> tuple[int, ...]:
    """Return the seats that this move of a chip would free; none if it is not legal."""
    move = chip_move(seat, spaces)
    freed = position.move(move).freed if move in position.legal_moves() else ()
    return tuple(it for it in freed if it not in position.freed)


CONTROLS: Controls = CocawountControls()
