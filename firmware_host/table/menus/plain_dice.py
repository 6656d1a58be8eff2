"""Plain dice, for any other game: BACK and FORWARD pick the die, and NEXT how many."""

from firmware_host.common.structs import replace
from firmware_host.table.cues import Cue, CueKind
from firmware_host.table.input.buttons import DIRECTIONS, Button, Gesture, Touch
from firmware_host.table.scenes import PlainDice
from firmware_host.table.settings import PLAIN_DICE, PLAIN_DICE_COUNTS
from firmware_host.table.state import Moment, Table


def press(table: Table, scene: PlainDice, gesture: Gesture, moment: Moment) -> Table:
    settings, button = table.settings, gesture.button
    if gesture.touch is Touch.REPEAT:
        return table
    if button is Button.ROLL:
        faces = tuple(moment.die(settings.plain_sides) for _ in range(settings.plain_count))
        cue = Cue(CueKind.ROLLED, moment.now, tumbles=True)
        return replace(table, scene=replace(scene, faces=faces), cue=cue)
    if button is Button.NEXT:
        settings = replace(settings, plain_count=settings.plain_count % PLAIN_DICE_COUNTS[-1] + 1)
    elif button in DIRECTIONS:
        index = PLAIN_DICE.index(settings.plain_sides) + DIRECTIONS[button]
        settings = replace(settings, plain_sides=PLAIN_DICE[index % len(PLAIN_DICE)])
    else:
        return table.back(moment.now)
    return replace(table, settings=settings, scene=replace(scene, faces=()))
