"""Light the buttons that would do something now, found by trying each on the immutable table."""

from typing import NamedTuple

from firmware_host.common.structs import replace
from firmware_host.table import SIX_BUTTONS, Button, Moment, Press, Source, Table, step
from firmware_host.table.cues import CueKind
from firmware_host.table.scenes import KeyMapping

from .graphics.dice_pictures import tumble_ends
from .screens import paint
from .timing import ViewClock


class ButtonLamps(NamedTuple):
    lit: frozenset[Button] | None  # None leaves them unchanged, to hide a tumbling roll
    until: float


def button_lamps(table: Table, now: float) -> ButtonLamps:
    clock = ViewClock(now)
    if table.dark:
        return ButtonLamps(frozenset(), clock.until)
    if isinstance(table.scene, KeyMapping):
        return ButtonLamps(frozenset({SIX_BUTTONS[table.scene.step]}), clock.until)
    if clock.before(tumble_ends(table)):
        return ButtonLamps(None, clock.until)
    match = table.running
    if match and clock.before(match.roll_locked_until) and match.position.die:
        return ButtonLamps(None, clock.until)  # or ROLL and STOP would blink with every roll
    quiet = replace(table, ignored_tap=None).cued(CueKind.QUIET, now)  # or lamps blink on a tap
    lit = frozenset(it for it in SIX_BUTTONS if _has_effect(quiet, it, now))
    return ButtonLamps(lit, clock.until)


def _has_effect(table: Table, button: Button, now: float) -> bool:
    any_dice = Moment(now, lambda _: 1, lambda _: 1)
    after, refusal = step(table, Press(button, source=Source.PAGE), any_dice)
    if refusal:
        return False
    if _visible_state(after) != _visible_state(table):
        return True
    # Only the draft can have changed, which counts only if the picture changes too.
    return after.match != table.match and paint(after, now).bits != paint(table, now).bits


def _visible_state(table: Table) -> object:
    return table.scene, table.settings, table.language, table.match and table.match.record
