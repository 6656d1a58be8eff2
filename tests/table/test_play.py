import pytest

from firmware_host.games import Phase
from firmware_host.games.coresachi.controls import knocked_out
from firmware_host.table.cues import CueKind
from tests.support.table_harness import TableHarness


def cocawount(*lines, players=3, **plan):
    return TableHarness(record="\n".join(["game cocawount", f"players {players}", *lines]), **plan)


def coresachi(*lines, players=3, **plan):
    return TableHarness(record="\n".join(["game coresachi", f"players {players}", *lines]), **plan)


def piece_moves(harness):
    return [(str(it.order), it.seat, it.to) for it in harness.table.match.piece_moves]


def test_a_turn_of_cocawount():
    harness = cocawount().roll(6).press("forward")
    assert harness.table.cue.kind is CueKind.BONUS
    harness.roll(4).press("next back stop")
    assert harness.lines[2:] == ["roll 6", "move 1 +6", "roll 4", "move 2 -4", "stop"]
    assert piece_moves(harness) == [("Move token", 1, (6,)), ("Move token", 2, (2,))]


def test_the_pieces_to_move_stay_listed_until_the_next_roll():
    harness = cocawount().roll(3).press("forward").roll(1)
    assert piece_moves(harness.wait(120).press("next")) == [("Put back chip", 1, (0,))]
    assert piece_moves(harness.roll(2)) == []


def test_each_roll_selects_the_movers_own_piece():
    harness = cocawount().roll(6).press("forward").roll(2).press("next forward").roll(2)
    assert harness.table.match.draft.selected == 1


def test_a_turn_of_coresachi():
    harness = coresachi().roll(7).press("forward forward forward back next next").hold("back")
    assert harness.lines[2:] == ["roll 7"]
    assert harness.press("stop").lines[2:] == ["roll 7", "move 1 +2 3 -5"]
    assert piece_moves(harness) == [("Move", 1, (47,)), ("Move", 3, (40,))]


def test_a_hold_goes_only_as_far_as_there_is_room():
    harness = coresachi("setup 33 out 50 coins 30 turn 1").roll(8).hold("back")
    assert harness.table.match.draft.split == (-2, 0, 0)
    assert harness.press("next").table.match.draft.selected == 3


def test_a_split_that_puts_the_mover_out_is_known_before_it_is_committed():
    harness = coresachi("setup 33 59 50 coins 30 turn 1").roll(2).hold("back")
    assert knocked_out(harness.table.match) == (1, 2)
    assert piece_moves(harness.press("stop")) == [
        ("Move", 1, ()),
        ("Move", 2, ()),
        ("Coins →31, 59", None, (31, 59)),
    ]


def test_a_split_begun_the_wrong_way_can_be_turned_round():
    """All the room has to be spent here, and seat 1 has most of hers going forward."""
    harness = coresachi("setup 44 45 coins 42 turn 1", players=2).roll(8)
    harness.hold("back").press("next").hold("back").press("stop")
    assert harness.refusal == "Still 2 to move"
    harness.press("next").hold("forward").press("stop")
    assert harness.lines[-1] == "move 1 +3 2 -2"


@pytest.mark.parametrize(
    ("harness", "button", "reason"),
    [
        (cocawount(), "stop", "Roll first"),
        (cocawount(), "forward", "Roll first"),
        (cocawount(), "undo", "Nothing to undo"),
        (cocawount("roll 3"), "roll", "Move first"),
        (cocawount("roll 3"), "stop", "Move first"),
        (cocawount("roll 3"), "back", "below 0"),
        (cocawount("roll 3"), "undo", "cannot be undone"),
        (cocawount("roll 1"), "undo", "cannot be undone"),
        (cocawount("roll 3", "move 1 +3"), "forward", "ROLL again or STOP"),
        (coresachi("roll 3"), "stop", "Still 3 to move"),
        (coresachi("roll 3"), "roll", "Still 3 to move"),
        (coresachi("roll 1").press("back"), "back", "All moved"),
        (coresachi("setup 31 45 45 coins 30 turn 1", "roll 3"), "back", "No room"),
    ],
)
def test_a_refused_press_changes_nothing_and_says_why(harness, button, reason):
    before = harness.table.match
    harness.press(button)
    assert reason in harness.refusal
    assert harness.table.cue.kind is CueKind.REFUSED
    assert harness.table.match == before


def test_undo_reopens_a_stop_then_a_move_and_never_the_roll():
    harness = cocawount().roll(3).press("forward stop undo")
    assert harness.position.phase is Phase.DECIDE
    assert harness.press("undo").position.die == 3
    assert harness.press("undo").lines[2:] == ["roll 3"]


def test_undo_reopens_a_split_with_the_same_die():
    harness = coresachi().roll(3).hold("forward").press("stop undo")
    assert (harness.position.turn, harness.position.die) == (1, 3)
    assert harness.press("back back undo").table.match.draft.split == (0, 0, 0)


def test_undo_takes_back_the_winning_move():
    harness = cocawount("setup 99 0 0 turn 1").roll(2).press("forward undo")
    assert (harness.position.phase, harness.position.die) == (Phase.MOVE, 2)


def test_in_a_rematch_the_next_seat_opens():
    harness = cocawount("names A, B, C", "first 3", "setup 99 0 0 turn 1").roll(2)
    assert harness.press("forward roll").lines == ["game cocawount", "players 3", "names A, B, C"]


def test_leaving_the_result_by_mistake_costs_nothing():
    harness = cocawount("setup 99 0 0 turn 1").roll(2).press("forward stop")
    assert (harness.table.mode, harness.table.match) == ("setup", None)
    assert harness.press("stop").position.winners == (1,)


@pytest.mark.parametrize(
    ("presses", "face"),
    [
        ("forward", 1),
        ("forward forward forward", 3),
        ("back", 8),
        ("back back", 7),
        ("back forward", 1),
        ("forward back", 8),
        ("back undo forward", 1),
    ],
)
def test_a_real_die_is_counted_up_or_down_and_confirmed(presses, face):
    assert coresachi(real_die=True).press(f"{presses} roll").lines[2:] == [f"roll {face}"]


def test_with_a_real_die_roll_alone_rolls_nothing():
    harness = cocawount(real_die=True).press("roll")
    assert "FORWARD" in harness.refusal
    assert harness.lines[2:] == []


def test_an_entered_roll_can_be_undone_even_a_bust():
    harness = cocawount(real_die=True).press("back roll forward forward roll")
    assert harness.position.turn == 2
    assert harness.press("undo").position.chips == (6, 6, 13)


def test_taking_back_the_end_of_a_turn_reminds_of_the_real_pieces():
    harness = TableHarness().new("cocawount", 2).roll(4).press("forward stop undo")
    assert "Put back" in str(harness.table.cue.words)
    assert harness.press("undo").table.cue.words is None
