"""The self-test: NEXT and UNDO go from check to check, and STOP leaves."""

import math

from firmware_host.common.structs import replace
from firmware_host.games.spiral import SPOTS
from firmware_host.table.cues import CueKind
from firmware_host.table.input.buttons import DIRECTIONS, SIX_BUTTONS, Button, Edge, Gesture, Touch
from firmware_host.table.scenes import Check, SelfTest
from firmware_host.table.state import Moment, Table

WALK_SECONDS = 0.2  # for each spot
LONGEST_BOUNCE = 0.06  # seconds; a finger can tap again after a longer gap
MARGIN_MS = 5


def last_check(table: Table) -> Check:
    return Check.CUES if table.config.sends_cues else Check.BUZZER


def walker(scene: SelfTest, now: float) -> int:
    """Return the spot that is lit while one light walks along the strip."""
    if scene.spot is not None:
        return scene.spot
    return int((now - scene.since) / WALK_SECONDS) % SPOTS


def checking_buttons(table: Table) -> SelfTest | None:
    scene = table.scene
    return scene if isinstance(scene, SelfTest) and scene.check is Check.BUTTONS else None


def measure_bounce(table: Table, scene: SelfTest, edge: Edge) -> Table:
    """Note for how long a contact was open, if it closes again too soon for a finger."""
    contact = table.gestures.contact(edge.button, edge.source)
    gap = edge.at - contact.changed_at
    if contact.closed or not edge.down or gap >= LONGEST_BOUNCE or contact.changed_at < scene.since:
        return table
    longest = max(round(1000 * gap), scene.bounce_ms.get(edge.button, 0))
    return replace(table, scene=replace(scene, bounce_ms={**scene.bounce_ms, edge.button: longest}))


def proposed_debounce_ms(table: Table, scene: SelfTest) -> int | None:
    """Return a debounce time that covers the worst bounce so far, or None if the config's does."""
    needed = max(scene.bounce_ms.values(), default=-MARGIN_MS) + MARGIN_MS
    if needed <= round(1000 * table.config.debounce_seconds):
        return None
    return math.ceil(needed / MARGIN_MS) * MARGIN_MS


def press(table: Table, scene: SelfTest, gesture: Gesture, moment: Moment) -> Table:
    button, now = gesture.button, moment.now
    # Until all six have been tried, a tap only ticks its button off. A hold gets past a dead one.
    trying = scene.check is Check.BUTTONS and len(scene.tried) < len(SIX_BUTTONS)
    if trying and gesture.touch is not Touch.HOLD:
        return replace(table, scene=replace(scene, tried=scene.tried | {button}))
    if button in DIRECTIONS and scene.check is Check.WALK:
        spot = (walker(scene, now) + DIRECTIONS[button]) % SPOTS
        return replace(table, scene=replace(scene, spot=spot))
    if gesture.touch is Touch.REPEAT:
        return table
    if button is Button.ROLL and scene.check >= Check.BUZZER:
        return table.cued(CueKind.SCALE if scene.check is Check.BUZZER else CueKind.TEST_CUE, now)
    check = scene.check + (-1 if button in (Button.UNDO, Button.BACK) else 1)
    if button is Button.STOP or not Check.CARD <= check <= last_check(table):
        return table.back(now)
    table = replace(table, scene=SelfTest(scene.behind, now, Check(check)))
    return table.cued(CueKind.SCALE, now) if check == Check.BUZZER else table
