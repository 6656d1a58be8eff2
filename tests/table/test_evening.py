"""Tonight's score, series and the fair start, at a table without storage."""

import pytest

from firmware_host.common.structs import replace
from firmware_host.games import PLAYERS, Setup
from firmware_host.games.cocawount.rules import FAIR_SPACES, QUICK_SPACES
from firmware_host.table import KioskLimits, Plan, Player, TableConfig, evening, form_of
from firmware_host.table.commands.game import Reset, StartGame
from firmware_host.table.commands.people import Forget, Rename
from firmware_host.table.scores import ROUND
from firmware_host.views import screen
from firmware_host.views.graphics.fonts import LARGE, SMALL, Font
from firmware_host.views.screens import caption
from firmware_host.views.screens.result_screens import SLIDE_SECONDS
from firmware_host.views.speech import utterance
from tests.support.commands import fill_seat, name_seats
from tests.support.evenings import win, wins
from tests.support.screen_reading import reads
from tests.support.table_harness import TableHarness
from tests.views.situations import switch_on
from tests.views.tours import by_hand

FAIR = TableConfig(fair_start=True)


def seated(*names, harness=None, **plan):
    plan = Plan("cocawount", len(names), **plan)
    return (harness or TableHarness()).send(StartGame(plan, names))


def series(harness):
    return [line.wins for line in evening.series(harness.table.match).seated]


def shows(harness, *words):
    picture = screen(harness.table, harness.now).image
    return all(reads(picture, it, [LARGE]) for it in words)


def test_the_result_names_the_winner_and_the_cause_and_then_turns_to_the_score():
    harness = win(win(seated("Ana", "Bo"), 2).press("roll"), 2)
    assert shows(harness.wait(1), "Bo", "wins!", "Reached 100")
    for words in caption(harness.table), utterance(None, harness.table).text:
        assert "Tonight. Ana has 0 wins. Bo has 2 wins." in words
    assert shows(harness.wait(SLIDE_SECONDS), "Tonight", "❶Ana", "❷Bo", "0", "2")
    assert shows(harness.wait(60), "Tonight")
    assert shows(harness.press("forward back"), "wins!")


@pytest.mark.parametrize("players", [2, 7])
def test_in_large_type_the_winners_and_the_scores_have_no_small_letter(players, monkeypatch):
    harness = switch_on(seated(*[""] * players, series=2), large_type=True)
    harness = win(win(harness, 1).press("roll"), 1).wait(0.5)
    drawn, render = [], Font.render
    monkeypatch.setattr(Font, "render", lambda *it: drawn.append(it) or render(*it))
    for words in "wins!", "Champion!", "First to 2", "Won 2 of 2":
        assert shows(harness, words)
        harness.wait(SLIDE_SECONDS)
    assert [text for font, text in drawn if font is SMALL and text] == []


def test_undo_takes_the_point_back_through_a_rematch():
    harness = win(win(seated("Ana", "Bo", series=3), 1).press("roll"), 2).wait(2).taps("roll undo")
    assert wins(harness) == series(harness) == [1, 1]
    assert wins(harness.press("undo")) == series(harness) == [1, 0]
    assert wins(win(harness, 2)) == series(harness) == [1, 1]


def test_a_draw_is_a_game_that_nobody_wins():
    harness = TableHarness(record="game coresachi\nplayers 2\nsetup 45 45 coins 44 turn 1").roll(3)
    assert (harness.table.tonight.games, wins(harness)) == (1, [0, 0])
    assert shows(harness.wait(1), "A draw!", "Out together")


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (("Ana", "Bo"), ("Bo", "Ana"), [0, 1]),
        (("Ana", "Bo"), ("Cy", "Bo", "Ana"), [0, 0, 1]),
        (("Ana", "Bo"), ("Cy", "Bo"), [0, 0]),
        (("", "Bo"), ("Bo", ""), [0, 1]),
        (("", ""), ("Ana", "Bo"), [1, 0]),
        (("", ""), ("", "", ""), [0, 0, 0]),
    ],
)
def test_wins_stay_with_the_person(before, after, expected):
    assert wins(seated(*after, harness=win(seated(*before), 1))) == expected


def test_somebody_who_sits_out_keeps_her_wins_but_a_new_company_starts_afresh():
    harness = win(seated("Cy", "Bo", harness=win(seated("Ana", "Bo"), 1)), 1)
    assert wins(seated("Ana", "Cy", harness=harness)) == [1, 1]
    assert win(seated("Di", "Ed", harness=harness), 1).table.tonight.games == 1
    assert wins(seated("Ana", "Cy", harness=harness)) == [0, 0]


def test_the_computer_is_no_company_and_gets_nobodys_wins():
    against = Plan("cocawount").seating(2, Player.EASY)
    harness = win(seated("", ""), 2).send(StartGame(against))
    assert wins(harness) == [0, 0]
    harness = seated("Ana", "", seats=against.seats).roll(1)
    for _ in range(100):
        if harness.table.match.over:
            break
        harness.faces[:] = [6 if harness.table.match.computer_to_act else 1]
        harness.press("roll")
    assert wins(harness) == [0, 1]
    assert wins(harness.send(StartGame(against, ("Bo",)))) == [0, 0]


def test_a_seat_that_is_named_after_the_result_takes_its_win_along():
    harness = win(seated("", ""), 1).send(name_seats(("Ana", "Bo")))
    assert wins(seated("Bo", "Ana", harness=harness)) == [0, 1]


def test_renaming_merging_and_forgetting_reach_the_scores():
    harness = win(seated("Cy", "Bo", harness=win(seated("Ana", "Bo"), 1), series=3), 1).press(
        "roll"
    )
    harness.send(Rename("Cy", "Cyd")).send(Rename("Ana", "Cyd", merge=True))
    assert (wins(harness), series(harness)) == ([2, 0], [1, 0])
    table = harness.send(Forget("Cyd")).table
    assert series(harness) == [1, 0]
    assert "Cy" not in repr((table.tonight, table.series, table.match.series))


def test_setup_can_clear_the_scores():
    harness = win(seated("", "", series=3), 1).press("stop")
    by_hand(harness, "Score").taps("forward roll")
    assert wins(harness) == series(harness) == [0, 0]


@pytest.mark.parametrize("leave", [lambda it: it.wait(100), lambda it: it.press("stop")])
def test_a_kiosk_counts_rematches_and_forgets_its_visitors(leave):
    harness = win(TableHarness(TableConfig(kiosk=KioskLimits())).new("cocawount", 2), 1)
    assert shows(harness.wait(10), "wins!")
    assert shows(win(harness.press("roll"), 1).wait(10), "Score", "2")
    leave(harness).press("roll" if harness.table.mode == "setup" else "roll roll")
    assert harness.table.tonight.games == 0


def test_first_to_two_ends_with_its_winner_and_then_begins_anew():
    harness = by_hand(TableHarness(), "Series").taps("forward forward roll")
    for seat in 1, 2:
        assert not evening.series_winners(win(harness, seat).table.match)
        harness.press("roll")
    assert "Seat 2 wins the series!" in utterance(None, win(harness, 2).table).text
    assert shows(harness.wait(60), "Seat 2", "Champion!", "Won 2 of 3")
    assert (series(harness.press("roll")), wins(harness)) == ([0, 0], [1, 2])


@pytest.mark.parametrize("players", PLAYERS)
@pytest.mark.parametrize("buttons", ["roll", "stop roll"])
def test_in_a_round_everybody_opens_once(players, buttons):
    harness, openers = seated(*[""] * players, series=ROUND), []
    while not evening.series_winners(harness.table.match):
        harness.press(buttons if openers else "")
        openers.append(harness.position.turn)
        win(harness, openers[-1])
    assert (
        tuple(openers) == evening.series_winners(harness.table.match) == (*range(1, players + 1),)
    )


def test_a_round_goes_on_when_people_change_seats():
    harness = win(seated("Ana", "Bo", series=ROUND), 1).send(fill_seat(2, "Ana"))
    assert by_hand(harness, "Series, game 2").taps("roll").table.match.names == ("Bo", "Ana")
    assert (harness.position.turn, series(harness)) == (1, [0, 1])


def test_a_substitute_takes_a_seats_wins_in_a_series_but_not_tonights():
    harness = win(seated("Ana", "Bo", series=3), 1).press("roll").roll(1).send(fill_seat(1, "Cy"))
    assert (series(harness), wins(harness)) == ([1, 0], [0, 0])


@pytest.mark.parametrize(
    ("names", "kind"), [(("Cy", "Di"), 3), (("Ana", "Bo", "Cy"), 3), (("Ana", "Bo"), 4)]
)
def test_another_company_or_kind_begins_a_new_series(names, kind):
    harness = win(seated("Ana", "Bo", series=3), 1)
    assert not any(series(seated(*names, harness=harness, series=kind)))


def test_a_game_that_is_given_up_costs_the_series_nothing():
    harness = win(seated("", "", series=3), 1).press("roll").roll(1).send(Reset()).press("roll")
    assert (series(harness), harness.position.turn) == ([1, 0], 2)


def test_setup_offers_the_fair_start_only_in_a_game_that_has_one():
    harness = by_hand(TableHarness(), "Starting spaces")
    assert harness.field[1] == "Published"
    assert harness.taps("forward roll").lines[2:] == ["setup 0 4 turn 1"]
    labels = [str(it.label) for it in form_of(harness.send(Reset()).press("forward").table).fields]
    assert "Starting spaces" not in labels
    assert harness.press("roll").lines[2:] == []
    assert harness.roll(3).table.match.begun


def test_the_configs_start_is_the_first_answer_and_binds_new():
    harness = by_hand(TableHarness(FAIR), "Starting spaces")
    assert harness.field[1] == "Fair"
    assert harness.taps("forward roll").lines[2:] == []
    assert harness.new("cocawount", 2).lines[2:] == ["setup 0 4 turn 1"]
    assert harness.table.settings.plan.fair is None


def test_a_fair_start_is_no_move_and_goes_round_with_the_opener():
    harness = TableHarness(FAIR).new("cocawount", 3)
    assert not harness.table.match.begun
    assert harness.press("undo").refusal == "Nothing to undo"
    assert win(harness, 1).press("roll").position.pieces == (6, 0, 3)


@pytest.mark.parametrize("players", PLAYERS)
@pytest.mark.parametrize("short", [False, True])
def test_every_fair_start_is_one_setup_line(players, short):
    match = seated(*[""] * players, short=short, fair=True).table.match
    assert (match.record.length, match.record.last) == (1, Setup(FAIR_SPACES[players][short], 1))


@pytest.mark.parametrize(("quick", "spaces"), [(False, (60, 64)), (True, QUICK_SPACES[2])])
def test_a_kiosk_takes_the_configs_start_unless_it_has_the_quick_one(quick, spaces):
    harness = TableHarness(
        replace(FAIR, kiosk=KioskLimits(games=("cocawount",), quick_start=quick))
    ).press("roll roll")
    assert tuple(sorted(harness.position.pieces)) == spaces


def one_game_in(**plan):
    start = StartGame(Plan("cocawount", 2, short=True, **plan), ("Anna", "Bo"))
    return win(TableHarness().send(start), 1).wait(2)


def test_undo_brings_back_a_score_that_was_cleared():
    harness = one_game_in().taps("stop").go_to("Score").taps("forward roll")
    assert wins(harness) == [0, 0]
    assert wins(harness.taps("undo")) == [1, 0]


def test_undo_brings_back_a_series_that_another_answer_in_setup_ended():
    harness = one_game_in(series=3).taps("stop next forward roll")
    assert harness.table.match.series.games == 0
    assert harness.taps("undo roll").table.match.series.games == 1


def test_a_name_corrected_in_mid_game_keeps_its_wins():
    harness = one_game_in().press("roll").roll(3).send(name_seats(("Ana", "Bo")))
    assert wins(harness) == [1, 0]
