"""Whole decisions, as the protocol and phones hand them over."""

import pytest

from firmware_host.games import Move, Roll, Step, Stop, Throw
from firmware_host.table import KioskLimits, Player, TableConfig
from firmware_host.table.commands.device import Sleep
from firmware_host.table.commands.moves import Decide
from tests.support.table_harness import TableHarness

OPENING = "game cocawount\nplayers 2"
MOVED = f"{OPENING}\nroll 4\nmove 1 +4"
COMPUTERS = (Player.EASY,) * 7


def refusal(harness, decision, **options):
    """The reason, once it is sure that the table is untouched and no die was rolled."""
    harness.faces[:], before = [5], harness.table
    harness.send(Decide(decision, **options))
    assert (harness.table, harness.faces) == (before, [5])
    return harness.refusal


def test_a_turn_is_played_without_a_button():
    harness = TableHarness(record=OPENING)
    harness.faces += [4]
    for decision in Throw(), Move((Step(1, 4),)), Stop():
        harness.send(Decide(decision, position_id=harness.table.position_id))
    assert harness.lines[2:] == ["roll 4", "move 1 +4", "stop"]


def test_a_move_replaces_a_half_made_split_and_can_be_undone():
    harness = TableHarness(record="game coresachi\nplayers 3\nroll 7").press("forward")
    harness.send(Decide(Move((Step(1, 2), Step(3, -5)))))
    assert harness.lines[-1] == "move 1 +2 3 -5"
    assert harness.press("undo").lines[-1] == "roll 7"


@pytest.mark.parametrize(
    ("record", "plan", "decision", "reason"),
    [
        (OPENING, {}, Roll(6), "The table rolls"),
        (OPENING, {}, Stop(), "roll first"),
        (OPENING, {"real_die": True}, Throw(), "your die"),
        (OPENING, {"real_die": True}, Roll(7), "1 to 6"),
        (f"{OPENING}\nroll 4", {}, Throw(), "move first"),
        (f"{OPENING}\nroll 4", {}, Move((Step(9, 4),)), "no seat 9"),
        (f"{OPENING}\nsetup 99 0 turn 1\nroll 2\nmove 1 +2", {}, Throw(), "over"),
        (OPENING, {"seats": COMPUTERS}, Throw(), "computer"),
        (MOVED, {"seats": COMPUTERS, "real_die": True, "ai_worker": None}, Roll(3), "computer"),
        (None, {}, Throw(), "No game"),
    ],
)
def test_what_may_not_be_played_is_refused(record, plan, decision, reason):
    assert reason in refusal(TableHarness(record=record, **plan), decision)


def test_a_real_die_is_entered_for_the_computer_too():
    harness = TableHarness(record=OPENING, seats=COMPUTERS, real_die=True)
    assert harness.send(Decide(Roll(3))).lines[-1] == "roll 3"


def test_a_decision_that_was_made_on_another_position_is_refused():
    harness = TableHarness(record=f"{OPENING}\nsetup 20 30 turn 1\nroll 4\nmove 1 +4")
    seen = harness.table.position_id
    assert "moved on" in refusal(harness.press("undo back"), Stop(), position_id=seen)
    seen = harness.new("cocawount", 2).table.position_id
    assert "moved on" in refusal(harness.roll(1).roll(1), Throw(), position_id=seen)
    assert "moved on" in refusal(harness.new("cocawount", 2), Throw(), position_id=seen)


def test_nobody_plays_behind_a_menu_in_a_demo_or_at_a_closed_kiosk():
    assert "menu" in refusal(TableHarness(record=MOVED).hold("undo"), Stop())
    kiosk = TableHarness(TableConfig(kiosk=KioskLimits()))
    assert "No game" in refusal(kiosk, Throw())
    assert "Asleep" in refusal(kiosk.new("cocawount", 2).send(Sleep()), Throw())


def test_a_decision_wakes_a_table():
    harness = TableHarness(record=MOVED).send(Sleep()).send(Decide(Stop()))
    assert (harness.lines[-1], harness.table.dark) == ("stop", False)
