"""Contacts as they really behave: chatter, dropouts, chords and jams."""

import pytest

from firmware_host.table import TableConfig
from firmware_host.table.commands.device import StartSelfTest
from firmware_host.table.menus.self_test import proposed_debounce_ms
from tests.support.table_harness import TableHarness

SPLITTING = "game coresachi\nplayers 3\nroll 6"


def steps(harness):
    return harness.table.match.draft.split[0]


def chatter(harness, button, down):
    for level in (down, not down) * 4:
        harness.edge(button, level, then=0.001)
    return harness.edge(button, down)


def test_a_press_acts_after_five_quiet_milliseconds():
    harness = TableHarness(record=SPLITTING).edge("forward", True, then=0.004)
    assert steps(harness) == 0
    assert steps(harness.wait(0.002)) == 1


def test_chatter_on_both_edges_is_one_press():
    harness = chatter(TableHarness(record=SPLITTING), "forward", True).wait(0.1)
    assert steps(chatter(harness, "forward", False).wait(1)) == 1


def test_a_spike_is_no_press():
    harness = TableHarness(record=SPLITTING).edge("forward", True, 0.002).edge("forward", False, 1)
    assert steps(harness) == 0


def test_a_short_tap_straight_before_a_press_makes_two():
    harness = (
        TableHarness(record=SPLITTING).edge("forward", True, 0.02).edge("forward", False, 0.02)
    )
    assert steps(harness.tap("forward")) == 2


def test_one_button_straight_after_another_is_no_chord():
    harness = TableHarness(record=SPLITTING).edge("next", True, 0.02).edge("next", False, 0.002)
    assert harness.tap("forward").table.match.draft.split == (0, 1, 0)


@pytest.mark.parametrize("at", [0.1, 0.3, 0.595, 0.8])
def test_a_dropout_does_not_break_a_hold(at):
    harness = TableHarness(record=SPLITTING).press("forward")
    harness.edge("undo", True, at).edge("undo", False, 0.01).edge("undo", True, 1 - at)
    harness.edge("undo", False, 0.1)
    assert (harness.table.mode, steps(harness)) == ("menu", 1)


def test_next_and_undo_act_on_release():
    harness = TableHarness(record=SPLITTING).edge("next", True, 0.3)
    assert harness.table.match.draft.selected == 1
    assert harness.edge("next", False, 0.05).table.match.draft.selected == 2


def test_holding_a_direction_spends_the_rest():
    assert steps(TableHarness(record=SPLITTING).tap("back", seconds=2)) == -6


def test_a_button_that_joins_another_is_ignored_until_released():
    harness = TableHarness(record=SPLITTING).edge("forward", True, 0.05).edge("back", True, 0.05)
    harness.edge("forward", False, 2).edge("back", False, 0.1)
    assert steps(harness) == 1
    assert steps(harness.tap("back")) == 0


def test_a_stuck_button_is_reported_and_frees_the_others():
    harness = TableHarness(record=SPLITTING).edge("roll", True, 9).tap("forward")
    assert (steps(harness), harness.table.gestures.stuck) == (0, ())
    harness.wait(1)
    assert str(harness.table.cue.words) == "ROLL is stuck"
    assert steps(harness.tap("forward")) == 1
    assert harness.edge("roll", False, 0.1).table.gestures.stuck == ()


def test_a_button_that_is_down_at_the_start_does_nothing_until_released():
    harness = TableHarness(record=SPLITTING, held=["undo"]).tap("forward").wait(1)
    harness.edge("undo", False, 0.1)
    assert (harness.table.mode, steps(harness)) == ("play", 1)
    assert steps(harness.tap("undo")) == 0


def test_the_page_letting_go_does_not_end_a_hold_of_the_wired_button():
    harness = TableHarness(record=SPLITTING).edge("undo", True, 0.1).tap("undo", source="page")
    assert harness.wait(1).table.mode == "menu"


def test_the_page_works_a_button_that_is_stuck_and_the_report_stays():
    harness = TableHarness(record=SPLITTING, held=["forward"]).wait(11)
    assert steps(harness.tap("forward", source="page")) == 1
    assert harness.table.gestures.stuck == ("forward",)


def worn_tap(harness, button, dropout=0.025):
    for closed in (0.03, 0.008, 0.05):
        harness.edge(button, True, closed).edge(button, False, dropout)
    return harness.wait(0.1)


@pytest.mark.parametrize(("debounce", "presses"), [(0.015, 300), (0.03, 100)])
def test_a_longer_debounce_rides_out_a_worn_switch(debounce, presses):
    harness = TableHarness(TableConfig(debounce_seconds=debounce), record=SPLITTING)
    for _ in range(100):
        worn_tap(harness, "roll")
    assert sum(contact.presses for contact in harness.table.gestures.contacts) == presses
    assert steps(harness.edge("forward", True, 0.006)) == 1


@pytest.mark.parametrize(("debounce", "proposal"), [(0.015, 30), (0.03, None)])
def test_the_self_test_measures_each_bounce_and_proposes_a_debounce(debounce, proposal):
    harness = TableHarness(TableConfig(debounce_seconds=debounce)).send(StartSelfTest())
    harness.press("next").tap("roll").wait(0.1).tap("roll").tap("back").tap("next").tap("undo")
    scene = worn_tap(worn_tap(harness, "forward", 0.002), "stop").table.scene
    assert scene.bounce_ms == {"forward": 2, "stop": 25}
    assert proposed_debounce_ms(harness.table, scene) == proposal


def test_a_double_tap_cannot_roll_for_the_next_player():
    harness = TableHarness(record="game cocawount\nplayers 2")
    harness.faces += [1, 4]
    assert harness.tap("roll").tap("roll").lines[2:] == ["roll 1"]
    assert harness.wait(1).tap("roll").lines[2:] == ["roll 1", "roll 4"]


def test_a_double_tap_cannot_skip_the_result():
    harness = TableHarness(record="game cocawount\nplayers 2\nsetup 99 0 turn 1\nroll 2")
    assert harness.tap("forward").tap("roll").table.match.over
    assert not harness.wait(1).tap("roll").table.match.over
