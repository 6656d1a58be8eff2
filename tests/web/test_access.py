"""Every size of window, the exhibit view, languages, keyboards, screen readers and calm."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from firmware_host.games.cocawount.page import CocawountPage
from firmware_host.records import read_record
from firmware_host.table import say
from firmware_host.table.commands.device import SetLanguage
from firmware_host.table.commands.game import Reset
from firmware_host.views import languages
from tests.support.commands import new_game
from tests.support.daemon_process import eventually
from tests.support.stores import save_games
from tests.views.polish import start_polish

from .browsing import PHONE
from .serving import RACE, SQUEEZE

KIOSK = "[kiosk]\nenabled = true"
WON = "setup 97 10 turn 1\nroll 6\nmove 1 +6"
SEVEN = "game cocawount\nplayers 7\nnames " + ", ".join(f"{'W' * 30}{n}" for n in range(7))
SEVEN += "\nsetup 97 90 91 92 93 94 95 turn 1\nroll 6\nmove 1 +6"
PHONES = [(320, 568), (390, 664), (430, 840), (667, 375), (750, 342)]
DISPLAYS = [(800, 480), (820, 1100), (1024, 600), (1024, 768), (1366, 650), (1280, 730)]
DISPLAYS += [(1280, 800), (1440, 850), (1920, 1000), (1080, 1920), (2560, 1440)]

BOXES = """() => [...document.querySelectorAll(
    "header :is(.tool, .brand), #board, #title, #seats li, .console, .extras > *, footer")]
  .filter((part) => part.checkVisibility() && part.closest("div, header, footer").offsetWidth > 1)
  .map((part) => [part.id || part.textContent.trim().slice(0, 12), part.getBoundingClientRect()])
"""


def faults_of_layout(visitor, width, height):
    visitor.page.set_viewport_size({"width": width, "height": height})
    visitor.page.evaluate("new Promise(requestAnimationFrame)")
    boxes = visitor.page.evaluate(BOXES)
    for name, box in boxes:
        if min(box["left"], box["top"], width - box["right"], height - box["bottom"]) < -1:
            yield f"{width}x{height}: {name} is outside"
    for (one, a), (other, b) in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        if min(across, down) > 1:
            yield f"{width}x{height}: {one} covers {other}"


def said(text, language):
    return languages.translate(say(text), language)


@pytest.mark.parametrize("view", ["", "#exhibit"])
@pytest.mark.parametrize(
    ("record", "language"), [(SEVEN, "de"), (f"{RACE}\n{WON}", "fr")], ids=["7", "2"]
)
def test_the_table_fits_every_window(record, language, view, serve, visit):
    table = serve(record, f'[table]\nlanguage = "{language}"')
    visitor = visit(table.url + view, reduced_motion="reduce")
    expect(visitor("html")).to_have_attribute("lang", language)
    visitor.page.evaluate("document.body.style.cssText = 'opacity: 0; background: none'")  # quicker
    faults = [fault for size in PHONES + DISPLAYS for fault in faults_of_layout(visitor, *size)]
    assert not faults, "\n".join(faults)


def test_the_past_needs_no_sideways_scrolling_on_a_small_phone(serve, visit, tmp_path):
    save_games(tmp_path, read_record(SEVEN))
    visitor = visit(serve(None, '[table]\nlanguage = "de"').url)
    visitor.page.set_viewport_size({"width": 320, "height": 568})
    for view, part in [("games", ".games"), ("games/1", ".chart"), ("statistics", ".faces")]:
        visitor.page.evaluate("view => location.hash = view", view)
        expect(visitor(part)).to_be_visible()
        assert visitor.page.evaluate("document.documentElement.scrollWidth") <= 320


def test_the_exhibit_view_fills_the_screen(serve, visit):
    visitor = visit(serve(RACE).url)
    visitor.link("Full screen").click()
    visitor.until("document.fullscreenElement !== null")
    expect(visitor.page.get_by_role("link")).to_have_text(["Leave full screen"])
    visitor.link("Leave full screen").click()
    visitor.until("document.fullscreenElement === null")
    expect(visitor.link("Past games")).to_be_visible()


def test_a_kiosk_offers_no_way_out_and_forgets_its_visitor(serve, visit):
    table = serve(config=KIOSK)
    visitor = visit(table.url)
    expect(visitor("#caption")).to_contain_text("Press any button")
    expect(visitor("header .tool:visible")).to_have_count(2)  # the help and the language
    visitor.button("NEXT").click()
    eventually(lambda: table.table.mode == "setup")
    visitor("#language").select_option("es")
    visitor.button(said("How to play", "es")).click()
    expect(visitor("#help")).to_be_visible()

    table.send(Reset())
    expect(visitor("#help")).to_be_hidden()
    expect(visitor.button("How to play")).to_be_visible()


def test_a_language_changes_the_page_and_the_panel(serve, visit):
    table = serve(RACE)
    visitor = visit(table.url)
    expect(visitor("#model-made")).to_be_hidden()
    for code, name in list(languages.available().items())[1:]:
        before = visitor("#caption").text_content(), table.rig.picture()
        visitor("#language").select_option(label=name)
        expect(visitor("html")).to_have_attribute("lang", code)
        assert table.table.language == code
        aim = languages.translate(CocawountPage.aim, code)
        assert aim != CocawountPage.aim.text
        expect(visitor("#aim")).to_have_text(aim)
        expect(visitor.link(said("Past games", code))).to_be_visible()
        expect(visitor("#model-made")).to_be_visible()
        expect(visitor("#caption")).not_to_have_text(before[0])
        eventually(lambda old=before[1]: old != visitor.panel() == table.rig.picture())

    table.send(SetLanguage("en"))
    expect(visitor("#language")).to_have_value("en")


def test_a_screen_reader_is_told_the_screen_the_seats_and_the_coins(serve, visit):
    table = serve(f"{SQUEEZE}\nnames Ana, Bo, Cy\nsetup 40 out 47 coins 30 turn 3")
    visitor = visit(table.url)
    table.press("roll", 5)
    expect(visitor("[aria-live]")).to_contain_text(re.compile("Cy.*Die: 5"))
    expect(visitor("main")).to_match_aria_snapshot("""
      - main:
        - heading "Coresachi" [level=1]
        - 'img "The board: Coresachi. Coins on 30 and 60. Next, the coins go to 31 and 59"'
        - list "Players":
          - listitem:
            - text: 1 Ana 40
            - button "Select Ana"
          - listitem: /2 Bo Out/
          - listitem:
            - text: 3 Cy To play Selected 47
            - button "Select Cy" [pressed]
        - region "The buttons":
          - img "The table's screen"
    """)


@pytest.mark.parametrize("view", ["", "#games", "#games/current"])
def test_tab_reaches_every_control_and_each_has_a_name(view, serve, visit):
    table = serve(f"{RACE}\nsetup 95 97 turn 1")
    table.press("roll forward stop roll forward", 2, 6)
    visitor = visit(table.url + view)
    expect(visitor({"": "#review", "#games": ".games"}.get(view, ".chart"))).to_be_visible()
    controls = visitor(":is(a, button, select, input):visible")
    controls.first.focus()
    for control in controls.all():
        expect(control).to_be_focused()
        expect(control).to_have_accessible_name(re.compile(r"\w"))
        visitor.page.keyboard.press("Tab")


@pytest.mark.chromium_only
@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_reduced_motion_stills_the_pieces_and_the_lights(motion, serve, visit):
    table = serve(RACE)
    visitor = visit(table.url, reduced_motion=motion)
    glide = visitor(".piece").first.evaluate("piece => getComputedStyle(piece).transitionDuration")
    assert (glide == "0s") == (motion == "reduce")

    table.press("roll", 5)  # the selected chip now blinks on space 0

    def looks_over_two_blinks():
        looks, blinks = set(), [None]
        while len(blinks) < 6:
            looks.add(visitor.lights()[0])
            if (lit := table.rig.spots()[0]) != blinks[-1]:
                blinks.append(lit)
        return len(looks)

    expect(visitor("#caption")).to_contain_text("Die: 5")
    eventually(lambda: (looks_over_two_blinks() == 1) == (motion == "reduce"))


def test_the_help_gives_way_to_a_kiosks_countdown(serve, visit):
    table = serve(config=f"{KIOSK}\nidle_seconds = 600\nwarning_seconds = 600")
    table.send(new_game("cocawount", 2))
    visitor = visit(table.url)
    expect(visitor("#caption")).to_contain_text("Your turn")
    visitor.button("How to play").click()
    expect(visitor("#help")).to_be_visible()
    table.skip(600)
    expect(visitor("#help")).to_be_hidden()
    assert table.table.mode == "play"


SMALLEST_TEXT = """(within) => Math.min(...[...document.querySelectorAll(`${within} *`)]
  .filter((it) => !it.children.length && it.textContent && it.getBoundingClientRect().width > 2)
  .filter((it) => !it.closest(".piece, .hub, .finish"))
  .map((it) => parseFloat(getComputedStyle(it).fontSize) * (it.getScreenCTM?.().a ?? 1)))
"""


@pytest.mark.parametrize("players", [4, 5, 7])
def test_on_a_phone_every_name_and_number_can_be_read(players, serve, visit):
    names = ["Annika", "Bo", "Cyril", "Dee", "Émile", "Farah", "Gustav"][:players]
    table = serve(f"game cocawount\nplayers {players}\nnames {', '.join(names)}")
    visitor = visit(table.url, PHONE)
    for _ in "touch", "buttons":
        for width, height in PHONES:
            assert not list(faults_of_layout(visitor, width, height))
            visitor.until(f"({SMALLEST_TEXT})('#board .numbers') >= 12")
            expect(visitor("#seats .name")).to_have_text(names)
            assert visitor("#seats .name").evaluate_all(
                "all => all.every((name) => name.clientWidth >= Math.min(name.scrollWidth, 40))"
            ), (width, height)
        visitor.page.set_viewport_size(PHONE["viewport"])
        visitor.touch("Six buttons")


def test_on_a_phone_the_review_can_be_read(serve, visit):
    visitor = visit(serve(SEVEN).url + "#games/current", PHONE)
    expect(visitor(".chart")).to_be_visible()
    visitor.until(f"({SMALLEST_TEXT})('.review') >= 12")
    visitor.until(f"({SMALLEST_TEXT})('#history .numbers') >= 12")


def test_the_page_chooses_among_three_plural_forms(serve, visit, monkeypatch, tmp_path):
    monkeypatch.setattr(languages, "LOCALES", tmp_path)
    start_polish(tmp_path)
    visitor = visit(serve(RACE, config='[table]\nlanguage = "pl"').url)
    expect(visitor("html")).to_have_attribute("lang", "pl")
    script = """async ([noun, counts]) => {
      const { sayPlural } = await import("./page/files/words.js");
      const forms = [`{count} ${noun}`, `{count} ${noun}s`];
      return counts.map((count) => sayPlural(...forms, count)).join(", ");
    }"""
    games = visitor.page.evaluate(script, ["game", [0, 1, 2, 12, 22, 201, 1024]])
    assert games == "0 gier, 1 gra, 2 gry, 12 gier, 22 gry, 201 gier, 1024 gry"
    assert visitor.page.evaluate(script, ["draw", [0, 1, 2]]) == "0 draws, 1 draw, 2 draws"
