"""Tells the second half of a double tap from a press that is meant.

A tap that changes what its own button does is not followed by another until the new screen could
have been read. Taps that go on doing the same, as in a list or a split, may come at any speed.
"""

from firmware_host.common.structs import replace
from firmware_host.games import Phase
from firmware_host.table.scenes import Attract, GameSetup
from firmware_host.table.state import Table

from .buttons import Button, Gesture

DOUBLE_TAP_SECONDS = 0.5


def is_slip(table: Table, gesture: Gesture, now: float) -> bool:
    if not gesture.by_hand:
        return False
    button, until = table.ignored_tap or (None, now)
    if gesture.button is button and now < until:
        return True
    match = None if isinstance(table.scene, Attract) else table.running
    if match is None or now >= match.roll_locked_until:
        return False
    if match.position.phase is Phase.MOVE:  # nobody uses a die that she has not seen
        return gesture.button in (Button.ROLL, Button.STOP)
    # Whoever ended the turn, nobody rolls for the next player or skips the winner's screen.
    return gesture.button is not Button.UNDO if match.over else gesture.button is Button.ROLL


def guard(table: Table, gesture: Gesture, now: float) -> Table:
    """Ignore another tap of the same button for the next moment."""
    if not gesture.by_hand:
        return table
    return replace(table, ignored_tap=(gesture.button, now + DOUBLE_TAP_SECONDS))


def changes_meaning(before: Table, after: Table, gesture: Gesture) -> bool:
    """Whether a second tap of this button would now do something other than the first did."""
    if type(before.scene) is not type(after.scene):
        return True
    if isinstance(after.scene, GameSetup):
        return gesture.button is Button.ROLL
    if after.cue.tumbles and after.cue is not before.cue:
        return True
    old, new = before.running or before.match, after.running or after.match
    if old is None or new is None:
        return old is not new
    # UNDO is tapped in runs, and what it takes back can be played again.
    played = old.record is not new.record and gesture.button is not Button.UNDO
    dialled = gesture.button is Button.ROLL and old.draft.entry != new.draft.entry
    return played or dialled or old.key != new.key or old.resumed != new.resumed
