"""A newcomer's phone: it says what is waited for, and survives Back and reloads."""

import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from firmware_host.daemon import opening_hours
from firmware_host.remote.web import frames
from firmware_host.table import Player
from firmware_host.table.commands.device import ChangeSetting, Sleep, Wake
from firmware_host.table.commands.game import Pause
from firmware_host.table.commands.people import Rename
from tests.support.commands import fill_seat, new_game
from tests.support.daemon_process import eventually

from .browsing import PHONE
from .serving import INVITING, RACE, Served
from .sockets import free_port

NAMED = f"{RACE}\nnames Ana, Bo"
SQUEEZED = "game coresachi\nplayers 3\nnames Ana, Bo, Cy\nsetup 41 47 38 coins 35 turn 1"
BLOCK_SITE_DATA = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
"""


@pytest.fixture
def seat(visit):
    def seat(table, number, **options):
        phone = visit(table.invite().link, PHONE, **options)
        phone.touch(phone(".seat-choice button").nth(number - 1))
        phone.has_closed("#seat-sheet")
        table.press("stop")
        return phone

    return seat


def test_after_a_restart_in_the_computers_turn_a_phone_lets_it_go_on(stack, seat, tmp_path):
    config = f'[web]\ninvite = "127.0.0.1:{free_port()}"'
    with Served(tmp_path, f"{NAMED}\n#: seats person easy\nroll 1", config) as table:
        phone = seat(table, 1)
    expect(phone("body")).to_have_attribute("data-link", "lost")
    table = stack.enter_context(Served(tmp_path, None, config))
    table.faces += [1]
    expect(phone("#request")).to_have_text("Check the board, and go on.")
    phone.touch("Go on")
    expect(phone("#headline")).to_have_text("Your turn")


def test_a_phone_rolls_a_real_die_for_the_computer_and_takes_a_1_back(serve, seat):
    table = serve(f"{NAMED}\n#: die real\n#: seats person easy", INVITING)
    phone = seat(table, 1)
    phone.touch("The die shows 1")
    expect(phone("#request")).to_have_text("Roll the die for Computer 2, and tap its number.")
    phone.touch("The die shows 1")
    expect(phone("#headline")).to_have_text("Your turn")
    phone.touch("Take back")
    expect(phone("#headline")).to_have_text("Computer 2 to play")
    phone.touch("Take back")
    expect(phone("#headline")).to_have_text("Your turn")
    assert not table.table.match.begun


def test_a_mistyped_number_that_ends_the_game_is_taken_back_too(serve, seat):
    table = serve(f"{NAMED}\n#: die real\n#: seats person hard\nsetup 10 94 turn 2", INVITING)
    phone = seat(table, 1)
    phone.touch("The die shows 6")
    expect(phone("#headline")).to_have_text("Computer 2 won")
    phone.touch("Take back")
    expect(phone("#headline")).to_have_text("Computer 2 to play")


def test_the_first_phone_is_told_that_others_are_joining(serve, visit):
    phone = visit(serve(NAMED, INVITING).invite().link, PHONE)
    phone.touch(phone(".seat-choice button").first)
    expect(phone("#headline")).to_have_text("Phones are joining")


def test_a_seat_that_is_handed_over_says_so_and_can_be_taken_back(serve, seat):
    table = serve(f"{NAMED}\n#: die real\nroll 1\nroll 1", INVITING)
    phone = seat(table, 1)
    phone.touch(phone.link("People"))
    expect(phone(".seating li").last).to_contain_text("That seat is taken")
    phone.page.get_by_label("Who plays seat 1").select_option("CPU easy")
    phone.touch(phone.link("Table"))
    expect(phone("#headline")).to_have_text("Computer 1 to play")
    expect(phone.page).to_have_title("Tableside")
    phone.touch("Seat handed over")
    expect(phone(".seat-choice button").last).to_contain_text("Use the table's own buttons")
    phone.touch(phone(".seat-choice button").filter(has_text="Take your seat back"))
    expect(phone("#headline")).to_have_text("Your turn")


def test_a_phone_has_its_tray_whatever_it_once_chose(serve, seat):
    table = serve(NAMED, INVITING)
    phone = seat(
        table, 1, script="if (location.host) localStorage['tableside.controls'] = 'buttons'"
    )
    expect(phone.button("Roll")).to_be_visible()
    expect(phone.button("Six buttons")).to_have_count(0)


def test_a_tap_on_a_figurine_in_a_lit_space_moves_there_and_the_hint_follows(serve, visit):
    table = serve(f"{SQUEEZED}\nroll 3")
    table.send(ChangeSetting("hints", True))
    phone = visit(table.url, PHONE, reduced_motion="reduce")
    phone.touch(phone.button("1 +1: Ana forward 1"))
    phone.button("End turn").click(force=True)
    expect(phone("#refusal")).to_have_text("Use all the steps first.")
    phone.touch("Put the pieces back")
    phone.touch("Hint")
    expect(phone("#request")).to_contain_text("Hint:")
    phone.touch(phone('.pawn[data-seat="3"]'))
    eventually(lambda: table.table.match.draft.split == (-3, 0, 0))
    phone.touch(phone('.pawn[data-seat="2"]'))  # out of reach
    expect(phone.button("Select Bo")).to_have_attribute("aria-pressed", "true")
    phone.touch("Put the pieces back")
    for seat, steps in table.table.match.draft.odds.best.steps:
        name = table.table.match.name(seat)
        expect(phone("#request")).to_contain_text(name)
        phone.touch(f"Select {name}")
        space = table.position.pieces[seat - 1] + steps
        phone(f'.landing[data-key="place {seat} {space}"]').press("Enter")
    expect(phone("#request")).to_have_text("Hint: End turn.")


@pytest.mark.parametrize(
    ("opener", "lines"),
    [("person", "roll 3"), ("easy", "roll 3\nmove 1 +3")],
    ids=["steps", "faces"],
)
def test_every_choice_for_a_real_die_fits_a_small_phone(opener, lines, serve, visit):
    notes = f"#: die real\n#: seats {opener} person person"
    table = serve(f"{SQUEEZED}\n{lines}".replace("setup", f"{notes}\nsetup"))
    phone = visit(table.url, PHONE | {"viewport": {"width": 320, "height": 568}})
    expect(phone.button("Take back")).to_be_visible()
    assert phone("#choices").evaluate("it => it.scrollWidth <= it.clientWidth")


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_stop_fits_beside_a_real_dies_numbers(language, serve, visit):
    table = serve(f"{NAMED}\n#: die real\nroll 3", f'[table]\nlanguage = "{language}"')
    phone = visit(table.url, PHONE | {"viewport": {"width": 320, "height": 568}})
    expect(phone("html")).to_have_attribute("lang", language)
    expect(phone(".choice")).to_have_count(8)
    assert phone("#choices").evaluate("it => it.scrollWidth <= it.clientWidth")


@pytest.mark.parametrize(("width", "height"), [(320, 568), (390, 664), (664, 340)])
def test_news_that_overflows_the_tray_is_cut_between_lines(width, height, serve, visit):
    table = serve(f"{SQUEEZED}\nroll 3", "[table]\nquick_play = false")
    table.send(ChangeSetting("odds", True))
    phone = visit(table.url, PHONE | {"viewport": {"width": width, "height": height}})
    expect(phone("#news")).to_have_text(re.compile(r"^Chance that Ana wins: .*%\. .*Coins on"))
    lines, room = phone("#story").evaluate(
        """story => {
            const line = parseFloat(getComputedStyle(story).lineHeight);
            const [text, box] = [story, story.parentNode].map(it => it.getBoundingClientRect());
            return [text.height / line, (box.bottom - text.top) / line];
        }"""
    )
    assert lines > room == pytest.approx(round(room), abs=0.02)


def test_with_site_data_blocked_a_phone_keeps_its_seat_through_reloads(serve, seat):
    table = serve(f"{NAMED}\nroll 4", INVITING)
    phone = seat(table, 1, script=BLOCK_SITE_DATA)
    phone.page.reload()
    expect(phone("#headline")).to_contain_text("Your turn")
    phone.touch(phone.link("Past games"))
    expect(phone(".games")).to_be_visible()
    phone.page.reload()
    phone.touch(phone.link("Table"))
    phone.touch(phone.button("Move Ana to 4").last)
    table.reaches("move 1 +4")


@pytest.mark.parametrize("opener", ["How to play", "Take a seat"])
def test_back_closes_a_sheet_and_a_closed_sheet_leaves_no_step_behind(opener, serve, visit):
    phone = visit(serve(NAMED).url + "#games", PHONE)
    phone.touch(phone.link("Table"))
    phone.touch(opener)
    expect(phone("dialog[open]")).to_be_visible()
    phone.page.evaluate("history.back()")
    expect(phone("dialog[open]")).to_have_count(0)
    expect(phone("#table")).to_be_visible()
    phone.touch(opener)
    phone.touch("Close")
    phone.until("!history.state?.sheet")
    phone.page.evaluate("history.back()")
    expect(phone("#history h1")).to_have_text("Past games")


def test_open_views_of_the_past_follow_the_table(serve, visit):
    table = serve(f"{NAMED}\nsetup 97 10 turn 1\nroll 6")
    views = "#league", "#league/Ana", "#games", "#statistics", "#games/current"
    league, hers, games, statistics, replay = (visit(table.url + it, PHONE) for it in views)
    hers.page.get_by_label("Name", exact=True).fill("Half typ")
    expect(games(".games")).to_contain_text("In play")
    expect(statistics("#history")).to_contain_text("0 finished")
    expect(replay(".told")).to_have_text("Ana rolls 6.")
    table.press("forward")
    expect(league("#history tr").nth(1)).to_contain_text(re.compile("Ana.*1 of 1"))
    expect(hers(".figures")).to_contain_text("1 of 1")
    expect(hers.page.get_by_label("Name", exact=True)).to_have_value("Half typ")
    expect(games(".games")).to_contain_text("Ana won")
    expect(statistics("#history")).to_contain_text("1 finished")
    expect(replay(".chart")).to_be_visible()
    table.send(Rename("Bo", "Bob"))
    expect(league("#history th a")).to_have_text(["Ana", "Bob"])
    expect(games(".games .name")).to_have_text(["Ana", "Bob"])


def test_a_paused_game_has_its_date_and_position_and_says_why_it_must_wait(
    serve, seat, monkeypatch
):
    monkeypatch.setattr(opening_hours, "trusted", lambda *_: True)
    table = serve(f"{SQUEEZED}\nroll 3", INVITING)
    phone = seat(table, 2)
    phone.page.evaluate("location.hash = 'paused'")
    table.send(Pause())
    card = phone("#history li.card")
    expect(card).to_contain_text(re.compile(r"Game 1 · \w+ \d+, 20\d\d.*Coins on 35 and 55"))
    expect(card.locator(".where")).to_have_text(["41", "47", "38"])
    table.send(new_game("cocawount", 2))
    table.send(fill_seat(2, "Bo", Player.PERSON))
    table.press("roll", 4)
    expect(phone.button("Resume game")).to_be_disabled()
    expect(card).to_contain_text("It is not your turn")


def test_a_closed_kiosk_says_so_and_until_when(serve, visit, monkeypatch):
    class FridayNight(datetime):
        @classmethod
        def now(cls):
            return cls(2026, 6, 19, 23)

    monkeypatch.setattr(opening_hours, "trusted", lambda *_: True)
    monkeypatch.setattr(frames, "datetime", FridayNight)
    table = serve(config='[kiosk]\nenabled = true\nhours = ["tue-fri 09:30-17:00"]')
    table.send(Sleep())
    visitor = visit(table.url)
    for place in "#sign", "#caption":
        expect(visitor(place)).to_contain_text(re.compile("Closed.*Tuesday, June 23.* 0?9:30"))
    expect(visitor("#sign")).to_be_visible()
    table.send(Wake())
    expect(visitor("#sign")).to_be_hidden()


def test_without_a_clock_a_closed_kiosk_promises_no_time(serve, connect, monkeypatch):
    monkeypatch.setattr(opening_hours, "trusted", lambda *_: False)
    table = serve(config='[kiosk]\nenabled = true\nhours = ["tue-fri 09:30-17:00"]')
    table.send(Sleep())
    page = connect(table.url)
    page.until(lambda frame: frame["scene"]["closed"])
    assert page.frame["scene"]["opens"] is None


def test_phones_run_an_evening_without_the_tables_buttons(serve, visit):
    table = serve(None, INVITING)
    link = table.invite().link
    ana, bo, cy = phones = [visit(link, PHONE) for _ in range(3)]
    for at, (phone, name) in enumerate(zip(phones, ("Ana", "Bo", "Cy"), strict=True)):
        if phone is cy:
            phone.touch(phone("#seat-sheet").get_by_role("button", name="Add a player"))
        phone("#seat-sheet input").fill(name)
        phone.touch(phone(".seat-choice button").nth(at))
        phone.has_closed("#seat-sheet")
    ana.page.get_by_label("Length").select_option("Short")
    expect(bo.page.get_by_label("Length").locator(":checked")).to_have_text("Short")
    bo.touch("Move Bo up")
    expect(cy("#setup .name")).to_have_text(["Bo", "Ana", "Cy"])
    cy.touch("Remove Ana")
    expect(ana("#setup .name")).to_have_text(["Bo", "Cy"])
    ana.touch("Start the game")
    lesson = eventually(lambda: table.table.match).lesson
    expect(cy("#news")).to_contain_text(str(lesson.words))
    table.faces += [6] * 7
    for space in range(66, 97, 6):
        bo.touch("Roll")
        expect(bo("#request")).to_contain_text(f"Usual move: Bo → {space}.")
    expect(cy.button("New game")).to_have_count(0)
    bo.touch("Roll")
    expect(bo("#request")).to_contain_text("Bo → 100")
    bo.touch("Stop")
    expect(cy("#headline")).to_have_text("Bo won")
    expect(cy("#score")).to_contain_text("Tonight")
    expect(cy("#score b")).to_have_text(["1", "0"])
    cy.touch("New game")
    bo.touch("Back to the game")
    cy.touch("Play again")
    expect(cy("#headline")).to_have_text("Your turn")
    assert not table.edges


def test_a_double_tap_neither_rolls_twice_nor_stops_before_the_die_is_seen(serve, seat):
    table = serve(NAMED, INVITING)
    phone = seat(table, 1)
    table.faces += [4, 5]
    # The second tap comes in the very moment that Stop appears, however slow this machine is.
    phone.page.evaluate(
        """new MutationObserver((_, watch) => {
            if (!document.querySelector(".choice.stop")) return;
            watch.disconnect();
            for (const it of document.querySelectorAll(".choice")) it.click();
        }).observe(document.querySelector("#choices"), { childList: true })"""
    )
    phone.touch("Roll")
    phone.touch("Move Ana to 4")
    table.reaches("move 1 +4")
    assert table.lines[-2] == "roll 4"


def test_a_proposed_split_says_who_would_go_out_and_takes_one_tap(serve, seat):
    table = serve(f"{SQUEEZED.replace('41 47', '45 47')}\nroll 2", INVITING)
    phone = seat(table, 1)
    expect(phone("#request")).to_contain_text("Usual move: Cy → Out.")
    phone.touch("Accept")
    table.reaches("move 3 -2")
