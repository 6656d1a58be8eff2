"""Past games, stepping through one, its review, and the statistics."""

import math
import re
import threading
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from firmware_host import ai
from firmware_host.common.structs import replace
from firmware_host.games import CORESACHI
from firmware_host.journal import History, StorageError
from firmware_host.journal.store import Store
from firmware_host.records import Notes, Stint, read_record
from firmware_host.remote.web import history_api
from firmware_host.table import Player
from firmware_host.table.commands.device import SetLanguage
from firmware_host.table.commands.people import Forget
from tests.support.commands import name_seats, new_game
from tests.support.daemon_process import PATIENCE
from tests.support.games import random_game
from tests.support.stores import fill_store, long_game, save_games
from tests.web.browsing import PHONE
from tests.web.serving import RACE, Served
from tests.web.sockets import get
from tests.web.test_touch import centre

A_TIMID_LOSS = read_record(f"""{RACE}
names Ana, Bo
setup 88 94 turn 1
roll 6
move 1 +6
roll 4
move 2 -4
stop
roll 1
roll 5
move 1 +5
stop
roll 6
move 2 +6
roll 6
move 2 +6
""")


def percentages(locator):
    texts = (text.replace("\N{MINUS SIGN}", "-") for text in locator.all_inner_texts())
    return [float(re.search(r"[-+]?[\d.]+(?=%)", text)[0]) for text in texts]


def test_a_new_table_has_no_past(serve, visit):
    visitor = visit(serve().url)
    for view, words in [("games", "No games"), ("games/7", "no such"), ("statistics", "No games")]:
        visitor.page.evaluate("view => location.hash = view", view)
        expect(visitor("#history .empty")).to_contain_text(words)


def test_games_are_listed_newest_first_and_can_be_downloaded(serve, visit, tmp_path):
    fill_store(tmp_path, 29)
    save_games(tmp_path, A_TIMID_LOSS)
    visitor = visit(serve().url + "#games")
    games = visitor(".games > li")
    expect(games).to_have_count(25)
    expect(games.first).to_contain_text("Bo won")
    visitor.button("Older games").click()
    expect(games).to_have_text([re.compile(rf"Game {n}\b") for n in range(30, 0, -1)])
    expect(visitor.button("Older games")).to_be_hidden()

    with visitor.page.expect_download() as download:
        visitor.link("Download the record: Game 30").click()
    assert download.value.suggested_filename == "cocawount-30.txt"
    assert read_record(download.value.path().read_text()).lines() == A_TIMID_LOSS.lines()


def test_a_past_game_is_stepped_through_on_the_board(serve, visit, tmp_path):
    save_games(tmp_path, A_TIMID_LOSS)
    visitor = visit(serve().url + "#games")
    visitor(".games h2").click()
    expect(visitor(".told")).to_have_text("Bo moves: Bo forward 6. Bo won.")
    visitor.button("To the start").click()
    for words, tokens, chips in [
        ("The game begins.", [0, 10], [0, 10]),
        ("The position is set.", [88, 94], [88, 94]),
        ("Ana rolls 6.", [88, 94], [88, 94]),
        ("Ana moves: Ana forward 6. Bo's chip is freed.", [88, 94], [94, 94]),
        ("Ana rolls 4.", [88, 94], [94, 94]),
        ("Ana moves: Bo back 4.", [88, 94], [94, 90]),
        ("Ana stops.", [94, 90], [94, 90]),
        ("Bo rolls 1. That is a bust.", [94, 90], [94, 90]),
    ]:
        expect(visitor(".told")).to_have_text(words)
        assert (visitor.spaces("pawn", "#history"), visitor.spaces("disc", "#history")) == (
            tokens,
            chips,
        )
        visitor.button("One step on").click()

    slider = visitor.page.get_by_role("slider")
    visitor.page.keyboard.press("ArrowLeft")
    expect(slider).to_have_accessible_name("Step 7 of 14")
    slider.press("ArrowLeft")
    expect(slider).to_have_accessible_name("Step 6 of 14")


def test_the_review_shows_what_the_solver_found(serve, visit):
    review = ai.review(A_TIMID_LOSS)
    visitor = visit(serve(A_TIMID_LOSS.text()).url + "#games/current")
    expect(visitor(".review")).to_contain_text("Exact")

    lines = visitor(".chart polyline").evaluate_all(
        "lines => lines.map(line => [...line.points].map(point => point.y))"
    )
    bottom, top = lines[0][-1], lines[1][-1]  # Ana ends on no chance, and Bo on all of it
    assert top < bottom
    for seat, line in enumerate(lines):
        for y, shares in zip(line, review.chances, strict=True):
            assert abs((bottom - y) / (bottom - top) - shares[seat]) < 0.001

    figures = [
        share for pair in zip(review.luck, review.skill_of.values(), strict=True) for share in pair
    ]
    assert percentages(visitor(".review td")) == [round(100 * share, 1) for share in figures]

    by_seat = sorted(review.costliest, key=lambda mistake: mistake.seat)
    losses = [round(-100 * mistake.loss, 1) for mistake in by_seat]
    assert percentages(visitor(".slips strong")) == losses
    worst = visitor(".slips button").first
    expect(worst).to_contain_text(re.compile("Played: stop here.*Better: roll again"))
    worst.click()
    step = by_seat[0].index - 1
    expect(visitor("#step")).to_have_value(str(step))
    assert percentages(visitor(".readout li")) == [round(100 * p) for p in review.chances[step]]

    visitor(".chart").click()
    assert 5 <= int(visitor("#step").input_value()) <= 8


@pytest.mark.parametrize("size", [(390, 844), (320, 568), (667, 375)], ids=str)
def test_a_slip_shows_the_position_both_moves_and_the_reason_on_one_screen(size, serve, visit):
    record = read_record(
        f"{RACE}\nnames Ana, Bo\nsetup 91 95 turn 1\nroll 4\nmove 1 +4\nroll 5\nmove 2 -5\n"
        "roll 1\nroll 5\nmove 2 +5"
    )
    phone = PHONE | {"viewport": dict(zip(("width", "height"), size, strict=True))}
    visitor = visit(serve(record.text()).url + "#games/current", phone, reduced_motion="reduce")
    slip = visitor(".slips button").filter(has_text="Played: Bo back 5")
    expect(slip).to_contain_text("Better: Ana forward 5")
    slip.dblclick()
    slip_found = next(it for it in ai.review(record).costliest if it.index == 5)
    expect(visitor(".advice > *")).to_have_text(
        [
            "Ana to play · Die: 5",
            "Played: Bo back 5 (95 → 90)",
            "Better: Ana forward 5 (95 → 100) Ana won.",
            f"Ana's chance of winning: {1 - slip_found.loss:.1%} as played, "
            "100.0% with the better move.",
        ]
    )
    expect(visitor(".told")).to_be_hidden()
    expect(visitor(".advice")).to_be_in_viewport(ratio=0.99)
    for mark, space in ("played", 90), ("better", 100):
        ring = visitor(f".mark.{mark} circle")
        expect(ring).to_be_in_viewport(ratio=0.9)
        number = visitor("#history .numbers").get_by_text(str(space), exact=True)
        assert math.dist(centre(ring).values(), centre(number).values()) < 5

    visitor.touch("One step on")
    expect(visitor(".told")).to_have_text("Ana moves: Bo back 5.")
    expect(visitor(".mark, .advice > *")).to_have_count(0)


def test_every_slip_of_a_large_game_fits_a_small_phone(serve, visit):
    record = random_game(CORESACHI, 7, seed=2, limit=900)
    phone = PHONE | {"viewport": {"width": 320, "height": 568}}
    visitor = visit(serve(record.text()).url + "#games/current", phone, reduced_motion="reduce")
    visitor.touch(visitor(".slips button").first)
    seen = set()
    for _ in range(count := visitor(".slips button").count()):
        for part in ".advice", "#history .board":
            expect(visitor(part)).to_be_in_viewport(ratio=0.99)
        seen.add(visitor("#step").input_value())
        visitor.button("Next slip").press("Enter")
    assert len(seen) == count > 10


def test_a_review_is_of_the_same_game_after_a_reload_in_the_next(serve, visit):
    table = serve(A_TIMID_LOSS.text())
    visitor = visit(table.url)
    visitor.link("Review this game").click()
    expect(visitor(".chart")).to_be_visible()
    table.send(new_game("coresachi", 3))
    table.press("roll", 3)
    visitor.page.reload()
    expect(visitor(".told")).to_contain_text("Bo won")
    visitor.page.evaluate("history.back()")
    expect(visitor("#title")).to_have_text("Coresachi")
    expect(visitor("#table")).to_be_visible()


def test_a_larger_game_is_reviewed_with_estimates_and_tells_who_went_out(serve, visit):
    record = read_record(
        "game coresachi\nplayers 4\nsetup 43 45 46 out coins 42 turn 2\nroll 2\nmove 2 -1 3 +1"
    )
    visitor = visit(serve(record.text()).url + "#games/current")
    expect(visitor(".told")).to_have_text(
        "Seat 2 moves: Seat 2 back 1, Seat 3 forward 1. Seat 1 is out. Seat 3 is out. Seat 2 won."
    )
    expect(visitor(".review")).to_contain_text("These figures are estimates.")
    visitor.button("To the start").click()
    expect(visitor(".readout li")).to_contain_text(["≈"] * 4)


def test_a_game_in_play_has_no_review_as_that_would_be_a_hint(serve):
    table = serve(random_game(CORESACHI, 2, seed=1, limit=10).text())
    assert get(table.url, "/page/games/current").status == 200
    assert get(table.url, "/page/games/current/review").status == 404


def test_an_endless_record_is_stepped_through_at_its_end(serve, visit, monkeypatch):
    monkeypatch.setattr(history_api, "MOST_STEPS", 20)
    ending = "setup 97 10 turn 1\nroll 2\nmove 1 +2\nroll 2\nmove 1 +2"
    visitor = visit(serve(f"{long_game(40).text()}stop\nroll 2\nmove 2 -2\nstop\n{ending}").url)
    visitor.link("Review this game").click()
    expect(visitor(".chart .slip").first).to_be_attached()
    visitor.button("To the start").click()
    expect(visitor("#step")).to_have_accessible_name("Step 30 of 49")


def test_statistics_count_results_and_expose_a_loaded_die(serve, visit, tmp_path):
    save_games(tmp_path, A_TIMID_LOSS, long_game(200))
    visitor = visit(serve().url + "#statistics")
    die, results = visitor("#history .card").first, visitor("#history .card").last
    expect(die.locator(".faces span")).to_have_text(["1", "100", "0", "1", "1", "3"])
    expect(die).to_contain_text("Suspect")
    expect(die).to_contain_text("Chi-square 460.7")
    expect(results).to_contain_text("2 games, 1 finished, 0 draws")
    expect(results.locator("td")).to_have_text(["0", "0", "1", "1"])  # wins and busts, by seat


def test_a_store_that_cannot_be_read_is_said_to_be(serve, visit, monkeypatch):
    def fail(*_):
        raise StorageError("disk I/O error")

    table = serve(RACE)
    monkeypatch.setattr(History, "games", fail)
    visitor = visit(table.url + "#games")
    expect(visitor.page.get_by_role("alert")).to_have_text("This cannot be read just now.")


def test_each_seat_has_its_own_costliest_decisions(serve, visit):
    record = random_game(CORESACHI, 4, seed=2, limit=400)
    costliest = ai.review(record).costliest
    assert len(costliest) > 10
    visitor = visit(serve(record.text()).url + "#games/current", PHONE)
    sections = visitor(".review section section")
    expect(sections.locator("h3 .name")).to_have_text([f"Seat {seat}" for seat in range(1, 5)])
    for seat, section in enumerate(sections.all(), 1):
        expect(section.locator("li")).to_have_count(sum(it.seat == seat for it in costliest))


@pytest.mark.chromium_only  # Firefox saves the file, but does not tell Playwright
def test_a_reviews_download_is_of_that_game_when_the_next_has_begun(serve, visit):
    table = serve(A_TIMID_LOSS.text())
    visitor = visit(table.url + "#games/current")
    expect(visitor(".chart")).to_be_visible()
    table.send(new_game("coresachi", 3))
    table.send(SetLanguage("de"))  # which builds the view again
    expect(visitor(".review h2").first).not_to_have_text("Chances of winning")
    with visitor.page.expect_download() as download:
        visitor(".replay a[download]").click()
    assert download.value.suggested_filename == "cocawount-1.txt"
    assert read_record(download.value.path().read_text()).lines() == A_TIMID_LOSS.lines()


def test_the_past_mends_itself_after_a_restart_and_keeps_the_readers_place(stack, visit, tmp_path):
    fill_store(tmp_path, 40)
    with Served(tmp_path) as table:
        lister, stepper, late = (visit(table.url + view) for view in ("#games", "#games/3", ""))
        lister.button("Older games").click()
        expect(lister(".games > li")).to_have_count(40)
        lister.page.evaluate("scrollTo(0, 3000)")
        stepper.button("To the start").click()
        stepper.button("One step on").click()
    expect(late("#notice")).to_contain_text("not answering")
    late.link("Past games").click()
    expect(late.page.get_by_role("alert")).to_be_visible()

    stack.enter_context(Served(tmp_path, RACE + "\nroll 3", port=urlsplit(table.url).port))
    expect(late(".games > li")).to_have_count(25)
    expect(lister(".games > li")).to_have_count(41)
    assert abs(lister.page.evaluate("scrollY") - 3000) < 150  # one more game is above it
    expect(stepper("#notice")).to_be_empty()
    expect(stepper("#step")).to_have_value("1")

    lister.page.evaluate("location.hash = 'games/3'")
    expect(lister(".told")).to_be_visible()
    lister.page.go_back()
    lister.until("Math.abs(scrollY - 3000) < 150")


def test_a_seat_that_was_handed_over_leaves_each_move_and_slip_with_its_maker(serve, visit):
    first = min(ai.review(A_TIMID_LOSS).costliest, key=lambda slip: slip.index)
    notes = Notes(levels=(Player.EASY, 0), stints=(Stint(1, first.index, 0, "Ana"),))
    record = replace(A_TIMID_LOSS, header=replace(A_TIMID_LOSS.header, notes=notes))
    visitor = visit(serve(record.text()).url + "#games/current")
    expect(visitor(".review h3 .name")).to_have_text(["Ana", "Computer 1", "Bo"])
    expect(visitor(".review table .name")).to_have_text(["Ana", "Computer 1", "Bo"])
    hers = visitor(".review section:has(> h3)").first.get_by_role("button")
    expect(hers).to_have_count(1)
    hers.click()
    expect(visitor(".advice")).to_contain_text("Ana to play")
    visitor.page.get_by_role("slider").fill(str(first.index))
    expect(visitor(".told")).to_have_text("Ana moves: Bo back 4.")
    visitor.page.get_by_role("slider").fill(str(record.length))
    expect(visitor(".notes .seats .name")).to_have_text(["Computer 1", "Bo"])


def test_an_open_review_loses_a_name_that_is_forgotten(serve, visit):
    table = serve(A_TIMID_LOSS.text())
    visitor = visit(table.url + "#games/1")
    expect(visitor(".review h3 .name")).to_have_text(["Ana", "Bo"])
    table.send(Forget("Ana"))
    expect(visitor(".review h3 .name")).to_have_text(["Seat 1", "Bo"])


@pytest.mark.parametrize("path", ["/games/1.txt", "/page/games/1", "/page/games"])
def test_a_past_game_is_read_only_after_a_forgotten_name_has_left_it(path, serve, monkeypatch):
    table = serve(A_TIMID_LOSS.text())
    table.send(new_game("coresachi", 2))
    table.send(name_seats(["Cy", "Di"]))
    assert "Ana" in get(table.url, path).text
    journal, awaited = table.loop.journal, threading.Event()
    finish, wait = Store.finish_renamings, journal.wait_for_store
    monkeypatch.setattr(Store, "finish_renamings", lambda it: (awaited.wait(PATIENCE), finish(it)))
    monkeypatch.setattr(journal, "wait_for_store", lambda: (awaited.set(), wait()))
    table.send(Forget("Ana"))
    text = get(table.url, path).text
    assert ("Ana" in text, "Bo" in text) == (False, True)
