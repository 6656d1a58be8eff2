"""What the daemon's jobs say fits the panel, in every language."""

import re

import pytest

from firmware_host import views
from firmware_host.table import Phrase, say, verbatim
from firmware_host.table.events import Ask
from firmware_host.table.scenes import Question
from firmware_host.views import languages
from firmware_host.views.graphics.fonts import SMALL
from firmware_host.views.screens.dialog_screen import BETWEEN_ARROWS, PAGE_SECONDS
from tests.support.screen_reading import reads
from tests.views import catalogues
from tests.views.situations import Cast
from tests.views.tours import flaws

TEXTS = [
    entry.msgid
    for entry in catalogues.template()
    if any(path.startswith("daemon/owner/") for path, _ in entry.occurrences)
]


def asking(code, *words, **details):
    harness = Cast(language=code).cocawount().send(Ask(Question(*words, **details)))
    return harness.table, harness.now


@pytest.mark.parametrize("code", languages.available())
def test_every_verb_title_and_option_fits(code):
    messages = languages.catalogue(code).messages
    assert not SMALL.lacks("".join("".join(messages.get(it, it)) for it in TEXTS)) - {*"{}"}
    for text in TEXTS:
        words, blank = Phrase(text), verbatim("-")
        if re.fullmatch(r"[a-z ]+|STOP: \w+", text):
            assert flaws(*asking(code, blank, blank, words)) == []
        elif re.fullmatch(r"[A-Z][\w ]+", text) and len(text) < 17:
            assert flaws(*asking(code, words, blank, say("go on"), options=(words, words))) == []
            assert SMALL.width(languages.translate(words, code)) <= len(BETWEEN_ARROWS)


def test_a_long_text_takes_turns_and_loses_nothing():
    text = "first " + "-and-so-on" * 14 + " last"
    table, now = asking("en", say("Clock"), verbatim(text), say("done"))
    pictures = [views.screen(table, now + turn * PAGE_SECONDS + 0.1).image for turn in (0, 1)]
    assert [(reads(it, "first"), reads(it, "last")) for it in pictures] == [
        (True, False),
        (False, True),
    ]
    assert flaws(table, now) == []
