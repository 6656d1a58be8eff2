"""Pig at the table. ROLL and STOP mean what they always do, and there is nothing else to press."""

from firmware_host.games import Phase, Stop
from firmware_host.table import say
from firmware_host.table.cues import CueKind
from firmware_host.table.play.match import PieceMove


class PigControls:
    neutral_field = None

    # `press`, `usual_move` and `prompt` are asked only while a die waits, and here none does.

    def cue_kind(self, before, statement, after):
        if after.phase is Phase.DECIDE:
            return CueKind.MOVED
        return CueKind.BANKED if isinstance(statement, Stop) else CueKind.BUST

    def piece_moves(self, before, after):
        scores = enumerate(zip(before.pieces, after.pieces, strict=True), 1)
        return tuple(
            PieceMove(say("Move"), seat, (new,)) for seat, (old, new) in scores if new != old
        )


CONTROLS = PigControls()
