"""The rooms that ship in the template agree with what the panel really draws."""

import json

import polib
import pytest

from firmware_host.views import languages, own_catalogues
from tests.views import catalogues, rooms
from tests.views.tours import flaws

SHIPPED = json.loads(catalogues.ROOMS.read_text("utf-8"))


def test_the_template_is_up_to_date():
    assert [*SHIPPED] == rooms.TEXTS, "run python -m tests.views.rooms"
    for name, text in catalogues.handout().items():
        assert own_catalogues.TEMPLATE.with_name(name).read_text("utf-8") == text


@pytest.mark.slow
def test_the_rooms_are_those_of_the_screens():
    some = rooms.TEXTS[::8]
    assert rooms.rooms(some) == {it: SHIPPED[it] for it in some}, "run python -m tests.views.rooms"


def verdicts(texts):
    """For a German text with more and more added: whether it is drawn well, and said to fit."""
    stops, german = rooms.screens_by_message(), languages.catalogue("de").messages
    notes = {it.msgid: it.comment for it in polib.pofile(own_catalogues.TEMPLATE)}
    for text in texts:
        for more in " ja", " und mehr", " und noch sehr viel mehr dazu":
            with rooms.showing({text: [longer := german[text][-1] + more]}):
                is_fine = not any(flaws(*stop) for stop in stops.get(text, {}))
            yield longer, is_fine, own_catalogues.fits(longer, notes[text])


@pytest.mark.slow
def test_a_longer_text_is_called_too_long_just_when_a_screen_shows_it():
    found = list(verdicts(text for text in rooms.TEXTS[::3] if "{" not in text))
    # A room is measured beside English neighbours, and to within a pixel or two.
    wrong = [text for text, is_fine, is_passed in found if is_fine != is_passed]
    assert len(wrong) <= len(found) / 100, wrong
    assert {is_fine for _, is_fine, _ in found} == {True, False}
