"""Short-lived codes that the panel shows to whoever is at the table, as a QR code and in words.

The core makes no secret. A `CodeScreen` without a code asks the daemon for one, which turns the
page on if need be and answers with `GiveCode`. Watchers are shown `without_secrets(table)`.
"""

import math
import re

from firmware_host.common.structs import replace

from .cues import CueKind
from .events import OwnerIn
from .phrases import Phrase, RefusedError, say
from .scenes import Code, CodeScreen, Dialog, Purpose
from .state import Table

CODE_SECONDS = 600.0
MOST_CODES = 4  # an older one stays good, as somebody may still be typing it

HIDDEN = say("A code is showing on the table")


def opened(table: Table, purpose: Purpose, now: float) -> Table:
    if purpose is Purpose.JOIN and not table.config.invites:
        raise RefusedError(say("This table invites no phones"))
    if isinstance(table.scene, CodeScreen):
        table = table.back(now)
    screen = CodeScreen(table.scene, purpose, now + CODE_SECONDS)
    return table.showing(screen, now).cued(CueKind.CLICK, now)


def wanted(table: Table) -> Purpose | None:
    """What the screen in front still needs a code for."""
    scene = table.scene
    return scene.purpose if isinstance(scene, CodeScreen) and scene.code is None else None


def given(table: Table, answer: Code | Phrase) -> Table:
    scene = table.scene
    if not isinstance(scene, CodeScreen) or scene.code:
        return table
    if isinstance(answer, Phrase):
        return replace(table, scene=replace(scene, fault=answer))
    if answer.purpose is not scene.purpose:
        return table
    code = replace(answer, until=scene.until)
    codes = (*table.codes, code)[-MOST_CODES:]
    return replace(table, scene=replace(scene, code=code, fault=None), codes=codes)


def is_right(table: Table, purpose: Purpose, typed: str) -> bool:
    """Letter case counts for nothing, nor does what stands between the words."""
    letters = re.sub("[^a-z]", "", typed.lower())
    good = ("".join(code.words) for code in table.codes if code.purpose is purpose and code.words)
    return letters in good  # guesses come too slowly for its timing to tell anything


def owner_in(table: Table, event: OwnerIn, now: float) -> Table:
    """The owner's code works once. One with no words takes its place, to keep the page on."""
    shown = isinstance(table.scene, CodeScreen) and table.scene.purpose is Purpose.OWNER
    if shown and event.used_code:
        table = table.back(now)
    kept = (
        code
        for code in table.codes
        if code.purpose is not Purpose.OWNER or (code.words and not event.used_code)
    )
    return replace(table, codes=(*kept, Code(Purpose.OWNER, "", "", (), now + event.seconds)))


def due(table: Table) -> float:
    screen = table.scene.until if isinstance(table.scene, CodeScreen) else math.inf
    return min([screen, *(code.until for code in table.codes)])


def expired(table: Table, now: float) -> Table:
    if isinstance(table.scene, CodeScreen) and table.scene.until <= now:
        table = table.back(now)
    return replace(table, codes=tuple(code for code in table.codes if code.until > now))


def without_secrets(table: Table) -> Table:
    """The table to draw or to put into words for somebody who may only watch."""
    if isinstance(table.scene, CodeScreen):
        return replace(table, scene=replace(table.scene, code=None, fault=HIDDEN), codes=())
    if isinstance(table.scene, Dialog) and (question := table.scene.question).code:
        hidden = replace(question, code=None, text=HIDDEN)
        return replace(table, scene=replace(table.scene, question=hidden), codes=())
    return table


def for_pages(table: Table) -> Table:
    """A token is not enough to be the owner, so only a real panel shows the owner's secrets."""
    invites = isinstance(table.scene, CodeScreen) and table.scene.purpose is Purpose.JOIN
    if invites or not table.config.has_real_panel or (hidden := without_secrets(table)) is table:
        return table
    return replace(hidden, codes=table.codes)
