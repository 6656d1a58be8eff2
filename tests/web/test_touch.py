"""Playing on the board itself: by finger, mouse, keyboard and screen reader."""

import pytest
from playwright.sync_api import expect

from firmware_host.table import Player
from tests.support.commands import fill_seat
from tests.support.daemon_process import eventually

from .browsing import LAPTOP, PHONE
from .serving import RACE

FREED = f"{RACE}\nnames Ana, Bo\nsetup 20 46 turn 1\nroll 6\nmove 1 +6"
SQUEEZED = "game coresachi\nplayers 3\nnames Ana, Bo, Cy\nsetup 41 47 38 coins 35 turn 1"


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def number(visitor, space):
    return visitor("#board .numbers").get_by_text(str(space), exact=True)


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_legal_landings_light_up_and_a_tap_moves(device, serve, visit):
    table = serve(FREED)
    table.faces += [5]
    visitor = visit(table.url, device)
    visitor.touch(visitor("#board .hub"))
    expect(visitor(".landing > text")).to_have_text(["21", "31", "41", "51"])
    visitor.touch(visitor.landing("Move Bo to 41"))
    table.reaches("move 2 -5")
    expect(visitor(".landing")).to_have_count(0)


def test_a_roll_is_shared_out_by_taps_with_all_that_it_would_bring_in_view(serve, visit):
    table = serve(f"{SQUEEZED}\nroll 5")
    visitor, other = visit(table.url, PHONE), visit(table.url, PHONE)
    expect(visitor("#story")).to_contain_text(
        "Coins on 35 and 55. Next, the coins go to 36 and 54."
    )
    expect(visitor.button("Accept")).to_be_enabled()

    visitor.touch("Select Cy")
    visitor.touch(visitor.landing("Move Cy to 36. Would go out"))
    for page in visitor, other:
        expect(page("#headline")).to_contain_text("3 steps left")
        expect(page("#story")).to_contain_text("Would go out: Cy.")
    visitor.touch("Put the pieces back")
    expect(visitor("#headline")).to_contain_text("5 steps left")

    visitor.touch("3 \u22121: Cy back 1")
    eventually(lambda: visitor.spaces("pawn") == [41, 47, 37])
    visitor.touch("Select Bo")
    visitor.touch(visitor.landing("Move Bo to 51"))
    assert table.lines[-1] == "roll 5"
    visitor.touch("End turn")
    table.reaches("move 2 +4 3 -1")


def ready_to_drag(visitor):
    """Return Bo's figurine once it stands still and takes moves, as a raw drag never waits."""
    expect(visitor.button("Select Bo")).to_be_enabled()
    expect(visitor("#board .landing").first).to_be_enabled()
    (pawn := visitor('.pawn[data-seat="2"]')).hover()
    return pawn


def drag_by_mouse(visitor, start, end):
    mouse = visitor.page.mouse
    mouse.move(**start)
    mouse.down()
    mouse.move(**end, steps=6)
    mouse.up()


def test_a_figurine_is_dragged_and_the_middle_commits(serve, visit):
    table = serve(f"{SQUEEZED}\nroll 3")
    visitor = visit(table.url)
    pawn = ready_to_drag(visitor)
    drag_by_mouse(visitor, centre(pawn), centre(number(visitor, 15)))  # out of reach
    expect(visitor.button("Select Bo")).to_have_attribute("aria-pressed", "true")
    assert table.table.match.draft.split == (0, 0, 0)
    pawn.hover()  # once it has glided back
    drag_by_mouse(visitor, centre(pawn), centre(number(visitor, 44)))
    expect(visitor("#board .tick")).to_be_visible()
    visitor("#board .hub").click()
    table.reaches("move 2 -3")


@pytest.mark.chromium_only
def test_a_finger_drags_too(serve, visit):
    table = serve(f"{SQUEEZED}\nroll 3")
    visitor = visit(table.url, PHONE)
    ready_to_drag(visitor)
    screen = visitor.context.new_cdp_session(visitor.page)
    for kind, spaces in ("Start", [47]), ("Move", [48]), ("Move", [49]), ("End", []):
        points = [centre(number(visitor, space)) for space in spaces]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    eventually(lambda: table.table.match.draft.split == (0, 2, 0))


def test_a_turn_is_played_by_keyboard_and_told_to_a_screen_reader(serve, visit):
    table = serve(SQUEEZED)
    table.faces += [1]
    visitor = visit(table.url, PHONE)
    keyboard = visitor.page.keyboard
    visitor.button("Roll").press("Enter")
    expect(visitor("#tray [role=status]")).to_contain_text("Selected: Ana, on 41.")
    expect(visitor(":is(.landing, .choice):focus")).to_be_enabled()
    visitor.button("Select Bo").press(" ")
    expect(visitor("#tray [role=status]")).to_contain_text("Selected: Bo, on 47.")
    expect(visitor.button("Select Bo")).to_be_focused()
    visitor.landing("Move Bo to 46").focus()
    keyboard.press("Tab")
    keyboard.press("Tab")
    keyboard.press("Enter")
    expect(visitor.button("End turn")).to_be_enabled()
    expect(visitor.landing("Move Bo to 48")).to_be_focused()
    visitor.button("End turn").press("Enter")
    table.reaches("move 2 +1")
    expect(visitor.button("Roll")).to_be_focused()


def test_with_the_six_buttons_a_screen_reader_is_told_the_selected_figurine(serve, visit):
    table = serve(SQUEEZED)
    visitor = visit(table.url)
    table.press("roll next", 4)
    expect(visitor("#caption")).to_contain_text("Selected: Bo, on 47.")
    expect(visitor("#seats li").nth(1)).to_contain_text("Selected")


def test_a_double_tap_neither_rolls_for_the_next_seat_nor_skips_the_winner(serve, visit):
    table = serve(f"{RACE}\nsetup 90 97 turn 1\nroll 2\nmove 1 +2")
    visitor = visit(table.url, PHONE)
    visitor.page.clock.install()
    visitor.page.clock.pause_at(2_000_000_000)
    stop = visitor.middle("Stop")
    visitor.page.mouse.click(**stop)
    expect(visitor("#headline")).to_have_text("Seat 2 to play")
    visitor.page.mouse.click(**stop)
    visitor.page.clock.resume()
    expect(visitor.button("Roll")).to_be_enabled()
    assert table.lines[-1] == "stop"

    table.press("roll", 6)
    visitor.touch("Move Seat 2 to 100")
    expect(visitor("#board .crown")).to_be_visible()
    table.skip(1.1)  # past the time in which the table or the page would see a double tap
    visitor.page.clock.fast_forward(1100)
    table.unplug_buttons()  # NEXT only shows that the touch before it has been handled
    visitor.touch(visitor("#board .hub"))
    visitor.touch("NEXT")
    eventually(lambda: "up next" in table.edges)
    assert (table.edges, table.position.winners) == (["down next", "up next"], (2,))


def test_a_real_die_is_tapped_in_and_can_be_taken_back(serve, visit):
    table = serve(f"{RACE}\n#: die real")
    visitor = visit(table.url, PHONE)
    visitor.touch("The die shows 5")
    table.reaches("roll 5")
    visitor.touch("Take back")
    visitor.touch("The die shows 6")
    eventually(lambda: table.lines[2:] == ["roll 6"])


def test_a_hint_and_the_odds_are_in_words(serve, visit):
    table = serve(f"{RACE}\nnames Ana, Bo\nsetup 96 20 turn 1\nroll 5")
    table.press("undo", held=True)
    table.go_to("Hints").press("forward")
    table.go_to("Live odds").press("forward stop")
    visitor = visit(table.url, PHONE)
    expect(visitor("#story")).to_contain_text("Chance that Ana wins: 99%.")
    visitor.touch("Hint")
    expect(visitor("#story")).to_contain_text("Hint: Ana forward 5.")
    table.send(fill_seat(2, None, Player.EASY))
    expect(visitor("#seats .name")).to_have_text(["Ana", "Computer 2"])


def test_a_phone_zooms_to_the_play_and_back_out(serve, visit):
    visitor = visit(serve(f"{RACE}\nsetup 90 10 turn 1\nroll 6").url, PHONE)

    def in_view(space):
        box, (x, y) = visitor("#board").bounding_box(), centre(number(visitor, space)).values()
        return 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]

    eventually(lambda: in_view(84) and in_view(96) and not in_view(15))
    visitor.touch("Whole board")
    eventually(lambda: all(map(in_view, (0, 5, 10, 15))))


def test_in_setup_the_middle_starts_the_game_and_a_double_tap_rolls_nothing(serve, visit):
    table = serve()
    table.press("next")  # past the first field, where a new table's ROLL asks how many play
    visitor = visit(table.url)
    visitor.page.clock.install()
    visitor.page.clock.pause_at(2_000_000_000)
    middle = centre(visitor("#board .hub"))
    visitor.page.mouse.click(**middle)
    expect(visitor("#seats .to_play")).to_be_visible()
    visitor.page.mouse.click(**middle)
    visitor.page.keyboard.press("n")
    eventually(lambda: "up next" in table.edges)
    assert not table.table.match.begun


@pytest.mark.parametrize(("record", "start"), [(RACE, 0), (SQUEEZED, 45)], ids=["race", "squeeze"])
def test_the_start_is_at_the_top_where_forward_is_to_the_right(record, start, serve, visit):
    visitor = visit(serve(record).url)
    here, ahead = (centre(number(visitor, space)) for space in (start, start + 1))
    assert here["y"] < centre(visitor("#board .hub"))["y"]
    assert here["x"] < ahead["x"]
