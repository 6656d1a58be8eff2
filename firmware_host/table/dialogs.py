"""Dialogs: how the table asks the daemon for a slow job, and shows what that job says and asks.

A menu entry opens a `JobWanted`. The daemon sees that scene, runs the job on a thread, and puts up
each of its questions with `Ask`. The table notes the answer in `Answered`, or closes the dialog.
"""

from firmware_host.common.structs import replace

from . import idleness
from .cues import CueKind
from .input.buttons import DIRECTIONS, Button, Gesture, Touch
from .menus.forms import REPEAT_STRIDE
from .phrases import Phrase, RefusedError, say
from .scenes import Answered, Attract, Dialog, Job, JobWanted, Overlay, Question, Scene
from .state import Moment, Table

ONE_MOMENT = say("One moment…")


def wanting(table: Table, job: Job, title: Phrase, now: float) -> Table:
    return table.showing(JobWanted(table.scene, Question(title, ONE_MOMENT, None), job=job), now)


def asked(table: Table, question: Question | None, moment: Moment) -> Table:
    """Put a question up in place of any other. None only takes that other away."""
    now, scene = moment.now, _without_dialog(table.scene)
    if question:
        table = replace(idleness.note_activity(table, now), asleep=False)
        dialog = Dialog(scene, question, question.chosen)
        return table.showing(dialog, now).cued(CueKind.QUIET, now)
    return table if scene is table.scene else _returned(table, scene, moment)


def press(table: Table, scene: Dialog, gesture: Gesture, moment: Moment) -> Table:
    question, button = scene.question, gesture.button
    if question.final or isinstance(scene, Answered):
        return table
    if question.listens and gesture.source in question.sources:
        return table if gesture.touch is Touch.REPEAT else _answered(table, scene, button)
    if question.offer:
        return _answered(table, scene, 0)
    if button is Button.STOP:
        return _returned(table, scene.behind, moment)
    if button is Button.ROLL and question.verb:
        if question.sources and gesture.source not in question.sources:
            raise RefusedError(say("Use the table's own buttons"))
        return _answered(table, scene, scene.chosen)
    if len(question.options) < 2 or button is Button.ROLL:
        return table
    stride = DIRECTIONS.get(button, 1 if button is Button.NEXT else -1)
    if gesture.touch is Touch.REPEAT:
        stride *= REPEAT_STRIDE if len(question.options) > 2 * REPEAT_STRIDE else 0
    return replace(
        table, scene=replace(scene, chosen=(scene.chosen + stride) % len(question.options))
    )


def passed_by(table: Table, gesture: Gesture, now: float) -> Table:
    """The table without an offer that this press does not take up."""
    offered = isinstance(table.scene, Dialog) and table.scene.question.offer
    return table.back(now) if offered and gesture.button is not Button.NEXT else table


def _answered(table: Table, scene: Dialog, answer: int | str) -> Table:
    return replace(table, scene=Answered(scene.behind, scene.question, scene.chosen, answer))


def _returned(table: Table, scene: Scene, moment: Moment) -> Table:
    if isinstance(scene, Attract):  # which sleeps again, if it is closing time
        return idleness.start_attract(table, moment)
    return table.showing(scene, moment.now)


def _without_dialog(scene: Scene) -> Scene:
    """Staff may have opened their menu over it."""
    if isinstance(scene, Dialog):
        return scene.behind
    if isinstance(scene, Overlay) and (behind := _without_dialog(scene.behind)) is not scene.behind:
        return replace(scene, behind=behind)
    return scene
