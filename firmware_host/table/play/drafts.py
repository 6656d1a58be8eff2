"""What a page may do for a seat short of deciding: change the draft, ask for a hint, take back."""

from firmware_host.common.structs import replace
from firmware_host.table.cues import CueKind
from firmware_host.table.events import Redraft, TakeBack
from firmware_host.table.phrases import RefusedError, say
from firmware_host.table.state import Table

from . import turns


def apply(table: Table, event: Redraft | TakeBack, now: float) -> Table:
    match = turns.match_to_act_in(table, event.seat, event.position_id)
    if isinstance(event, TakeBack):
        return turns.undo(table, match, now)
    if match.computer_to_act:
        raise RefusedError(say("The computer is playing"))
    if event.hint_wanted and not table.settings.hints:
        raise RefusedError(say("Hints are off"))
    draft = replace(
        match.draft,
        selected=event.selected or match.draft.selected,
        split=event.split or match.draft.split,
        hint_wanted=event.hint_wanted,
        standings=False,
    )
    match = replace(match, draft=draft, resumed=False, lesson=None)
    return table.with_running(match).cued(CueKind.CLICK, now)
