"""The catalogues are complete, and every text fits the panel in every language."""

import ast
import shutil

import polib
import pytest

from firmware_host import views
from firmware_host.common.structs import replace
from firmware_host.config import Config
from firmware_host.daemon.assembly import table_config_of
from firmware_host.table import SIX_BUTTONS, say
from firmware_host.table.cues import CueKind
from firmware_host.views import languages
from firmware_host.views.graphics.fonts import SMALL
from firmware_host.views.screens.kiosk_screens import HOP_SECONDS
from tests.support.screen_reading import reads
from tests.support.table_harness import TableHarness
from tests.views import catalogues
from tests.views.situations import KIOSK, Cast
from tests.views.tours import CASTS, flaws, tour

CODES = tuple(languages.available())
FILES = [path for code in CODES[1:] for path in catalogues.files_of(code)]
every_file = pytest.mark.parametrize("path", FILES, ids=lambda path: "/".join(path.parts[-2:]))
PANEL_TEXTS = {
    entry.msgid
    for entry in catalogues.template()
    if any(
        path.startswith(("views/", "table/", "games/"))
        and not path.endswith(("page.py", "speech.py", "own_catalogues.py"))
        and path.endswith(".py")
        and not path.endswith("print.py")
        for path, _ in entry.occurrences
    )
}
# No screen of the two games draws these.
NEVER_DRAWN = {
    "Computer {seat}",
    "English",
    "Asleep. Any button wakes it",
    "Positions",
}
# Most reasons for refusing a command go to its sender alone, but any could be drawn.
REFUSALS = {
    entry.msgid
    for entry in catalogues.template()
    if any(path.startswith(("table/commands/", "table/state.py")) for path, _ in entry.occurrences)
}


@pytest.fixture
def locales(tmp_path, monkeypatch):
    """A copy of the catalogues' folder, which the product then uses."""
    copy = shutil.copytree(languages.LOCALES, tmp_path / "locales")
    monkeypatch.setattr(languages, "LOCALES", copy)
    languages.catalogue.cache_clear()
    yield copy
    languages.catalogue.cache_clear()


def rewrite(path, translations):
    entries = polib.pofile(str(path))
    for text, translation in translations.items():
        entries.find(text).msgstr = translation
    entries.save()


def speaking(table, code):
    return replace(table.with_visit(language=None), settings=replace(table.settings, language=code))


def misfits(code, casts=CASTS):
    stops = (stop for cast in casts for stop in tour(cast))
    return {flaw for table, now in stops for flaw in flaws(speaking(table, code), now)}


def test_four_languages_are_shipped():
    shipped = {"en": "English", "es": "Español", "fr": "Français", "de": "Deutsch"}
    assert languages.available().items() >= shipped.items()


def test_no_message_is_hidden_from_the_catalogues():
    """On Python 3.11, the extractor does not look inside an f-string."""
    said = {
        node.args[0].value
        for path in catalogues.SOURCE.rglob("*.py")
        if "say" in (source := path.read_text(encoding="utf-8"))
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("say", "say_plural")
        if isinstance(node.args[0], ast.Constant)
    }
    entries = *catalogues.template(), *catalogues.template(languages.SETTINGS_FOLDER)
    in_python = (it for it in entries if any(path.endswith(".py") for path, _ in it.occurrences))
    assert {entry.msgid for entry in in_python} <= said <= {entry.msgid for entry in entries}


@every_file
def test_a_catalogue_is_complete_and_up_to_date(path):
    assert list(catalogues.faults(path)) == []


@pytest.mark.parametrize("code", ["es", "fr", "de"])
def test_a_catalogue_says_that_it_is_model_made(code):
    for path in catalogues.files_of(code):
        assert "model-made" in polib.pofile(str(path)).header


def test_the_settings_pages_texts_are_apart_from_the_players():
    players, owners = ({it.msgid for it in polib.pofile(str(p))} for p in catalogues.files_of("de"))
    assert players.isdisjoint(owners)
    assert {"Staff code", "Check and save", "This month's visitor report"} <= owners
    assert languages.catalogue("de").messages.keys() == players
    assert languages.settings_catalogue("de").messages.keys() == players | owners


def test_a_message_that_moves_to_the_other_catalogue_keeps_its_translation(locales):
    players, owners = (polib.pofile(str(path)) for path in catalogues.files_of("de"))
    owners.remove(entry := owners.find("Staff code"))
    players.append(entry)
    players.save()
    owners.save()
    catalogues.main([])
    assert polib.pofile(owners.fpath).find("Staff code").msgstr == "Personalcode"


@pytest.mark.parametrize("code", CODES)
def test_the_buttons_keep_the_names_that_are_printed_on_them(code):
    for text, forms in languages.settings_catalogue(code).messages.items():
        assert all(it.name in form for it in SIX_BUTTONS if it.name in text for form in forms)


@pytest.mark.parametrize("code", CODES)
def test_the_panel_has_every_letter(code):
    texts = ["".join(languages.catalogue(code).messages.get(it, it)) for it in PANEL_TEXTS]
    assert SMALL.lacks("".join(texts)) <= set("{}")


@pytest.mark.slow
@pytest.mark.parametrize("code", CODES)
def test_every_string_is_drawn_and_fits(code, monkeypatch):
    asked, catalogue = set(), languages.catalogue

    class Watched(dict):
        def get(self, text):
            asked.add(text)
            return super().get(text)

    watched = {it: replace(catalogue(it), messages=Watched(catalogue(it).messages)) for it in CODES}
    for cast in CASTS:
        tour(cast)
    monkeypatch.setattr(languages, "catalogue", watched.__getitem__)
    assert sorted(misfits(code)) == []
    assert PANEL_TEXTS - REFUSALS - asked == NEVER_DRAWN, (
        "add a screen that shows it to tours.CORNERS"
    )


@pytest.mark.parametrize("code", CODES)
def test_each_refusal_of_a_command_fits(code):
    table = speaking(Cast().sit().table, code)
    for text in REFUSALS:
        assert flaws(table.cued(CueKind.REFUSED, 0, say(text, count=7, most=200)), 1) == []


def test_the_invitation_speaks_each_language_in_turn_and_fits():
    harness, asked = Cast().sit(kiosk=KIOSK), say("Press any button")
    times = [hop * HOP_SECONDS for hop in range(400)]
    assert [flaw for now in times for flaw in flaws(harness.table, now)] == []
    pictures = [views.screen(harness.table, now).image for now in times[: 2 * len(CODES)]]
    for code in CODES:
        longest = max(languages.translate(asked, code).split(), key=len)
        assert any(reads(picture, longest) for picture in pictures)


def test_a_new_language_takes_no_code(locales, capsys):
    catalogues.main(["pt"])
    assert "not translated: 'Your turn'" in capsys.readouterr().out
    rewrite(locales / "pt.po", {"English": "Português", "Your turn": "É a tua vez"})

    harness = TableHarness(table_config_of(Config(), seeded=False)).new("cocawount", 2)
    harness.hold("undo").go_to("Language").press("back")
    assert harness.field == ("Language", "Português")
    harness.press("stop")
    assert reads(views.screen(harness.table, harness.now).image, "É a tua vez")
    assert "First to 100 wins" in views.caption(harness.table)


@pytest.mark.slow
def test_a_translation_that_is_too_long_or_in_another_script_is_caught(locales):
    rewrite(locales / "de.po", {"Your turn": "Du bist an der Reihe", "Tokens": "駒"})
    assert {flaw.split("'")[1].lstrip("❶❷❸ ") for flaw in misfits("de", CASTS[:1])} == {
        "Du bist an der Reihe",
        "駒",
    }


def test_a_refresh_follows_the_source_and_keeps_the_translators_work(locales):
    path = locales / "de.po"
    entries = polib.pofile(str(path))
    entries.remove(entries.find("Tokens"))
    entries.append(polib.POEntry(msgid="Gone", msgstr="Weg"))
    entries.find("Chips").tcomment = "Not crisps"
    entries.save()
    assert [fault.split("'")[1] for fault in catalogues.faults(path)] == ["Tokens", "Gone"]

    catalogues.main([])
    assert list(catalogues.faults(path)) == ["not translated: 'Tokens'"]
    assert polib.pofile(str(path)).find("Chips").tcomment == "Not crisps"


@pytest.mark.parametrize("wrong", ["Platz", "Platz {sitz}", "Platz {seat", "{seat.real}", ""])
def test_a_message_with_the_wrong_placeholders_stays_in_english(locales, wrong):
    rewrite(locales / "de.po", {"Seat {seat}": wrong})
    assert languages.translate(say("Seat {seat}", seat=2), "de") == "Seat 2"
    assert len(list(catalogues.faults(locales / "de.po"))) == 1


@pytest.mark.parametrize("junk", [b"not a catalogue\n", b'msgid "Chips"\nmsgstr "Chips\n'])
def test_a_broken_catalogue_is_reported_and_play_goes_on_in_english(locales, junk, caplog):
    (locales / "de.po").write_bytes(junk)
    assert "Your turn" in views.caption(Cast(language="de").cocawount().table)
    assert "de.po cannot be read" in caplog.text


def test_a_name_with_braces_stays_text():
    assert languages.translate(say("{name} won", name="{seat}"), "de") == "{seat} hat gewonnen"
