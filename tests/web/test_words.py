"""The page's scripts and its list of words agree."""

import re

from firmware_host.remote.web.words import WORDS
from tests.support.programs import ROOT

STATIC = ROOT / "firmware_host/remote/web/static"
SOURCE = "".join(file.read_text() for file in STATIC.iterdir() if file.suffix in (".js", ".html"))
PUT_TOGETHER = ("help_", "verdict_")


def test_every_word_that_the_page_asks_for_exists():
    asking = r"\b(?:textOf|card|empty|labelled)\(|data-(?:text|label)="
    asked = set(re.findall(rf'(?:{asking})"(\w+)"', SOURCE))
    assert {"table", "board", "chances"} <= asked
    assert asked <= WORDS.keys()


def test_no_word_is_translated_for_nothing():
    plain = (key for key in WORDS if not key.startswith(PUT_TOGETHER))
    assert [key for key in plain if not re.search(rf'"{key}"|\b{key}:', SOURCE)] == []
