"""The view for onlookers in a browser: it is legible from afar, it fits, and has no controls."""

import math

import pytest
from playwright.sync_api import expect

from firmware_host import ai
from firmware_host.table.commands.device import Hours, SetLanguage, Sleep, Wake

from .browsing import WALL
from .serving import Served
from .test_onlookers import BEFORE, KIOSK, LEVEL

UPRIGHT = {"viewport": {"width": 1080, "height": 1920}}
# Capitals of 16 minutes of arc, at four metres from a 55-inch screen: 18.6 mm, or 29.4 pixels.
MM_PER_PIXEL = 55 * 25.4 / math.hypot(1920, 1080)
LEAST_CAPITAL = 4000 * math.tan(math.radians(16 / 60)) / MM_PER_PIXEL

NAMES = ", ".join(f"{first}ilhelmina Wolfeschlegelsteinhausen Wym" for first in "ABCDEFG")
SEVEN = f"players 7\nnames {NAMES}\n"
LOOK = '[look]\ntitle = "The Great Museum of Games, Dice and Chance, Hall Number Nine"\n'
OUT = "game coresachi\nplayers 4\nsetup 45 39 47 51 coins 35 turn 1\nroll 3\nmove 2 -3"
TOUR = {
    "a bust": (f"game cocawount\n{SEVEN}", "roll forward roll forward roll roll", (6, 6, 1, 5)),
    "luck": (LEVEL, "roll forward " * 6, (6,) * 6),
    "a win": ("game cocawount\n" + SEVEN + "setup 97 1 2 3 4 5 6 turn 1", "roll forward", (4,)),
    "a wide split": (
        f"game coresachi\n{SEVEN}setup 40 50 40 50 40 50 45 coins 36 turn 7",
        "roll " + "forward next " * 7 + "stop roll",
        (7, 8),
    ),
    "two slips": (
        f"game cocawount\n{SEVEN}setup 10 76 1 2 3 4 5 turn 1",
        "roll forward roll back roll back",
        (6, 5, 4),
    ),
    "four": (OUT, "roll", (4,)),
    "five": ("game cocawount\nplayers 5", "roll forward roll", (6, 1)),
    "today": (None, "", ()),
}

FLAWS = """least => {
  const flaws = [], lines = [], pen = document.createElement("canvas").getContext("2d");
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const parent = node.parentElement, style = getComputedStyle(parent), text = node.data.trim();
    if (!text || !parent.checkVisibility({ visibilityProperty: true })) continue;
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    if (pen.measureText("H").actualBoundingBoxAscent < least) flaws.push(`small: ${text}`);
    const range = document.createRange();
    range.selectNode(node);
    const cut = style.textOverflow === "ellipsis";
    if (cut && !parent.matches(".name") && parent.scrollWidth > parent.clientWidth)
      flaws.push(`cut: ${text}`);
    const card = (parent.closest("section") ?? document.body).getBoundingClientRect();
    for (const box of cut ? parent.getClientRects() : range.getClientRects()) {
      const [top, bottom] = [box.top + box.height / 8, box.bottom - box.height / 8];
      const { left, right } = box;
      if (left < card.left - 1 || right > card.right + 1 || top < card.top || bottom > card.bottom)
        flaws.push(`outside: ${text}`);
      if (right > innerWidth || bottom > innerHeight) flaws.push(`off the screen: ${text}`);
      for (const it of lines)
        if (left < it.right - 1 && it.left < right - 1 && top < it.bottom && it.top < bottom)
          flaws.push(`overlap: ${text}, ${it.text}`);
      lines.push({ left, right, top, bottom, text });
    }
  }
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) flaws.push("it scrolls");
  for (const it of document.querySelectorAll("a, button, input, select, [tabindex]"))
    if (it.checkVisibility()) flaws.push(`control: ${it.outerHTML}`);
  return flaws;
}"""


def open_view(visit, served, **options):
    visitor = visit(served.url + "#onlookers", WALL, **options)
    expect(visitor("#onlookers h1")).not_to_be_empty()
    expect(visitor("#onlookers")).to_have_css("display", "grid")
    return visitor


def flaws(visitor):
    found = []
    for screen in (WALL, UPRIGHT):
        visitor.page.set_viewport_size(screen["viewport"])
        found += [
            f"{screen['viewport']['width']}: {it}"
            for it in visitor.page.evaluate(FLAWS, LEAST_CAPITAL)
        ]
    return found


@pytest.mark.parametrize("scene", TOUR)
def test_it_fits_and_can_be_read_at_four_metres_in_every_language(serve, visit, scene):
    record, presses, faces = TOUR[scene]
    served = serve(record, BEFORE + LOOK)
    served.press(presses, *faces)
    visitor = open_view(visit, served, reduced_motion="reduce")
    for code in served.table.config.language_codes:
        served.send(SetLanguage(code))
        expect(visitor("html")).to_have_attribute("lang", code)
        visitor("#onlookers h1").evaluate("it => it.replaceChildren()")
        expect(visitor("#onlookers h1")).not_to_be_empty()  # so it has been drawn again
        assert not flaws(visitor), code


@pytest.mark.chromium_only
def test_a_verdict_stays_for_six_seconds_though_play_goes_on(serve, visit):
    served = serve(LEVEL)
    visitor = open_view(visit, served, script="now = 0; performance.now = () => now")
    expect(visitor(".judged")).to_be_hidden()
    served.press("roll forward", 6)
    expect(visitor(".question:visible")).to_have_text("Roll again, or stop?")
    served.press("roll", 1)
    expect(visitor(".judged .outcome")).to_have_text("Bust: 6 spaces lost")
    expect(visitor(".judged")).to_contain_text("A good decision", use_inner_text=True)
    visitor.page.evaluate("now = 5900")
    served.press("roll forward roll", 3, 4)
    expect(visitor(".reasons")).to_contain_text("7 spaces at stake")
    expect(visitor(".judged .name")).to_have_text("Ana")
    visitor.page.evaluate("now = 6100")
    expect(visitor(".judged .outcome")).to_have_text("Rolled 4: no bust")
    expect(visitor(".judged .unlucky")).to_be_hidden()


@pytest.mark.chromium_only
def test_the_end_of_a_turn_does_not_wait_for_the_turn_before(serve, visit):
    served = serve(OUT)
    visitor = open_view(visit, served, script="performance.now = () => 0")
    expect(visitor(".judged .name")).to_have_text("Seat 1")
    served.press("roll forward stop", 1)
    expect(visitor(".judged .name")).to_have_text("Seat 3")
    expect(visitor(".harmless")).to_be_visible()


@pytest.mark.chromium_only
def test_an_undo_takes_its_verdict_away_at_once(serve, visit):
    served = serve(LEVEL + "\nroll 4\nmove 1 +4\nstop\nroll 5\nmove 2 +5\nstop")
    visitor = open_view(visit, served, script="performance.now = () => 0")
    expect(visitor(".judged .name")).to_have_text("Bo")
    served.press("undo")
    expect(visitor(".judged .name")).to_have_text("Ana")


@pytest.mark.chromium_only
def test_a_bar_is_as_long_as_the_chance_beside_it(serve, visit):
    served = serve(LEVEL + "\nsetup 90 80 turn 2")
    visitor = open_view(visit, served, reduced_motion="reduce")
    bars = visitor(".chances b").evaluate_all(
        "all => all.map(it => parseFloat(getComputedStyle(it, '::before').backgroundSize) / 100)"
    )
    assert bars == pytest.approx(ai.advise(served.table.match.position).chances, abs=1e-4)
    expect(visitor(".course")).to_contain_text("Be the first to reach 100")
    expect(visitor(".if-estimated")).to_be_hidden()


@pytest.mark.chromium_only
def test_an_estimate_is_explained_though_only_the_verdict_has_one(serve, visit):
    visitor = open_view(visit, serve(OUT))
    expect(visitor(".chances")).not_to_contain_text("≈")
    expect(visitor(".judged")).to_contain_text("≈")
    expect(visitor(".if-estimated")).to_be_visible()
    expect(visitor(".judged .endangered .badge")).to_have_text("2")
    expect(visitor(".harmless")).to_be_hidden()
    expect(visitor(".coming .endangered .badge:visible")).to_have_text(["4"])


@pytest.mark.chromium_only
def test_a_result_gives_way_to_the_days_charts(serve, visit):
    served = serve(LEVEL + "\nsetup 97 30 turn 1")
    visitor = open_view(visit, served, script="now = 0; performance.now = () => now")
    served.press("roll forward", 4)
    expect(visitor("#onlookers h1")).to_have_text("Ana won")
    expect(visitor(".standings b").first).to_have_text("100.0%")
    visitor.page.evaluate("now = 15000")
    expect(visitor(".tally p").first).to_have_text("1 roll")
    expect(visitor(".rolls small:visible")).to_have_text("Today")
    expect(visitor("#motto")).to_contain_text("A good decision can still", use_inner_text=True)
    expect(visitor("#onlookers .game")).to_be_hidden()


@pytest.mark.chromium_only
def test_the_longest_story_follows_the_charts_page_by_page(serve, visit, tmp_path):
    story = " ".join(f"Wager number {n} was <b>won</b> by a woman." for n in range(34))
    (tmp_path / "story.en.txt").write_text(story)
    invitation = "Come and throw the die, and learn how much of winning is mere chance! " * 2
    look = f'{LOOK}stories = ["story.en.txt"]\ninvitation = ["{invitation[:100]}"]\n'
    visitor = open_view(
        visit, serve(config=KIOSK + look), script="now = 0; performance.now = () => now"
    )
    expect(visitor("#onlookers h1")).to_have_text(invitation[:100])
    assert not flaws(visitor)
    pages = [""]
    while "".join(pages) != story:
        visitor.page.evaluate(f"now = {20_000 * (len(pages) + 1)}")
        expect(visitor(".tale")).not_to_have_text(pages[-1])
        pages.append(visitor(".tale").text_content())
        assert story.startswith("".join(pages))
        assert not flaws(visitor)


@pytest.mark.chromium_only
def test_no_key_or_tap_reaches_a_kiosk(serve, visit):
    served = serve(config=KIOSK)
    visitor = open_view(visit, served)
    for key in ("Space", "Enter", "r"):
        visitor.page.keyboard.press(key)
    visitor.page.mouse.click(500, 500)
    visitor.page.evaluate("location.hash = '#exhibit'")
    expect(visitor("#table")).to_be_visible()
    visitor.page.keyboard.press("s")
    visitor.until("() => document.querySelector('#caption').textContent.indexOf('demo') < 0")
    assert served.edges[0] == "down stop"


@pytest.mark.chromium_only
def test_a_closed_kiosk_goes_dark(serve, visit):
    served = serve(config=KIOSK + LOOK)
    visitor = open_view(visit, served)
    served.send(Hours(False))
    expect(visitor("#onlookers h1")).to_have_text("Closed")
    expect(visitor("body")).to_have_css("background-color", "rgb(0, 0, 0)")
    assert visitor("body").inner_text().split() == ["Closed"]


@pytest.mark.chromium_only
def test_a_watcher_sees_it_sleep_vanish_and_come_back(serve, visit, tmp_path):
    (tmp_path / "token").write_text("a long enough token")
    config = '[web]\ntoken_file = "token"\n'
    served = serve(LEVEL, config)
    visitor = open_view(visit, served)
    expect(visitor("body")).to_have_attribute("data-link", "watching")
    assert not flaws(visitor)
    served.send(Sleep())
    expect(visitor(".standings")).to_be_hidden()
    expect(visitor("body")).to_have_css("background-color", "rgb(0, 0, 0)")
    assert not flaws(visitor)
    served.send(Wake())
    expect(visitor(".standings")).to_be_visible()
    served.close()
    expect(visitor("#notice")).to_contain_text("not answering")
    expect(visitor(".standings")).to_be_hidden()
    assert not flaws(visitor)
    with Served(tmp_path, config=config, port=int(served.url.split(":")[2].strip("/"))):
        expect(visitor("#onlookers h1")).to_have_text("Ana to play")
        expect(visitor(".standings")).to_be_visible()


@pytest.mark.chromium_only
def test_the_table_links_to_it_and_loads_nothing_of_it_before(serve, visit):
    visitor = visit(serve(LEVEL).url)
    assert not [it for it in visitor.requests if "onlookers" in it]
    visitor.link("For onlookers").click()
    expect(visitor("#onlookers h1")).to_have_text("Ana to play")
    visitor.page.go_back()
    expect(visitor("#table")).to_be_visible()
    expect(visitor("#onlookers")).to_be_hidden()
