"""Lessons come for whoever is new, and the guided game teaches them all and leaves no trace."""

import pytest

from firmware_host import views
from firmware_host.games import GAMES, Phase
from firmware_host.games.cocawount import lessons as cocawount
from firmware_host.games.coresachi import lessons as coresachi
from firmware_host.table import KioskLimits, TableConfig
from firmware_host.table.commands.device import Hours
from firmware_host.table.commands.game import Pause
from firmware_host.table.commands.people import Forget, Rename
from firmware_host.table.play.teaching import SHARED
from firmware_host.table.scenes import GameSetup, Guide
from tests.support.commands import name_seats
from tests.support.daemon_harness import DaemonHarness
from tests.support.table_harness import TableHarness
from tests.views.situations import Cast, guided, switch_on, won
from tests.views.whole_games import lights

READING_SECONDS = 8


def lesson(harness):
    shown = harness.table.running.lesson
    return shown and shown.words


def finish(harness):
    while not harness.table.match.over:
        harness.roll(6).press("forward")
    return harness


def test_each_rule_comes_once_when_it_first_matters():
    harness, told = TableHarness().new("cocawount", 2), []
    harness.faces += [2, 2, 6, 3, 1]
    for button in ["roll"] * 5 + ["roll", "stop"]:
        told.append(lesson(harness))
        harness.faces.append(2)
        harness.taps(button)
    goal, risk, slices, freed = cocawount.GOAL, cocawount.RISK, cocawount.SLICE, cocawount.FREED
    assert told[:6] == [goal, risk, None, slices, freed, cocawount.BUST]
    assert lesson(harness) == cocawount.STOPPED


def test_the_lights_show_the_slice_that_the_panel_speaks_of():
    harness = TableHarness(record="game cocawount\nplayers 2\nsetup 5 50 turn 1\nroll 5")
    harness.taps("next next")
    assert lesson(harness) == cocawount.SLICE
    spots = lights(harness.table, harness.now).spots
    assert [any(spots[space]) for space in (30, 70, 90, 31)] == [True, True, True, False]


@pytest.mark.parametrize(("pieces", "told"), [("lights", SHARED), ("hand", None)])
def test_a_shared_space_is_explained_where_the_lights_are_the_pieces(pieces, told):
    harness = TableHarness(TableConfig(pieces=pieces)).new("coresachi", 4).roll(3)
    assert lesson(harness.wait(1).taps("stop")) == told


def test_regulars_are_left_alone_until_somebody_new_sits_down():
    harness = finish(TableHarness().new("cocawount", 2).send(name_seats(("Ana", "Bo"))))
    assert lesson(harness.press("roll")) is None
    harness.send(name_seats(("Cy", "Bo")))
    assert lesson(harness) == cocawount.GOAL
    assert lesson(harness.roll(3)) is None  # Bo opens, and knows the game
    assert lesson(harness.press("forward stop").roll(3)) == cocawount.MOVING


def test_another_game_or_a_larger_party_is_new():
    harness = finish(TableHarness().new("cocawount", 2))
    assert lesson(harness.new("cocawount", 2)) is None
    assert lesson(harness.new("cocawount", 3)) == cocawount.GOAL
    assert lesson(harness.new("coresachi", 2)) == coresachi.GOAL


def test_a_regular_keeps_up_with_her_name_and_is_forgotten_with_it():
    harness = finish(TableHarness().new("cocawount", 2).send(name_seats(("Ana", "Bo"))))
    harness.send(Rename("Ana", "Anna")).send(Forget("Bo"))
    assert [name for _, name in harness.table.settings.regulars if "#" not in name] == ["Anna"]


def test_regulars_outlast_a_restart(tmp_path):
    with DaemonHarness(tmp_path, record="game cocawount\nplayers 2\nsetup 98 0 turn 1") as daemon:
        assert daemon.tap("next").roll(3).tap("stop").table.match.over
    with DaemonHarness(tmp_path) as daemon:
        assert daemon.table.settings.regulars == (("cocawount", "#1"), ("cocawount", "#2"))


@pytest.mark.parametrize(("tips", "first", "second"), [("always", 1, 1), ("never", 0, 0)])
def test_the_menu_overrides_who_is_new(tips, first, second):
    harness = switch_on(TableHarness(), tips=tips).new("cocawount", 2)
    assert bool(lesson(harness)) == first
    assert bool(lesson(finish(harness).press("roll"))) == second


def test_a_kiosks_visitors_are_always_new_and_its_demo_teaches_nobody():
    harness = TableHarness(TableConfig(kiosk=KioskLimits()))
    assert not any(lesson(harness.wait(1)) for _ in range(20))
    assert lesson(finish(harness.new("cocawount", 2)).press("roll")) == cocawount.GOAL


def practise(harness):
    """Play a guided game as somebody who reads each lesson, and tries STOP and NEXT once."""
    told = []
    while not (match := harness.table.running).over:
        if match.lesson and match.lesson.words not in told:
            told.append(match.lesson.words)
            harness.wait(0 if match.computer_to_act else READING_SECONDS)
        if match.computer_to_act:
            harness.wait(0.5)
        elif lesson(harness) in (cocawount.FREED, coresachi.RIVALS):
            harness.taps("next")
        elif lesson(harness) in (cocawount.RIVAL, coresachi.ONE_WAY):
            harness.taps("back")
        else:
            stops = match.game.bust is None or lesson(harness) == cocawount.BACK
            harness.taps("stop" if stops and match.position.phase is not Phase.ROLL else "roll")
    return told


@pytest.mark.parametrize(
    ("game", "left_out"),
    [
        ("cocawount", {cocawount.MOVING, cocawount.REAL_DIE}),  # these are for other settings
        ("coresachi", {coresachi.STEPPING}),
    ],
)
def test_the_guided_game_tells_the_rules_in_about_two_minutes(game, left_out):
    harness = guided(Cast(), game)
    began, told = harness.now, practise(harness)
    rules = {it for it in vars(GAMES[game].part("lessons")).values() if type(it) is type(told[0])}
    assert rules - set(told) == left_out
    assert 60 < harness.now - began < 150


@pytest.mark.parametrize("table", [won, lambda cast: cast.coresachi("roll 3")])
def test_it_leaves_the_game_on_the_table_its_dice_and_the_score_alone(table):
    harness = table(Cast())
    lines, tonight, harness.faces = harness.lines, harness.table.tonight, [6]
    practise(harness.hold("undo").go_to("How to play").press("roll"))
    assert "practice" in views.caption(harness.table)
    assert harness.wait(2).taps("roll").table.mode == "play"
    assert (harness.lines, harness.table.tonight, harness.faces) == (lines, tonight, [6])


def from_setup(harness):
    while harness.field[0] != "How to play":
        harness.taps("next")
    return harness.taps("roll")


def test_setup_offers_it_for_the_chosen_game_and_a_hold_of_undo_leaves_it():
    harness = from_setup(TableHarness().taps("forward"))
    assert (type(harness.table.scene), lesson(harness)) == (Guide, coresachi.GOAL)
    assert "Hold UNDO to leave" in views.caption(harness.taps("undo").table)
    assert harness.hold("undo").field == ("Game", "Coresachi")


@pytest.mark.parametrize("leave", [lambda it: it.wait(70), lambda it: it.send(Hours(open=False))])
def test_a_kiosk_ends_it_when_left_alone_or_closed(leave):
    harness = TableHarness(TableConfig(kiosk=KioskLimits())).taps("roll")
    assert isinstance(harness.table.scene, GameSetup)
    assert leave(from_setup(harness)).table.mode == "attract"


def test_a_table_ends_it_as_it_dims():
    assert guided(Cast(), "cocawount").wait(301).table.mode == "play"


def test_the_finished_game_behind_it_stays_finished():
    harness = won(Cast()).hold("undo").go_to("How to play").press("roll")
    assert harness.send(Pause()).refusal == "The game is over"


def test_a_script_goes_round_the_menu_without_the_newer_entries():
    harness = Cast().cocawount().hold("undo")
    labels = {harness.press("next").field[0] for _ in range(40)}
    assert labels.isdisjoint({"How to play", "Teach rules", "Large type", "Pieces"})
