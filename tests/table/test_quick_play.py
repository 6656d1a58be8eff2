"""Quick play: the usual move costs nothing, and every other move stays within reach."""

import random

import pytest

from firmware_host.games import COCAWOUNT, CORESACHI, Phase, Throw
from firmware_host.table import Player, TableConfig
from firmware_host.table.play import quick_play
from firmware_host.table.play.ai_requests import AdviceRequest, Odds
from firmware_host.views.game_view import hint_of, view_of
from tests.support.fingers import fewest_presses
from tests.support.games import random_game
from tests.support.table_harness import TableHarness
from tests.views.situations import FREEING, KIOSK, Cast, answer, quick, resumed, switch_on

WAITING = "game cocawount\nplayers 2\nroll 4"


def loaded(harness, *faces):
    harness.faces += faces
    return harness


@pytest.mark.parametrize(
    ("setting", "by_fingers", "by_script"),
    [(None, True, False), (True, True, True), (False, False, False)],
)
@pytest.mark.parametrize(("button", "then"), [("roll", "roll 3"), ("stop", "stop")])
def test_the_config_says_who_plays_quickly(setting, by_fingers, by_script, button, then):
    for press, is_quick in ((TableHarness.taps, by_fingers), (TableHarness.press, by_script)):
        harness = press(loaded(TableHarness(TableConfig(quick_play=setting), WAITING), 3), button)
        assert harness.lines[3:] == (["move 1 +4", then] if is_quick else [])


@pytest.mark.parametrize("button", ["roll", "stop"])
def test_a_winning_move_ends_the_game_and_uses_no_roll(button):
    harness = loaded(Cast().cocawount("roll 5", tokens=(96, 0, 0)), 3).taps(button)
    assert (harness.lines[-1], harness.position.winners, harness.faces) == ("move 1 +5", (1,), [3])


@pytest.mark.parametrize("game", ["cocawount", "coresachi"])
@pytest.mark.parametrize("second", ["roll", "stop"])
@pytest.mark.parametrize("gap", [0.05, 0.25, 0.45])
def test_a_double_tap_neither_rolls_twice_nor_stops_before_the_die_is_seen(game, second, gap):
    harness = loaded(Cast().at(game), 4, 4).tap("roll").wait(gap).tap(second)
    assert harness.lines[2:] == ["roll 4"]


def test_nor_in_mid_turn():
    harness = loaded(TableHarness(record=WAITING), 3, 3).tap("roll").wait(0.3).tap("roll")
    assert harness.lines[3:] == ["move 1 +4", "roll 3"]


def test_undo_takes_back_a_stop_and_its_move_but_never_a_roll():
    harness = loaded(TableHarness(record=WAITING), 3).taps("roll stop undo undo undo")
    assert harness.lines[2:] == ["roll 4", "move 1 +4", "roll 3"]
    assert str(harness.table.cue.words) == "A roll cannot be undone"


def test_fingers_do_not_move_a_chip_that_the_panel_is_not_showing():
    harness = quick(Cast()).cocawount(*FREEING, "roll 6").taps("next roll stop")
    assert harness.lines[-1] == "roll 6"
    assert harness.press("stop").lines[-2:] == ["move 1 +6", "stop"]


def test_after_a_power_cut_the_usual_move_is_shown_before_it_is_made():
    harness = resumed(TableHarness(record=WAITING)).taps("stop")
    assert harness.lines[-1] == "roll 4"
    assert harness.taps("stop").lines[-1] == "stop"


@pytest.mark.parametrize(
    ("presses", "face"),
    [("forward forward", 2), ("roll back", 3), ("roll", 4), ("back back", 5), ("back", 6)],
)
def test_a_real_die_takes_two_presses_at_most_and_one_more_moves_and_banks(presses, face):
    harness = Cast().at("cocawount", real_die=True).taps(f"{presses} stop")
    assert harness.lines[2:] == [f"roll {face}", f"move 1 +{face}", "stop"]


def test_a_real_die_is_not_confirmed_by_a_double_tap_nor_a_bust_by_stop():
    harness = Cast().at("cocawount", real_die=True).tap("roll").tap("roll").wait(1)
    assert harness.taps("undo forward stop").lines[2:] == []


def test_a_real_die_waits_for_another_move_if_next_confirms_it():
    harness = Cast().cocawount(*FREEING, real_die=True).taps("back next")
    assert (harness.lines[-1], harness.position.phase) == ("roll 6", Phase.MOVE)


@pytest.mark.parametrize(
    ("presses", "move"),
    [
        ("", "move 1 +3 3 +5"),
        ("next", "move 2 -8"),
        ("forward", "move 1 +1 3 +7"),
        ("forward next", "move 1 +1 2 -7"),
        ("back back next forward", "move 1 -2 2 +1 3 +5"),
        ("next back undo", "move 1 +3 3 +5"),
    ],
)
def test_the_rest_of_a_roll_goes_the_usual_way(presses, move):
    harness = Cast().coresachi("roll 8", figurines=(42, 44, 47), coins=20)
    assert harness.taps(f"{presses} stop").lines[-1] == move


def test_steps_with_no_usual_place_neither_rescue_a_rival_nor_put_the_mover_out():
    harness = Cast(2).coresachi("roll 4", figurines=(45, 51), coins=37).taps("stop")
    assert (harness.lines[-1], harness.position.winners) == ("move 1 -3 2 +1", (1,))


def test_roll_does_not_play_a_split():
    assert Cast().coresachi("roll 3", coins=20).taps("roll").lines[-1] == "roll 3"


def waiting_dice(game, players, seed):
    links = random_game(game, players, seed).rewind()
    return [link for link in links if link.position.phase is Phase.MOVE]


@pytest.mark.parametrize("game", [COCAWOUNT, CORESACHI], ids=lambda game: game.name)
@pytest.mark.parametrize("players", [2, 3, 7])
def test_there_is_always_a_usual_move_and_every_key_on_show_is_legal(game, players):
    chance = random.Random(players)
    for record in waiting_dice(game, players, seed=players)[:40]:
        harness = TableHarness(TableConfig(quick_play=True), record)
        assert quick_play.usual_move(harness.table.match) in record.position.legal_moves()
        harness.press("next")
        while harness.position is record.position:
            keys = view_of(game).prompt(harness.table.match).keys
            assert harness.press(chance.choice(keys)).refusal is None


@pytest.mark.parametrize("real_die", [False, True])
@pytest.mark.parametrize("game", [COCAWOUNT, CORESACHI], ids=lambda game: game.name)
def test_every_legal_move_is_within_reach(game, real_die):
    for record in waiting_dice(game, 3, seed=1)[:8]:
        harness = TableHarness(record=record.previous, real_die=real_die)
        moves = list(record.position.legal_moves())
        for move in moves[:: len(moves) // 4 + 1]:
            assert fewest_presses(harness.table, [record.last, move], harness.now), move


def test_a_hint_at_the_usual_move_says_whether_to_roll_on():
    harness = switch_on(quick(Cast()).cocawount("roll 4"), hints=True).hold("next")
    usual = quick_play.usual_move(harness.table.match)
    answer(harness, AdviceRequest, Odds(usual, (0.5, 0.3, 0.2), False, then=Throw()))
    assert hint_of(harness.table.match) == Throw()


def test_the_computer_waits_for_an_undo_only_if_there_is_one_to_make():
    seats = (Player.PERSON, *[Player.HARD] * 6)
    stopped = Cast().cocawount("roll 4", "move 1 +4", "stop", seats=seats, kiosk=KIOSK)
    bust = Cast().cocawount("roll 1", seats=seats, kiosk=KIOSK)
    rolled = [it.wait(2.5).table.cue.tumbles for it in (stopped, bust)]
    assert rolled == [False, True]
