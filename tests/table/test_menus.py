import pytest

from firmware_host.table import Player, TableConfig
from firmware_host.table.commands.device import Sleep, Wake
from firmware_host.table.commands.game import Reset
from firmware_host.table.scenes import Check
from firmware_host.table.settings import restored_settings
from firmware_host.table.state import Idle
from tests.support.table_harness import TableHarness

RACE = "game cocawount\nplayers 2\nroll 4\nmove 1 +4\nstop"


def menu(label, record=RACE):
    return TableHarness(record=record).hold("undo").go_to(label)


def test_one_press_starts_the_first_game():
    assert TableHarness().press("roll").lines == ["game cocawount", "players 2"]


def test_setup_chooses_the_game_the_players_and_the_length():
    harness = TableHarness(TableConfig(names=("Ana", "Bo"))).press(
        "forward next forward next forward roll"
    )
    assert harness.lines == [
        "game coresachi",
        "players 3",
        "names Ana, Bo, Seat 3",
        "setup 45 45 45 coins 33 turn 1",
    ]
    assert harness.press("undo").refusal == "Nothing to undo"


def test_the_same_group_starts_again_with_one_press():
    harness = TableHarness().press("forward next back roll").send(Reset())
    assert (harness.table.mode, harness.table.match) == ("setup", None)
    assert harness.press("roll").lines == ["game coresachi", "players 7"]


def test_the_menu_undoes_nothing_and_leads_back_to_the_game():
    harness = TableHarness(record=RACE).hold("undo")
    assert (harness.table.mode, harness.lines[-1]) == ("menu", "stop")
    assert harness.press("stop").table.mode == "play"


def test_a_game_goes_on_until_another_really_starts():
    harness = menu("New game").press("roll forward stop")
    assert (harness.table.mode, harness.lines[-1]) == ("play", "stop")


def test_settings_take_effect_at_once():
    harness = menu("Sound").press("back").go_to("Brightness").press("forward")
    assert (harness.table.settings.volume, harness.table.settings.brightness) == (1, 5)


def test_a_correction_is_recorded_as_a_setup_and_can_be_undone():
    harness = menu("Correct position").press("roll back next").hold("forward")
    harness.go_to("Turn").press("forward roll")
    assert (harness.table.mode, harness.lines[-1]) == ("play", "setup 3 16 turn 1")
    assert harness.press("undo").lines[-1] == "stop"


def test_a_correction_that_is_left_or_changes_nothing_is_not_recorded():
    assert menu("Correct position").press("roll back stop").lines[-1] == "stop"
    assert menu("Correct position").press("roll roll").lines[-1] == "stop"


def test_a_correction_can_put_a_figurine_out_and_move_the_coins():
    record = "game coresachi\nplayers 3\nsetup 31 45 45 coins 30 turn 1"
    harness = menu("Correct position", record).press("roll back").go_to("Low coin")
    assert harness.press("forward roll").lines[-1] == "setup out 45 45 coins 31 turn 2"


def test_plain_dice_leave_the_game_alone():
    harness = menu("Plain dice").press("roll back back next")
    harness.faces += [73, 100]
    assert harness.press("roll").table.scene.faces == (73, 100)
    assert (harness.table.settings.plain_sides, harness.lines[-1]) == (100, "stop")


def test_the_self_test_tries_every_button_before_it_goes_on():
    harness = menu("Self-test").press("roll next stop undo roll back forward next")
    assert harness.table.scene.check is Check.BUTTONS
    assert harness.press("next").table.scene.check is Check.WALK
    assert harness.press("next next next").table.mode == "menu"


def test_a_hold_gets_the_self_test_past_a_dead_button():
    assert menu("Self-test").press("roll next").hold("next").table.scene.check is Check.WALK


def test_an_idle_table_dims_then_blanks_and_a_press_only_wakes_it():
    harness = TableHarness(TableConfig(dim_seconds=10, blank_seconds=30), RACE)
    assert harness.wait(11).table.idle is Idle.DIM
    assert harness.wait(20).table.dark
    assert (harness.tap("roll").table.dark, harness.lines[-1]) == (False, "stop")
    assert harness.wait(1).tap("roll").lines[-1].startswith("roll")


def test_the_hold_that_wakes_a_table_does_nothing_else():
    harness = TableHarness(TableConfig(blank_seconds=30), "game coresachi\nplayers 2\nroll 5").wait(
        31
    )
    assert harness.tap("forward", seconds=2).table.match.draft.split == (0, 0)


@pytest.mark.parametrize("wake", [lambda it: it.send(Wake()), lambda it: it.press("roll")])
def test_sleep_keeps_the_game(wake):
    harness = TableHarness(record=RACE).send(Sleep())
    assert harness.table.dark
    assert (wake(harness).table.dark, harness.lines[-1]) == (False, "stop")


def test_stored_settings_that_make_no_sense_keep_their_defaults():
    stored = {"volume": 99, "brightness": 1, "language": "tlh", "withdrawn": 5, "later": "key"}
    stored["plan"] = {"game": "chess", "players": 5, "seats": [3, "x", [], 1]}
    settings = restored_settings(stored, ("cocawount",), ("en",))
    assert (settings.volume, settings.brightness, settings.language) == (2, 1, None)
    assert (settings.plan.game, settings.plan.players) == ("cocawount", 5)
    assert settings.plan.seats[:4] == (Player.HARD, Player.PERSON, Player.PERSON, Player.EASY)


def test_a_game_that_was_ended_by_a_slip_comes_back_until_the_new_one_is_rolled_in():
    harness = TableHarness().new("cocawount", 3).roll(4)
    before = harness.lines
    assert harness.hold("undo").press("roll roll").lines != before
    assert harness.press("undo").lines == before
    assert harness.press("undo").refusal == "A roll cannot be undone"
    assert harness.hold("undo").press("roll roll").roll(3).press("undo").refusal
    assert harness.new("cocawount", 2).press("undo").refusal == "Nothing to undo"
