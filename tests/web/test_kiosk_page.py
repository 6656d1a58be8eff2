"""Each visitor finds a kiosk's page fresh, and can begin in any way."""

import pytest
from playwright.sync_api import expect

from tests.support.commands import new_game
from tests.support.daemon_process import eventually

from .sockets import get

KIOSK = "[kiosk]\nenabled = true\nidle_seconds = 600\n"


@pytest.mark.parametrize("way", [" ", "Enter", "#board", "#panel", "#board .hub"])
def test_any_key_or_tap_begins(way, serve, visit):
    table = serve(config=KIOSK)
    visitor = visit(table.url)
    expect(visitor("#caption")).to_contain_text("Press any button")
    if way.startswith("#"):
        visitor(way).dblclick(force=True)
    else:
        visitor.page.keyboard.press(way)
    eventually(lambda: table.table.mode == "setup")


def test_help_that_is_left_open_during_the_demo_closes(serve, visit):
    table = serve(config=KIOSK)
    visitor = visit(table.url)
    visitor.page.clock.install()
    visitor.button("How to play").click()
    visitor.page.clock.fast_forward(500_000)
    visitor.page.keyboard.press("Shift")  # still reading
    visitor.page.clock.fast_forward(500_000)
    expect(visitor("#help")).to_be_visible()
    visitor.page.clock.fast_forward(101_000)
    expect(visitor("#help")).to_be_hidden()

    visitor.until("document.activeElement === document.body")
    visitor.page.keyboard.press(" ")
    eventually(lambda: table.table.mode == "setup")


def test_the_help_explains_only_what_can_be_played(serve, visit):
    table = serve(config=KIOSK + 'games = ["coresachi"]')
    visitor = visit(table.url)
    visitor.button("How to play").click()
    expect(visitor("#help section h3")).to_have_text(["Coresachi"])
    table.send(new_game("cocawount", 2))
    visitor.button("Close").click()
    expect(visitor("#title")).to_have_text("Cocawount")
    visitor.button("How to play").click()
    expect(visitor("#help section h3")).to_have_text(["Cocawount", "Coresachi"])


@pytest.mark.parametrize("config", [KIOSK, ""], ids=["kiosk", "home"])
def test_the_language_list_never_takes_the_keys_that_move(config, serve, visit):
    table = serve(config=config)
    visitor = visit(table.url)
    visitor("#language").focus()
    visitor("#language").select_option("de")
    expect(visitor("html")).to_have_attribute("lang", "de")
    assert visitor("#language:focus").count() == (0 if config else 1)
    visitor("#language").focus()
    visitor.page.keyboard.press("ArrowRight")
    eventually(lambda: table.edges == ["down forward", "up forward"])
    assert table.table.language == "de"


def test_the_past_is_open_only_while_the_service_menu_is(serve, visit):
    table = serve(config=KIOSK)
    visitor = visit(table.url + "#games")
    for view in "games/1", "statistics":
        visitor.page.evaluate("view => location.hash = view", view)
        visitor.until("location.hash === ''")
        expect(visitor("#board")).to_be_visible()
        assert get(table.url, f"/page/{view}").status == 403

    table.press("staff")
    expect(visitor("#caption")).to_contain_text("Service")
    visitor.page.evaluate("location.hash = 'games'")
    expect(visitor("#history h1")).to_have_text("Past games")
    table.press("stop")
    expect(visitor("#board")).to_be_visible()


def test_staff_alone_are_led_to_the_months_report(serve, visit):
    table = serve(config=KIOSK)
    visitor = visit(table.url)
    expect(visitor("#caption")).to_contain_text("Press any button")
    expect(visitor.link("Monthly report")).to_have_count(0)
    table.press("staff")
    with visitor.page.expect_response("**/visits/current.html") as answer:
        visitor.link("Monthly report").click()
    assert answer.value.status == 200


def test_an_upright_display_has_large_text(serve, visit):
    table = serve(config=KIOSK)
    table.send(new_game("cocawount", 4))
    visitor = visit(table.url, {"viewport": {"width": 1080, "height": 1920}})
    assert visitor("#seats .name").first.bounding_box()["height"] >= 32
    assert visitor("#panel").bounding_box()["width"] >= 6 * 128
    assert visitor("#board").bounding_box()["height"] >= 640
