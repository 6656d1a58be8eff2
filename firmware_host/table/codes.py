"""Short-lived codes that the panel shows to whoever is at the table, as a QR code and in words.

The core makes no secret. A `CodeScreen` without a code asks the daemon for one, which turns the
page on if need be and answers with `GiveCode`. Watchers are shown `without_secrets(table)`.
"""

import math
import re

from firmware_host.common.structs import replace

from .cues import CueKind
from .phrases import Phrase, say
from .scenes import Code, CodeScreen, Dialog, Purpose, Scene
from .state import Table

CODE_SECONDS = 600.0
MOST_CODES = 4  # an older one stays valid, as somebody may still be typing it

HIDDEN = say("A code is showing on the table")


def show(table: Table, purpose: Purpose, now: float) -> Table:
    if isinstance(table.scene, CodeScreen):
        table = table.back(now)
    screen = CodeScreen(table.scene, purpose, now + CODE_SECONDS)
    return table.showing(screen, now).cued(CueKind.CLICK, now)


def wanted(table: Table) -> Purpose | None:
    """Return the purpose of the code that the screen in front is waiting for, if any."""
    scene = table.scene
    return scene.purpose if isinstance(scene, CodeScreen) and scene.code is None else None


def behind_invitation(table: Table) -> Scene:
    """Return the scene in front or, if that is the phones' invitation, the one that it covers."""
    scene = table.scene
    return (
        scene.behind if isinstance(scene, CodeScreen) and scene.purpose is Purpose.JOIN else scene
    )


def in_use(table: Table) -> set[Purpose]:
    """Return each purpose for which the page has to be on. The report is on the owner's page."""
    owner = Purpose.OWNER if table.owner_page_until is not None else None
    purposes = wanted(table), owner, *(code.purpose for code in table.codes)
    return {Purpose.OWNER if it is Purpose.REPORT else it for it in purposes if it}


def receive(table: Table, answer: Code | Phrase) -> Table:
    """Show the daemon's code, or why it has none. Ignore it if the screen has closed."""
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
    """Whether the typed words are a valid code, in any letter case and with any separators."""
    letters = re.sub("[^a-z]", "", typed.lower())
    good = ("".join(code.words) for code in table.codes if code.purpose is purpose)
    return letters in good  # guesses are rate-limited, so no timing attack is possible


def keep_owner_page_on(table: Table, until: float, used_code: bool, now: float) -> Table:
    """Keep the settings page on. The owner's code works once, so withdraw it if it was used."""
    table = replace(table, owner_page_until=until)
    if not used_code:
        return table
    if isinstance(table.scene, CodeScreen) and table.scene.purpose is Purpose.OWNER:
        table = table.back(now)
    return replace(table, codes=tuple(it for it in table.codes if it.purpose is not Purpose.OWNER))


def due(table: Table) -> float:
    screen = table.scene.until if isinstance(table.scene, CodeScreen) else math.inf
    return min(screen, table.owner_page_until or math.inf, *(code.until for code in table.codes))


def expire(table: Table, now: float) -> Table:
    if isinstance(table.scene, CodeScreen) and table.scene.until <= now:
        table = table.back(now)
    if table.owner_page_until and table.owner_page_until <= now:
        table = replace(table, owner_page_until=None)
    return replace(table, codes=tuple(code for code in table.codes if code.until > now))


def without_secrets(table: Table) -> Table:
    """Return the table with every code hidden, for somebody who may only watch."""
    if isinstance(table.scene, CodeScreen):
        return replace(table, scene=replace(table.scene, code=None, fault=HIDDEN), codes=())
    if isinstance(table.scene, Dialog) and (question := table.scene.question).code:
        hidden = replace(question, code=None, text=HIDDEN)
        return replace(table, scene=replace(table.scene, question=hidden), codes=())
    return table


def for_pages(table: Table) -> Table:
    """Hide the owner's codes if a real panel shows them: the token does not make an owner."""
    invites = behind_invitation(table) is not table.scene
    if invites or not table.config.has_real_panel or (hidden := without_secrets(table)) is table:
        return table
    return replace(hidden, codes=table.codes)
