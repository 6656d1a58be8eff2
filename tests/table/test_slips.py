"""A slip costs nothing, and the screen never hides what a press will do."""

import random
from itertools import product

import pytest

from firmware_host import views
from firmware_host.common.structs import replace
from firmware_host.games import CORESACHI, Move, Step, Stop
from firmware_host.records import read_record
from firmware_host.table import Button, Press, Source, form_of
from firmware_host.table.commands.device import Sleep
from firmware_host.table.commands.moves import Decide
from firmware_host.views.game_view import view_of
from firmware_host.views.screens import paint
from tests.support.games import record_of
from tests.support.screen_reading import reads
from tests.support.table_harness import TableHarness
from tests.views.situations import FREEING, Cast, advised, resumed, service, switch_on
from tests.views.tours import ailing

by_hand = pytest.mark.parametrize("source", ["pin", "page"])


def shows(harness, words):
    return reads(views.screen(harness.table, harness.now + 0.5).image, words)


def double_tap(harness, button, source="pin"):
    return harness.tap(button, source=source).wait(0.2).tap(button, source=source)


def correcting(harness):
    return harness.hold("undo").go_to("Correct position").press("roll")


def last_move_to_make():
    return Cast(2).coresachi("roll 1", figurines=(45, 34)).press("forward")


@by_hand
def test_a_double_tap_on_roll_starts_the_game_and_does_not_roll(source):
    harness = double_tap(TableHarness(), "roll", source)
    assert harness.lines == ["game cocawount", "players 2"]
    assert harness.wait(0.3).tap("roll", source=source).lines[-1].startswith("roll")


@by_hand
def test_a_double_tap_on_the_last_stop_leaves_the_winner_on_the_screen(source):
    assert shows(double_tap(last_move_to_make(), "stop", source), "wins!")


@pytest.mark.parametrize("button", ["roll", "stop", "back", "forward", "next"])
def test_no_press_just_after_the_winning_move_skips_the_winner(button):
    assert shows(last_move_to_make().press("stop").wait(0.7).tap(button), "wins!")


def test_undo_brings_the_result_back_after_a_rematch_by_mistake():
    harness = last_move_to_make().taps("stop roll")
    assert not harness.table.match.over
    assert shows(harness.taps("undo"), "wins!")


@pytest.mark.parametrize("button", ["stop", "undo", "roll"])
def test_a_double_tap_that_leaves_the_menu_does_nothing_to_the_game(button):
    harness = double_tap(Cast().cocawount(*FREEING).tap("undo", 0.7).wait(1), button)
    assert (harness.table.mode, harness.lines[-1]) == ("play", "move 1 +5")


def test_a_double_tap_that_wakes_the_table_does_not_bank():
    harness = double_tap(Cast().cocawount(*FREEING).send(Sleep()), "stop")
    assert (harness.table.dark, harness.lines[-1]) == (False, "move 1 +5")


def test_a_double_click_on_the_pages_menu_leaves_it_open():
    menu = Press(Button.UNDO, held=True, source=Source.PAGE)
    assert Cast().cocawount().send(menu).wait(0.2).send(menu).table.mode == "menu"


def test_a_double_tap_on_a_move_does_not_enter_a_real_die():
    harness = double_tap(Cast().cocawount("roll 5", real_die=True), "forward")
    assert (harness.lines[-1], harness.table.match.draft.entry) == ("move 1 +5", 0)


def test_a_double_tap_throws_the_plain_dice_once():
    harness = Cast().cocawount().hold("undo").go_to("Plain dice").press("roll")
    harness.faces += [6, 1]
    assert double_tap(harness, "roll").table.scene.faces == (6,)


def test_taps_that_go_on_doing_the_same_may_come_at_any_speed():
    harness = Cast().coresachi("roll 3").tap("forward").tap("forward").tap("forward").tap("stop")
    assert harness.lines[-1] == "move 1 +3"


def test_a_script_is_never_too_quick_and_finds_the_menu_as_it_was_released():
    harness = TableHarness().press("roll").roll(3).hold("undo")
    labels = [str(field.label) for field in form_of(harness.table).fields]
    assert labels[:11] == [
        *("New game", "Correct position", "All positions", "Seats", "Sound", "Brightness"),
        *("Hints", "Live odds", "Language", "Plain dice", "Self-test"),
    ]
    assert (harness.lines[-1], harness.field[0]) == ("roll 3", "New game")
    assert last_move_to_make().press("stop stop").table.mode == "setup"


def test_stop_does_not_bank_over_a_die_that_was_entered():
    harness = Cast().cocawount(*FREEING, real_die=True).taps("forward stop")
    assert harness.lines[-1] == "move 1 +5"
    assert "ROLL confirms the 1" in views.caption(harness.table)
    assert "ROLL confirms the 1" in harness.send(Decide(Stop())).refusal
    assert harness.taps("undo stop").lines[-1] == "stop"


def test_next_on_the_resumed_screen_only_goes_on():
    harness = resumed(Cast().cocawount(*FREEING, "roll 6"))
    assert harness.taps("next forward").lines[-1] == "move 1 +6"


def test_a_script_that_goes_on_after_a_restart_still_selects_with_next():
    harness = resumed(Cast().cocawount(*FREEING, "roll 6"))
    assert harness.press("next forward").lines[-1] == "move 2 +6"


def test_a_restart_in_a_split_says_that_the_steps_start_over():
    assert shows(resumed(Cast().coresachi("roll 7")), "Redo the steps")


def test_handing_another_seat_to_the_computer_keeps_a_half_made_split():
    harness = Cast().coresachi("roll 7").press("forward").hold("undo").go_to("Seats")
    assert harness.press("roll next forward stop stop").table.match.draft.split == (1, 0, 0)


def test_the_menu_opens_on_its_way_out_and_always_shows_one():
    harness = Cast().cocawount().tap("undo", 0.7).wait(1)
    assert harness.field[0] == "Close menu"
    for _ in form_of(harness.table).fields:
        assert shows(harness.taps("next"), "STOP: leave")
    assert harness.taps("roll").table.mode == "play"


def test_a_correction_in_mid_turn_keeps_the_turns_rolls_and_moves():
    harness = correcting(Cast().cocawount("roll 2", "move 1 +2", "roll 6")).press("forward roll")
    assert harness.lines[-4:] == ["setup 33 57 17 turn 1", "roll 2", "move 1 +2", "roll 6"]
    assert read_record("\n".join(harness.lines)).position.chips == (35, 57, 17)
    assert harness.press("undo").refusal == "A roll cannot be undone"


def test_a_die_that_the_wrong_seat_rolled_can_be_handed_on():
    harness = correcting(Cast().coresachi("roll 7")).go_to("Turn").press("forward roll")
    assert (harness.position.turn, harness.position.die) == (2, 7)


def test_a_correction_in_mid_turn_cannot_win_the_game():
    harness = correcting(Cast().cocawount("roll 6", "move 1 +6", tokens=(91, 5, 6)))
    assert harness.tap("forward", 3).field == ("Seat 1", "93")


def test_edits_are_discarded_only_by_a_stop_that_was_warned():
    harness = correcting(Cast().cocawount()).taps("forward undo undo")
    assert harness.field == ("Seat 1", "33")
    assert double_tap(harness.wait(10), "stop").field == ("Seat 1", "33")
    assert "STOP discards" in views.caption(harness.table)
    assert harness.wait(1).taps("stop").field[0] == "Correct position"


@pytest.mark.parametrize(("button", "end"), [("forward", "56"), ("back", "34")])
@pytest.mark.parametrize("seconds", [1.5, 2, 2.4, 3, 6])
def test_a_held_key_stops_at_the_last_space(button, end, seconds):
    assert correcting(Cast().coresachi()).press("next").tap(button, seconds).field[1] == end


def test_passing_through_out_does_not_lose_a_seat_its_turn():
    harness = correcting(Cast().coresachi()).press("back")
    assert harness.field[1] == "Out"
    assert harness.press("forward forward roll").lines[-1].endswith("turn 1")


@pytest.mark.parametrize("presses", ["", "forward", "next back back", "forward forward forward"])
def test_the_coins_show_all_through_a_split(presses):
    harness = Cast().coresachi("roll 3").press(presses)
    assert shows(harness, "Coins →34, 56")


@pytest.mark.parametrize("side", [0, -1])
@pytest.mark.parametrize("players", [2, 3, 5])
def test_the_keys_on_show_lead_to_the_end_of_any_split(players, side):
    chance = random.Random(players)
    for coin, die in product(range(38, 44), range(1, 9)):
        spaces = " ".join(str(chance.randint(coin + 1, 89 - coin)) for _ in range(players))
        setup = f"setup {spaces} coins {coin} turn 1"
        record = record_of("game coresachi", f"players {players}", setup, f"roll {die}")
        harness = TableHarness(record=record)
        harness.press(" ".join(chance.choices(["back", "forward", "next"], k=chance.randrange(6))))
        for _ in range(60):
            keys = view_of(CORESACHI).prompt(harness.table.match).keys
            if Button.STOP in keys:
                break
            assert harness.press((keys[:-1] or keys)[side]).refusal is None
        assert Button.STOP in keys, harness.lines


def test_a_bust_is_told_as_the_last_players_roll():
    told = views.caption(Cast().cocawount(*FREEING, "roll 1").table)
    assert told.startswith("Seat 1 rolled 1. Seat 1 is bust!")
    assert "Die" not in told


def test_the_odds_say_what_they_are():
    assert shows(advised(switch_on(Cast().cocawount("roll 4"), odds=True), None), "Win ≈46%")


def test_a_hint_is_in_words_and_follows_the_split():
    harness = switch_on(Cast().coresachi("roll 3"), hints=True).hold("next")
    advised(harness, Move((Step(1, 2), Step(2, -1))))
    for presses, hint in [
        ("", "1 forward 2, 2 back 1"),
        ("forward", "1 forward 1, 2 back 1"),
        ("next next back", "3 forward 1, 1 forward 1, 2 back 1"),
        ("forward next forward next back", "STOP"),
    ]:
        assert f"Hint: {hint}" in paint(harness.press(presses).table, harness.now).spoken


def test_a_sleeping_table_says_how_to_wake_it():
    table = Cast().cocawount().send(Sleep()).table
    assert views.caption(table) == "Asleep. Any button wakes it."
    assert "WAKE" in views.caption(replace(table, closed=True))


def test_the_faults_are_a_list_in_the_staffs_words():
    harness = ailing(service(Cast(), "Faults").press("roll"), saving=False, faulty=("strip",))
    assert views.caption(harness.table).startswith(
        "Faults. Storage: Not saving. Board lights: Faulty."
    )
