"""The six buttons by mouse, touch, keyboard and screen reader."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from firmware_host.remote.web import websocket
from firmware_host.remote.web.websocket import LET_GO_SECONDS
from tests.support.daemon_process import PATIENCE, eventually

from .browsing import LAPTOP, PHONE
from .serving import RACE, SQUEEZE

KEYS = {
    "ROLL": "r",
    "STOP": "s",
    "BACK": "ArrowLeft",
    "FORWARD": "ArrowRight",
    "NEXT": "n",
    "UNDO": "u",
}


NOTE_LINES = """
window.lines = [];
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (line) {
  lines.push(line);
  send.call(this, line);
};
"""


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(websocket, "LET_GO_SECONDS", PATIENCE)


@contextmanager
def mouse(visitor, name):
    visitor.page.mouse.move(**visitor.middle(name))
    visitor.page.mouse.down()
    yield
    visitor.page.mouse.up()


@contextmanager
def finger(visitor, name):
    screen = visitor.context.new_cdp_session(visitor.page)
    points = [visitor.middle(name)]
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
    yield
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@contextmanager
def shortcut(visitor, name):
    visitor.page.keyboard.down(KEYS[name])
    visitor.page.keyboard.down(KEYS[name])  # it repeats, as a held key does
    yield
    visitor.page.keyboard.up(KEYS[name])


@contextmanager
def space_bar(visitor, name):
    visitor.button(name).focus()
    visitor.page.keyboard.down(" ")
    yield
    visitor.page.keyboard.up(" ")


def tapped(*names):
    return [f"{edge} {name.lower()}" for name in names for edge in ("down", "up")]


@pytest.mark.parametrize("hand", [mouse, shortcut, space_bar])
def test_taps_and_holds(hand, serve, visit):
    taps_and_holds(hand, serve, visit)


@pytest.mark.chromium_only
def test_taps_and_holds_by_finger(serve, visit):
    taps_and_holds(finger, serve, visit)


def taps_and_holds(hand, serve, visit):
    table = serve(SQUEEZE)
    visitor = visit(table.url, PHONE if hand is finger else LAPTOP)
    if hand is finger:
        visitor.touch("Six buttons")
    table.press("roll", 7)

    with hand(visitor, "BACK"):
        expect(visitor('[data-button="back"]')).to_have_class("down")
        eventually(lambda: visitor.spaces("pawn") == [38, 45, 45])
    with hand(visitor, "UNDO"):
        expect(visitor("#caption")).to_contain_text("Menu")
    for name in KEYS:
        with hand(visitor, name):
            pass

    eventually(lambda: len(table.edges) >= 16)
    assert table.edges == tapped("BACK", "UNDO", *KEYS)
    expect(visitor(".down")).to_have_count(0)


def test_a_click_on_the_die_rolls_and_a_screen_readers_click_is_a_tap(serve, visit):
    table = serve(RACE)
    table.faces += [4]
    visitor = visit(table.url)
    visitor("#board .hub").click()
    table.reaches("roll 4")
    visitor.button("FORWARD").evaluate("button => button.click()")
    table.reaches("move 1 +4")
    eventually(lambda: table.edges == tapped("FORWARD"))


def test_the_menu_opens_without_a_hold(serve, visit):
    visitor = visit(serve(RACE).url)
    visitor.button("Menu").click()
    visitor.page.keyboard.press("n")  # at once, which must not turn it into an UNDO
    expect(visitor("#caption")).to_contain_text("Menu")


def test_a_hold_lasts_until_the_page_loses_the_keyboard(serve, visit):
    table = serve(RACE)
    visitor = visit(table.url, script=NOTE_LINES)
    visitor.page.clock.install()
    visitor.page.keyboard.down("n")
    visitor.page.clock.run_for(int(1000 * LET_GO_SECONDS))
    assert visitor.page.evaluate("lines").count("here") >= 4
    eventually(lambda: table.edges == ["down next"])
    visitor.page.evaluate("dispatchEvent(new Event('blur'))")
    eventually(lambda: table.edges == tapped("NEXT"))


def test_a_button_is_let_go_wherever_the_mouse_has_gone(serve, visit):
    table = serve(RACE)
    visitor = visit(table.url)
    with mouse(visitor, "STOP"):
        visitor.page.mouse.move(5, 400)
    eventually(lambda: table.edges == tapped("STOP"))


def test_what_is_meant_for_something_else_presses_nothing(serve, visit):
    table = serve(RACE)
    visitor = visit(table.url)
    keyboard = visitor.page.keyboard
    keyboard.press("Control+s")
    visitor.button("ROLL").click(button="right")
    visitor.button("How to play").click()
    keyboard.press("r")
    keyboard.press("Escape")
    visitor.link("Statistics").click()
    expect(visitor("#history h1")).to_be_visible()
    keyboard.press("r")
    visitor.link("Table").click()
    expect(visitor("#board")).to_be_visible()
    keyboard.press("n")
    eventually(lambda: "up next" in table.edges)
    assert table.edges == tapped("NEXT")


def test_the_w_key_is_the_single_switch_where_there_is_one(serve, visit):
    table = serve(RACE, "buttons.switch = 16")
    visitor = visit(table.url)
    expect(visitor.button("ROLL")).to_be_enabled()
    visitor.page.keyboard.press("w")
    expect(visitor.page.locator("#caption")).to_contain_text("1 ROLL.")
    assert table.table.visit.scanning
    table = serve(RACE)
    visitor = visit(table.url)
    expect(visitor.button("ROLL")).to_be_enabled()
    for key in "wr":
        visitor.page.keyboard.press(key)
    eventually(lambda: table.lines[-1].startswith("roll"))
    assert not table.table.large_type
