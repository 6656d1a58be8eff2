"""Which buttons would do something now. Each is tried on the table, which is only a value."""

from typing import NamedTuple

from firmware_host.common.structs import replace
from firmware_host.table import SIX_BUTTONS, Button, Moment, Press, Source, Table, step
from firmware_host.table.cues import CueKind
from firmware_host.table.scenes import KeyMapping

from .graphics.dice_pictures import tumble_ends
from .screens import paint
from .timing import ViewClock


class ButtonLamps(NamedTuple):
    lit: frozenset[Button] | None  # None leaves them as they are, so as to give no roll away
    until: float


def button_lamps(table: Table, now: float) -> ButtonLamps:
    clock = ViewClock(now)
    if table.dark:
        return ButtonLamps(frozenset(), clock.until)
    if isinstance(table.scene, KeyMapping):
        return ButtonLamps(frozenset({SIX_BUTTONS[table.scene.step]}), clock.until)
    if clock.before(tumble_ends(table)):
        return ButtonLamps(None, clock.until)
    if table.match:
        clock.before(table.match.roll_locked_until)
    quiet = replace(table, ignored_tap=None).cued(CueKind.QUIET, now)  # or each tap would blink
    return ButtonLamps(frozenset(it for it in SIX_BUTTONS if _acts(quiet, it, now)), clock.until)


def _acts(table: Table, button: Button, now: float) -> bool:
    any_dice = Moment(now, lambda _: 1, lambda _: 1)
    after, refusal = step(table, Press(button, source=Source.PAGE), any_dice)
    if refusal:
        return False
    if _gist(after) != _gist(table):
        return True
    # What is left is a change of the draft, which counts only if it shows.
    return after.match != table.match and paint(after, now).bits != paint(table, now).bits


def _gist(table: Table) -> object:
    return table.scene, table.settings, table.language, table.match and table.match.record
