"""A count chooses its plural form by the rule in the language's catalogue."""

import pytest

from firmware_host.table import say, say_plural
from firmware_host.views import languages
from tests.views import catalogues
from tests.views.polish import POLISH, start_polish


def games(count, code):
    return languages.translate(say_plural("{count} game", "{count} games", count), code)


@pytest.fixture
def locales(tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "LOCALES", tmp_path)
    languages.catalogue.cache_clear()
    yield tmp_path
    languages.catalogue.cache_clear()


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        ("en", ["0 games", "1 game", "2 games"]),
        ("de", ["0 Spiele", "1 Spiel", "2 Spiele"]),
        ("es", ["0 partidas", "1 partida", "2 partidas"]),
        ("fr", ["0 partie", "1 partie", "2 parties"]),
    ],
)
def test_each_shipped_language_has_its_own_rule(code, texts):
    assert [games(count, code) for count in range(3)] == texts


def test_a_form_may_spell_its_number_out_and_be_part_of_another_phrase():
    one, five = (say_plural("one second", "{count} seconds", count) for count in (1, 5))
    assert (str(one), str(say("In {time}", time=five))) == ("one second", "In 5 seconds")
    assert [languages.translate(it, "de") for it in (one, five)] == ["einer Sekunde", "5 Sekunden"]


def test_a_new_language_may_have_three_forms(locales):
    start_polish(locales)
    texts = [games(count, "pl") for count in (0, 1, 2, 5, 12, 22, 101, 1024)]
    assert ", ".join(texts) == "0 gier, 1 gra, 2 gry, 5 gier, 12 gier, 22 gry, 101 gier, 1024 gry"


@pytest.mark.parametrize("forms", [POLISH[:2], [*POLISH[:2], ""], [*POLISH[:2], "{ile} gier"]])
def test_a_message_with_a_missing_or_wrong_form_stays_in_english(locales, forms):
    start_polish(locales, forms)
    assert [games(count, "pl") for count in (1, 2, 5)] == ["1 game", "2 games", "5 games"]
    assert any(it.endswith("'{count} game'") for it in catalogues.faults(locales / "pl.po"))


@pytest.mark.parametrize("rule", ["nplurals=3; plural=n ?;", "nplurals=3; plural=2 % n;"])
def test_a_broken_rule_is_reported_and_the_language_shows_in_english(locales, rule, caplog):
    start_polish(locales, rule=rule)
    assert games(2, "pl") == "2 games"
    assert "pl.po cannot be read" in caplog.text
