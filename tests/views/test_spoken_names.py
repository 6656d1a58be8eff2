"""The voice says a name properly, or says the seat."""

# ruff: noqa: RUF001 (letters that look alike are the subject here)

import subprocess

import pytest

from firmware_host.common.structs import replace
from firmware_host.views.speech import utterance
from tests.support.commands import name_seats, new_game
from tests.support.programs import need
from tests.support.table_harness import TableHarness

SPOKEN = {
    "Ольга": "Seat 1",
    "Александра Петровна": "Seat 1",
    "Νίκος": "Seat 1",
    "美咲": "Seat 1",
    "محمد": "Seat 1",
    "राम": "Seat 1",
    "🦊": "Seat 1",
    "Bo 🦊": "Bo",
    "Anna 李": "Anna",
    "Nguyễn": "Nguyen",
    "ＢＯ": "BO",
    "Işıl": "Işıl",
    "Zoë O\u2019Brien": "Zoë O\u2019Brien",
    "Maximiliane-Charlotte": "Maximiliane-Charlotte",
}


def seated(name):
    harness = TableHarness()
    harness.send(new_game("cocawount", 2))
    harness.send(name_seats([name, "Cy"]))
    return harness


def heard(harness):
    return utterance(None, harness.table).text


@pytest.mark.parametrize("name", SPOKEN)
def test_in_play(name):
    harness = seated(name)
    assert f"{SPOKEN[name]}, your turn" in heard(harness)
    before = harness.table
    said = utterance(before, harness.roll(1).table).text
    assert said.startswith(f"{SPOKEN[name]} rolled 1. {SPOKEN[name]} is bust!")


def test_in_the_menus():
    assert "Seat 1. Person" in heard(seated("Ольга").hold("undo").go_to("Seats").taps("roll"))
    harness = seated("Ольга").hold("undo").go_to("People").taps("roll next")
    assert "People. Seat 1." in heard(harness)
    harness.send(name_seats(["Bo", "Cy"]))
    assert "Person 1" in heard(harness.taps("next"))


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_espeak_spells_no_name_out(language):
    def phonemes(text):
        command = need("espeak-ng"), "-q", "-x", "-v", language, text
        return subprocess.check_output(command, text=True)

    for name in SPOKEN:
        table = seated(name).table
        table = replace(table, settings=replace(table.settings, language=language))
        plain = replace(seated("Abcdefghijklmnopqrstu").table, settings=table.settings)
        # A name that is spelt out takes many more words than it has.
        words = [len(phonemes(utterance(None, it).text).split()) for it in (table, plain)]
        assert words[0] <= words[1] + 4, name
