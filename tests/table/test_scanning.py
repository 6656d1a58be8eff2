"""Playing with a single switch."""

import random

import pytest

from firmware_host.common.structs import replace
from firmware_host.games import Move, Roll, Step, Stop
from firmware_host.table import Button, Player
from firmware_host.table.commands.device import Hours, StartSelfTest
from firmware_host.table.events import Spoken
from firmware_host.table.state import Idle, Visit
from tests.support.switch_user import FAMILY, KIOSK, AidedVisitor
from tests.views.tours import flaws

RACE = "game cocawount\nplayers 2\nsetup 10 50 turn 1\n"


def play_out(player, choose):
    for _ in range(2000):
        if player.wait(1).table.match.over:
            return
        if player.choice:
            player.picks(choose(player))
    raise AssertionError("the game does not end")


def usual(player):
    """Roll twice in a turn if that is possible, and stop."""
    rolls = len(player.table.match.turn_so_far()[1])
    may_roll = Button.ROLL in player.table.visit.choices
    return "ROLL" if may_roll and rolls < 2 else "STOP"


@pytest.mark.parametrize("game", ["cocawount", "coresachi"])
@pytest.mark.parametrize("seed", range(3))
def test_a_visitor_plays_from_attract_to_the_next_game_with_a_press_for_each_decision(game, seed):
    player = AidedVisitor(seed=seed).hits()
    if player.table.scene.plan.game != game:
        player.picks("NEXT", "FORWARD")
    before = player.picks("start").presses
    play_out(player, usual)
    assert (player.table.match.game.name, before in (2, 4)) == (game, True)
    links = [link for link in player.table.match.record.rewind() if link.previous]
    own = [link.last for link in links if link.previous.position.turn == 1]
    # One for each roll, and one to end each turn. The usual move needs none of its own.
    rolls = sum(isinstance(it, Roll) for it in own)
    ends = sum(isinstance(it, Stop if game == "cocawount" else Move) for it in own)
    assert player.presses - before <= rolls + ends + 1
    assert player.wait(1).picks("ROLL").table.matches_begun == 2


@pytest.mark.parametrize("quick", [None, False])
@pytest.mark.parametrize("die", ["Electronic", "Your own"])
@pytest.mark.parametrize("game", ["Cocawount", "Coresachi"])
def test_at_a_familys_table_every_choice_is_accepted_and_the_game_ends(game, die, quick):
    player, chance = AidedVisitor(replace(FAMILY, quick_play=quick)).hits(), random.Random(1)
    for label, value in ("Game", game), ("Length", "Short"), ("Die", die), ("Seat 2", "CPU easy"):
        while player.field[0] != label:
            player.picks("NEXT")
        while player.field[1] != value:
            player.picks("FORWARD")
    player.picks("start")

    def choose(player):
        assert player.table.cue.kind.name != "REFUSED"
        offered = [it.name for it in player.table.visit.choices if it is not Button.SWITCH]
        weights = [{"UNDO": 0.1, "BACK": 0.3}.get(name, 1) for name in offered]
        return chance.choices(offered, weights)[0]

    play_out(player, choose)


def test_only_what_is_legal_is_offered_and_a_rivals_chip_can_be_moved():
    player = AidedVisitor(FAMILY, RACE + "roll 3\n").hits()
    assert player.round() == ["ROLL", "STOP", "BACK", "FORWARD", "Assistance"]
    player = AidedVisitor(FAMILY, RACE.replace("10", "27") + "roll 3\nmove 1 +3\nroll 4\n").hits()
    assert player.picks("NEXT", "BACK").table.match.record.last == Move((Step(2, -4),))


def test_the_pace_is_hers_to_set_and_a_kiosk_forgets_it():
    player = AidedVisitor().hits().picks("Assistance")
    while player.field[0] != "Switch pace":
        player.picks("NEXT")
    assert player.picks("FORWARD").choice == "FORWARD"  # again, for a further step
    since = player.picks("FORWARD").next_choice().now
    assert player.next_choice().now - since == pytest.approx(5, abs=0.02)
    table = player.wait(200).table
    assert (table.mode, table.visit, table.settings.switch_pace) == ("attract", Visit(), 2)


def test_bounce_tremor_and_leaning_make_one_press():
    player = AidedVisitor(FAMILY, RACE).hits()
    player.faces += [3, 3, 3]
    for gap in (0.002, 0.03, 0.2, 0.4) * 3:
        player.edge("switch", True, 0.05).edge("switch", False, gap)
    player.edge("switch", True, 30)
    assert (player.lines.count("roll 3"), player.table.gestures.stuck) == (1, ())
    assert player.taps("stop").lines[-1] == "stop"  # it blocks no other button


def test_a_second_press_is_not_taken_for_the_next_screen():
    player = AidedVisitor(FAMILY, RACE).hits()
    player.faces += [3, 3]
    assert player.tap("switch").wait(0.6).tap("switch").lines.count("roll 3") == 1


def test_it_rests_after_some_rounds_and_a_press_then_only_starts_it_again():
    player = AidedVisitor(FAMILY, RACE).hits().wait(60)
    lines = player.lines
    assert (player.choice, player.hits().choice, player.lines) == ("", "ROLL", lines)


def test_another_players_button_ends_the_scan():
    table = AidedVisitor(FAMILY, RACE).hits().taps("roll").table
    assert (table.visit, table.large_type) == (Visit(), False)


def test_with_speech_a_choice_waits_until_it_has_been_heard():
    player = AidedVisitor(replace(FAMILY, speech=True), RACE).hits()
    assert player.hear().endswith("Press ROLL. ROLL.")
    assert (player.wait(30).choice, player.hear()) == ("ROLL", "")
    assert player.send(Spoken()).wait(2.1).hear() == "NEXT."


def test_a_press_ends_the_warning_and_does_nothing_else():
    player = AidedVisitor().hits().wait(140)
    assert (player.table.idle, player.choice) == (Idle.WARNED, "")
    assert (player.hits().table.mode, player.choice) == ("setup", "start")


def test_a_closed_kiosk_ignores_it():
    table = AidedVisitor(KIOSK).send(Hours(open=False)).hits().table
    assert (table.closed_for_the_night, table.visit) == (True, Visit())


def test_the_self_test_ticks_it_off_and_does_not_wait_for_it():
    player = AidedVisitor().send(StartSelfTest()).taps("next switch roll stop back forward next")
    assert player.table.scene.tried == {*Button} - {Button.STAFF, Button.UNDO}
    player = AidedVisitor().send(StartSelfTest()).taps("next roll stop back forward next undo next")
    assert player.table.scene.check.name == "WALK"


@pytest.mark.parametrize("config", [KIOSK, FAMILY], ids=["kiosk", "family"])
@pytest.mark.parametrize("seed", range(4))
def test_among_any_other_presses_it_offers_nothing_that_is_refused(config, seed):
    player, chance = AidedVisitor(config, seed=seed), random.Random(seed)
    for _ in range(250):
        button = chance.choice([*Button, *[Button.SWITCH] * 20])
        player.wait(chance.choice([1.1, 1.1, 3, 5, 7, 70]))
        chosen, cue = button is Button.SWITCH and player.choice, player.table.cue
        player.tap(button, chance.choice([0.1, 0.1, 0.1, 1, 3.2]))
        refused = player.table.cue is not cue and player.table.cue.kind.name == "REFUSED"
        assert not (chosen and refused), player.table.cue
        assert flaws(player.table, player.now) == []


def test_presses_during_the_computers_turn_do_not_hold_it_up():
    player = AidedVisitor(FAMILY, RACE, seats=(Player.PERSON, Player.EASY)).hits()
    player.faces += [1, 4]
    player.picks("ROLL")
    for _ in range(20):
        if not player.choice:
            player.hits()
    assert (player.lines[-3:], player.choice) == (["roll 4", "move 2 +4", "stop"], "ROLL")


def test_she_can_leave_a_game_that_only_computers_play():
    player = AidedVisitor(FAMILY, RACE, seats=(Player.EASY,) * 7).hits().hits()
    while player.field[0] != "New game":
        player.picks("NEXT")
    assert player.picks("open").table.mode == "setup"
