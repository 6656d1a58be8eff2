"""What is printed follows the table's language, and a museum's own words."""

import pytest

from firmware_host.config import Config, load_config
from firmware_host.config.schema import GeneralConfig
from firmware_host.games import COCAWOUNT, CORESACHI
from firmware_host.kit.banner import reader
from firmware_host.kit.boards import board, folded_board, small_board
from firmware_host.kit.cards import card
from firmware_host.kit.control_panel import panel_face
from firmware_host.kit.kiosk_card import kiosk_cards
from firmware_host.kit.paper.svg import as_svg
from firmware_host.kit.pieces import pieces
from firmware_host.views import languages
from tests.kit.test_cards import printed, words_on
from tests.support.own_words import CONFIG, DUTCH, STORY, museum

pytestmark = pytest.mark.slow


def loaded(path):
    languages.use((config := load_config(path)).table.catalogues)
    return config


def test_boards_cards_pieces_and_the_face_are_in_german():
    config, read = Config(table=GeneralConfig("de")), reader("de")
    sheets = {
        "Noch ein Wurf?": board(COCAWOUNT, read),
        "2 bis 7 Personen": small_board(CORESACHI, read),
        "Bleib zwischen ihnen.": folded_board(CORESACHI, read),
        "Bring deinen Chip auf 100": card(COCAWOUNT, config),
        "Figuren für Coresachi": pieces(CORESACHI, config),
        "ROLL Würfeln": panel_face(config),
    }
    for words, sheet in sheets.items():
        assert words in words_on(printed([sheet])[0])


@pytest.mark.parametrize("code", ["de", "es", "fr"])
@pytest.mark.parametrize("game", [COCAWOUNT, CORESACHI], ids=lambda it: it.name)
def test_a_cards_rules_end_above_its_buttons_and_within_its_margin(game, code):
    (page,) = printed([card(game, Config(table=GeneralConfig(code)))])
    edge = 151 / 25.4 * 72
    assert not [it for it in page.extract_words() if it["top"] < edge < it["bottom"]]
    assert max(it["x1"] for it in page.extract_words()) < 197 / 25.4 * 72


def test_the_card_has_the_languages_on_offer_their_stories_and_the_aids(tmp_path):
    dutch, story, english = map(words_on, printed(kiosk_cards(loaded(museum(tmp_path)))))
    assert ("Waag je kans!" in dutch, " ".join(STORY) in story) == (True, True)
    assert "hold NEXT for three seconds" in english
    assert (dutch.startswith("Zo speel je"), story.startswith("Cocawount · Cores")) == (True, True)


@pytest.mark.parametrize("text", ["Щёлк żółw 🎲 " * 10 + "\n\n", "W" * 125 + "\n\n"], ids=len)
def test_the_longest_story_is_printed_whole(tmp_path, text):
    config = loaded(museum(tmp_path, CONFIG.replace(', "en"', ""), story=text * 12))
    begin, story = printed(kiosk_cards(config))
    assert "Make your choices" in words_on(begin)
    assert " ".join((text * 12).replace("🎲", "").split()) in words_on(story)
    assert all(it["x1"] < story.width and it["bottom"] < story.height for it in story.chars)


def test_a_translation_stays_text_in_svg(tmp_path):
    loaded(museum(tmp_path, catalogue=DUTCH.replace("Nog één worp?", "<b>&")))
    assert b"&lt;b&gt;&amp;</text>" in as_svg(board(COCAWOUNT, reader("nl")))
