"""The kiosk's card, and a museum's own look on the cards."""

import io
from itertools import combinations

import pdfplumber
import pytest

from firmware_host.common.structs import replace
from firmware_host.config import Config, KioskConfig, LookConfig
from firmware_host.config.schema import GeneralConfig
from firmware_host.daemon.assembly import table_config_of
from firmware_host.games import COCAWOUNT, CORESACHI
from firmware_host.kit.banner import unprintable
from firmware_host.kit.cards import card
from firmware_host.kit.contents import build_files
from firmware_host.kit.control_panel import panel_face
from firmware_host.kit.kiosk_card import kiosk_cards
from firmware_host.kit.paper.pdf import as_pdf
from tests.kit.readback import pages
from tests.support import logos
from tests.support.table_harness import TableHarness

pytestmark = pytest.mark.slow  # these render PDFs and read them back


def kiosk(look=None, language="en", **settings):
    section, table = KioskConfig(enabled=True, **settings), GeneralConfig(language)
    return Config(kiosk=section, look=look or LookConfig(), table=table)


def printed(sheets):
    return pdfplumber.open(io.BytesIO(as_pdf(sheets))).pages


def words_on(page):
    return " ".join(word["text"] for word in page.extract_words(use_text_flow=True))


def english(**settings):
    return words_on(printed(kiosk_cards(kiosk(**settings)))[0])


def test_only_a_kiosk_has_the_card():
    assert "kiosk-card.pdf" in build_files(kiosk())
    assert "kiosk-card.pdf" not in build_files(Config())


def test_there_is_a_page_in_each_language_and_the_tables_own_comes_first():
    texts = [words_on(page) for page in printed(kiosk_cards(kiosk(language="fr")))]
    waits = ["Après 45 secondes", "After 45 seconds", "Nach 45 Sekunden", "Tras 45 segundos"]
    assert [wait in text for wait, text in zip(waits, texts, strict=True)] == [True] * 4
    assert [" the " in text for text in texts] == [False, True, False, False]


def test_it_says_what_this_kiosk_is_set_to():
    text = english(games=("coresachi",), seats=3, computer="hard", idle_seconds=180)
    for said in ("Up to 3 can", "as well as it can", "After 3 minutes", "within 20 seconds"):
        assert said in text
    assert "Coins on 33 and 57" in text
    for unsaid in ("Cocawount", "the game and the language", "first round"):
        assert unsaid not in text
    full = english(short_games=False, warning_seconds=0)
    assert "After the first round" in full
    assert "After 45 seconds without a press, the game ends." in full
    assert "short game" not in full


@pytest.mark.parametrize("start", [{}, {"quick_start": True}, {"short_games": False}])
@pytest.mark.parametrize("spaces", ["published", "fair"])
def test_it_gives_the_start_that_the_kiosk_sets_up(start, spaces):
    config = kiosk(games=("cocawount",), seats=2, **start)
    config = replace(config, table=GeneralConfig(start=spaces))
    harness = TableHarness(table_config_of(config, seeded=False))
    low, high = sorted(harness.press("roll").press("roll").table.match.position.pieces)
    assert f"between spaces {low} and {high}." in words_on(printed(kiosk_cards(config))[0])


@pytest.mark.parametrize(
    ("game", "source"),
    [(COCAWOUNT, "bumblebeagle.org/gameideas/cocawount.html"), (CORESACHI, "Attu Project wiki")],
    ids=["cocawount", "coresachi"],
)
def test_each_card_credits_the_source_of_its_game_and_of_no_other(game, source):
    for page in printed([card(game, Config()), *kiosk_cards(kiosk(games=(game.name,)))]):
        text = words_on(page)
        assert source in text
        assert ("bumblebeagle" in text) != ("Attu" in text)


@pytest.mark.parametrize(("setting", "quick"), [(None, True), (True, True), (False, False)])
def test_the_cards_describe_quick_play_unless_it_is_off(setting, quick):
    config = replace(kiosk(), table=GeneralConfig(quick_play=setting))
    sheets = [card(COCAWOUNT, config), card(CORESACHI, config), kiosk_cards(config)[0]]
    race, squeeze, visitors = map(words_on, printed(sheets))
    for text in race, visitors:
        assert ("where your chip will land" in text) == quick
    for text in squeeze, visitors:
        assert ("STOP plays what is shown" in text) == quick
    assert ("once the roll is spent" in squeeze) != quick
    assert ("then move your chip that far" in visitors) != quick
    assert ("Keep what you have" in race) != quick


def test_only_back_and_forward_have_arrows_and_they_point_left_and_right():
    for sheet in card(COCAWOUNT, Config()), kiosk_cards(kiosk())[0], panel_face(kiosk()):
        (page,) = pages(".pdf", as_pdf([sheet]))
        names = [word for word in page.words if word.text in ("BACK", "FORWARD", "NEXT", "UNDO")]
        found = []
        for corners in (set(outline) for outline in page.outlines if len(set(outline)) == 3):
            middle = sum(corners) / 3
            tip = min(corners, key=lambda corner: abs(corner.imag - middle.imag))
            beside = [word for word in names if abs(word.at.imag - middle.imag) < 4]
            name = min(beside, key=lambda word: abs(word.at - middle)).text
            found.append((name, "◀" if tip.real < middle.real else "▶"))
        assert found == [("BACK", "◀"), ("FORWARD", "▶")]


def test_no_word_is_on_another_or_off_the_page(tmp_path):
    look = LookConfig("Wide Wm " * 7, ("Wide Wm " * 12,), str(logos.saved(tmp_path)))
    for page in printed(kiosk_cards(kiosk(look))):
        boxes = [*page.extract_words(use_text_flow=True), *page.images]
        assert all(30 < it["x0"] < it["x1"] < page.width - 30 for it in boxes)
        assert max(it["bottom"] for it in boxes) < page.height - 28
        for one, other in combinations(boxes, 2):
            beside = one["x1"] <= other["x0"] or other["x1"] <= one["x0"]
            assert beside or one["bottom"] <= other["top"] or other["bottom"] <= one["top"]


def test_each_card_has_the_museums_words_logo_and_colour(tmp_path):
    title, logo = "Łódź <b>&</b> Σπάρτη", str(logos.saved(tmp_path, "cmyk.jpg"))
    look = LookConfig(title, ("Play {now} (free) 🎲",), logo, "#ff0000", "#ff0000")
    for page in printed([kiosk_cards(kiosk(look))[0], card(COCAWOUNT, Config(look=look))]):
        assert words_on(page).startswith(f"{title} Play {{now}} (free) ")
        assert len(page.images) == 1
        assert page.curves[0]["non_stroking_color"] == (1, 0, 0)
        assert page.chars[0]["non_stroking_color"][0] < 0.3
    assert unprintable(look) == []


def test_words_that_no_font_can_print_are_reported():
    look = LookConfig("東京", ("Play",))
    assert unprintable(look) == ["look.title"]
    assert english(look=look).startswith("How to play Play ")
