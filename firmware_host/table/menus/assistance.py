"""The menu in which a visitor sets her own aids. A long hold of NEXT or the switch opens it."""

from contextlib import suppress
from functools import partial

from firmware_host.table.commands.device import ChangeSetting
from firmware_host.table.commands.game import OpenSetup
from firmware_host.table.cues import CueKind
from firmware_host.table.input.buttons import Button, Gesture, Touch
from firmware_host.table.phrases import RefusedError, say
from firmware_host.table.play import game_buttons
from firmware_host.table.scenes import Assistance, GameSetup, Guide, Playing, SelfTest
from firmware_host.table.settings import LOUDNESSES, NORMAL_VOLUME
from firmware_host.table.state import Table

from . import fields
from .forms import Field, Form, choice, submenu_form

SLOW_REPEAT_SECONDS = 2.0  # before a held button repeats, with an aid on: 36 CFR 1194, 407.4


def press(table: Table, gesture: Gesture, now: float) -> Table | None:
    """Act on a gesture that asks for assistance, or return None for any other."""
    scene = table.scene.behind if isinstance(table.scene, Assistance) else table.scene
    playing = isinstance(scene, GameSetup | Guide | Playing)
    if gesture.touch is Touch.LONG_HOLD:
        if not (playing and table.config.kiosk):
            return table
        speech = table.speech or NORMAL_VOLUME * table.config.speech_on_request
        table = table.with_visit(speech=speech, large_type=True)
        return table.showing(Assistance(scene), now).cued(CueKind.BEGUN, now)
    if gesture.button is Button.SWITCH and not isinstance(scene, SelfTest):
        return table.showing(Assistance(scene), now) if playing and scene is table.scene else table
    if gesture.touch is Touch.REPEAT and gesture.by_hand and table.visit.aided:
        down_at = max((contact.down_at for contact in table.gestures.contacts), default=0)
        return table if now < down_at + SLOW_REPEAT_SECONDS else None
    if not (playing and table.visit.speech and gesture.by_hand and gesture.holds(Button.NEXT)):
        return None
    with suppress(RefusedError):  # it goes on asking for the hint too, where there is one
        table = game_buttons.hint(table, table.running) if table.running else table
    return table.cued(CueKind.AGAIN, now)


def form(table: Table, scene: Assistance) -> Form:
    set_speech, level = partial(ChangeSetting, "speech"), table.speech or NORMAL_VOLUME
    # Off is no step of the volume, or somebody who cannot see would turn past it into silence.
    voice = [
        choice(say("Volume"), LOUDNESSES, level, set_speech),
        choice(say("Speech"), {0: say("Off"), level: say("On")}, table.speech, set_speech),
    ]
    shared = fields.settings_and_tools(table)
    pages = table.config.look.stories.get(table.language, []) if table.config.look else []
    story = Field(say("Story"), read_out=" ".join(" ".join(lines) for lines in pages))
    listed = [
        shared["language"] if len(table.config.languages) > 1 else None,
        *voice * table.config.speech_on_request,
        shared["switch_pace" if table.visit.scanning else "large_type"],  # a scan is always large
        story if pages and table.speech else None,
        None if table.closed else Field(say("New game"), open=OpenSetup()),
    ]
    return submenu_form(scene, say("Assistance"), [*filter(None, listed)])
