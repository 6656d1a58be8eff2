"""Play with a single switch: the buttons that would do something show in turn, and it picks one.

They are found by trying each on the immutable table, so any game and any menu can be played.
"""

import math

from firmware_host.table import idleness, next_game
from firmware_host.table.phrases import RefusedError
from firmware_host.table.play.computer import awaits_real_die, due
from firmware_host.table.scenes import Attract, FormScene, SelfTest, in_service
from firmware_host.table.state import Idle, Moment, Table

from . import dispatch
from .buttons import SIX_BUTTONS, Button, Gesture

ROUNDS = 3  # more than the first. Then it rests, and the next press only starts it again
DEAF_SECONDS = 1.0  # after anything has happened, as a press would be meant for the screen before
_IN_FORMS = (Button.ROLL, Button.FORWARD, Button.NEXT, Button.STOP)  # enough, as lists go round


def press(table: Table, gesture: Gesture, moment: Moment) -> Table:
    """Act on a gesture of any button. The switch stands for the one on show."""
    visit, now = table.visit, moment.now
    if gesture.button is not Button.SWITCH or isinstance(table.scene, SelfTest):
        table = table.with_visit(scanning=False, choices=(), next_choice_at=math.inf)
        return dispatch.handle(table, gesture, moment)[0]
    if table.closed_for_the_night or (visit.choices and now < table.cue.at + DEAF_SECONDS):
        return table
    if visit.scanning and (match := table.running) and due(table) < math.inf:
        # Waking would hold the computer up. If it plays every seat, Assistance is her way out.
        return table if match.plan.people else dispatch.handle(table, gesture, moment)[0]
    if not visit.choices:
        table = idleness.wake(table, now).with_visit(scanning=True)
        return next_game.open_setup(table, now) if isinstance(table.scene, Attract) else table
    after, _ = dispatch.handle(table, gesture._replace(button=visit.choices[0]), moment)
    # A step through a list or along the board is offered again, as another is often wanted.
    stepped = type(after.scene) is type(table.scene) and after.position_id == table.position_id
    return _restart(after, now, visit.choices[0]) if stepped else after


def follow(before: Table, table: Table, now: float) -> Table:
    """Begin again at the first choice, if a step has changed what there is to choose from."""
    news = table.cue is not before.cue or _waits(table) != _waits(before)
    restarted = table.visit.choices and table.visit.choices is not before.visit.choices
    return _restart(table, now) if news and not restarted else table


def show(table: Table, choices: tuple[Button, ...], since: float, heard: bool = False) -> Table:
    """Put the first of these choices on show. With speech, its time runs once it has been heard."""
    runs = choices and (heard or not table.speech)
    due = since + table.setting("switch_pace") if runs else math.inf
    return table.with_visit(choices=choices, next_choice_at=due)


def _restart(table: Table, now: float, first: Button | None = None) -> Table:
    buttons = _IN_FORMS if isinstance(table.scene, FormScene) else SIX_BUTTONS
    choices = [it for it in (*buttons, Button.SWITCH) if _waits(table) and _acts(table, it, now)]
    start = choices.index(first) if first in choices else 0
    return show(table, (*choices[start:], *choices * ROUNDS), now + DEAF_SECONDS)


def _waits(table: Table) -> bool:
    """Whether the table is awake, and waits for a player rather than for the computer or staff."""
    match = table.running
    busy = match and match.computer_to_act and not (match.resumed or awaits_real_die(match))
    return table.idle is Idle.AWAKE and not (busy or table.asleep or in_service(table.scene))


def _acts(table: Table, button: Button, now: float) -> bool:
    try:
        after = dispatch.to_scene(table, Gesture(button), Moment(now, lambda _: 1, lambda _: 1))
    except RefusedError:
        return False
    only_a_remark = after.cue is not table.cue and after.cue.words and button is not Button.UNDO
    return after is not table and not only_a_remark
