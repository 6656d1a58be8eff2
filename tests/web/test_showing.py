"""What the page shows and sounds is what came out of the wires."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from firmware_host.table.commands.device import Sleep
from firmware_host.views.tones import TUNES, CueKind
from tests.support.daemon_process import eventually

from .browsing import LAPTOP, PHONE, WALL
from .serving import RACE, Served

DARK = (0, 0, 0)
COINS = "game coresachi\nplayers 3\nsetup 40 out 47 coins 30 turn 3"

NOTE_TONES = """
window.tones = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) {
  tones.push(this.frequency.value);
  start.call(this, when);
};
"""


@pytest.mark.chromium_only  # in Firefox, the screenshot itself breaks the page's policy
@pytest.mark.parametrize("device", [LAPTOP, WALL, PHONE], ids=["laptop", "wall", "phone"])
def test_the_panel_is_shown_pixel_for_pixel(device, serve, visit):
    """In a screenshot, each of the panel's pixels is a sharp square."""
    table = serve(RACE)
    visitor = visit(table.url, device)
    if device is PHONE:
        visitor.touch("Six buttons")
    before = table.rig.picture()
    table.press("roll forward", 5)
    expect(visitor("#caption")).to_contain_text("chip is on 5")

    def agrees():
        shot = Image.open(io.BytesIO(visitor("#panel").screenshot())).convert("L")
        scale, picture = shot.width // 128, table.rig.picture()
        assert scale >= 3
        lit = shot.point(lambda level: 255 * (level > 64), "1")
        expected = picture.resize((128 * scale, 64 * scale), Image.Resampling.NEAREST)
        # A screenshot takes in the whole of any screen pixel that the canvas touches.
        slack = range(device.get("device_scale_factor", 1) + 1)
        boxes = [(x, y, x + expected.width, y + expected.height) for x in slack for y in slack]
        return picture != before and any(lit.crop(box) == expected for box in boxes)

    eventually(agrees)


def test_each_light_is_in_its_place_however_the_strip_is_wired(serve, visit):
    table = serve(COINS, '[strip]\norder = "brg"\nreversed = true')
    visitor = visit(table.url)
    lights = eventually(
        lambda: (now := visitor.lights()) == table.rig.spots() and now[35] != DARK and now
    )

    red, green, blue = lights[30 + 5]
    assert red > green > blue  # a coin's amber
    assert lights[60 + 5] == lights[30 + 5]
    assert lights[40 + 5][0] > 0 == lights[40 + 5][2]  # seat 1's red
    assert lights[44 + 5] == DARK
    assert (visitor.spaces("pawn"), visitor.spaces("star")) == ([40, 47], [30, 60])

    light = visitor("#board .lights > g").nth(40 + 5).bounding_box()
    number = visitor("#board .numbers").get_by_text("40", exact=True).bounding_box()
    assert light["x"] < number["x"] < light["x"] + light["width"]
    assert light["y"] < number["y"] < light["y"] + light["height"]

    table.send(Sleep())
    eventually(lambda: set(visitor.lights()) == {DARK} and not visitor.panel().getbbox())


def test_a_freed_chip_pulses_and_is_named(serve, visit):
    table = serve("game cocawount\nplayers 2\nsetup 0 26 turn 1")
    visitor = visit(table.url)
    table.press("roll forward", 6)
    expect(visitor("#seats li").nth(1)).to_contain_text("Freed")
    assert (visitor.spaces("pawn"), visitor.spaces("disc")) == ([0, 26], [6, 26])
    seen = set()
    eventually(lambda: seen.add(visitor.lights()[26]) or len(seen) > 3)


def test_plain_leds_show_the_turn_and_the_warning(serve, visit):
    table = serve(COINS.replace("47", "57"), "[leds]\nseats = [13, 19, 20]\nwarning = 26")
    visitor = visit(table.url)
    expect(visitor(".led.lit")).to_have_text(["3", "Coins near"])


@pytest.mark.chromium_only  # with no sound card, Firefox never starts its audio
def test_the_buzzer_sounds_until_it_is_muted(serve, visit):
    table = serve(RACE)
    visitor = visit(table.url, script=NOTE_TONES)
    # The first press may sound before the browser has started its speaker.
    heard = eventually(lambda: visitor.button("STOP").click() or visitor.page.evaluate("tones[0]"))
    assert heard == pytest.approx(TUNES[CueKind.REFUSED][0][0] / 4, abs=1)  # two octaves down

    visitor.button("Sound").click()
    visitor.page.evaluate("tones.length = 0")
    visitor.button("ROLL").click()
    expect(visitor("#caption")).to_contain_text("Die")
    assert visitor.page.evaluate("tones") == []
    visitor.page.reload()
    expect(visitor.button("Sound")).to_have_attribute("aria-pressed", "false")


def test_names_stay_text(serve, visit):
    names = ["<img src=x onerror=alert(1)>", "<b>{name}</b> $& &amp;"]
    table = serve(f"{RACE}\nnames {names[0]}, {names[1]}\nsetup 95 97 turn 1")
    visitor = visit(table.url)
    expect(visitor("#seats .name")).to_have_text(names)
    table.press("roll", 2)
    expect(visitor("#caption")).to_contain_text(names[0])
    table.press("forward stop roll forward", 6)
    visitor.link("Review this game").click()
    expect(visitor(".told")).to_contain_text(f"{names[1]} won.")
    expect(visitor(".review h3 .name").first).to_have_text(names[0])
    assert visitor("main :is(img, b)").count() == 0
    visitor.link("Past games").click()
    expect(visitor(".party .name")).to_have_text(names)
    assert visitor("main :is(img, b)").count() == 0


def test_nothing_comes_from_another_origin(serve, visit):
    table = serve(f"{RACE}\nsetup 97 10 turn 1\nroll 6\nmove 1 +6")
    visitor = visit(table.url)
    visitor.link("Review this game").click()
    expect(visitor(".chart")).to_be_visible()
    for view in "Past games", "Statistics":
        visitor.link(view).click()
        expect(visitor("#history h1")).to_have_text(view)
    visitor.button("How to play").click()
    expect(visitor("#help")).to_contain_text("A 1 is a bust")
    assert {url.split("/")[2] for url in visitor.requests} == {table.url.split("/")[2]}


def test_the_page_says_when_the_table_is_gone_and_finds_it_again(stack, visit, tmp_path):
    with Served(tmp_path, f"{RACE}\nroll 4\nmove 1 +4") as table:
        visitor = visit(table.url)
    expect(visitor("#notice")).to_contain_text("not answering")
    expect(visitor.button("ROLL")).to_be_disabled()

    table = stack.enter_context(Served(tmp_path, port=int(table.url.split(":")[2][:-1])))
    expect(visitor("#notice")).to_be_empty()
    visitor.button("STOP").click()
    eventually(lambda: visitor.spaces("pawn") == [4, 10])


def test_a_button_with_a_lamp_shows_it(serve, visit):
    table = serve(RACE, "[lamps]\nstop = 26")
    visitor = visit(table.url)
    expect(visitor("[data-lit]")).to_have_attribute("data-lit", "false")
    table.press("roll forward", 4)
    expect(visitor.button("STOP")).to_have_attribute("data-lit", "true")
