"""Cocawount's rules and rulings."""

import pytest

from firmware_host.games import COCAWOUNT, IllegalError, Phase, Setup, as_json, first_setup
from tests.support.games import record_of


def after(players, *lines):
    return record_of("game cocawount", f"players {players}", *lines).position


def moves(position):
    return {str(move) for move in position.legal_moves()}


@pytest.mark.parametrize(
    "spaces",
    [
        (0, 10),
        (0, 6, 13),
        (0, 5, 10, 15),
        (0, 4, 8, 12, 16),
        (0, 3, 7, 10, 13, 17),
        (0, 3, 6, 9, 11, 14, 17),
    ],
)
def test_starting_spaces(spaces):
    position = COCAWOUNT.start(len(spaces))
    assert position.tokens == position.chips == spaces
    assert position.shortened().spaces == tuple(space + 60 for space in spaces)


def test_starting_spaces_follow_the_order_of_play():
    position = after(3, "first 2")
    assert (position.turn, position.tokens) == (2, (13, 0, 6))


def test_a_short_start_keeps_the_opener_and_is_quick_only_if_asked():
    opening = COCAWOUNT.start(3, first=2)
    assert first_setup(opening, short=True, quick=False, fair=False) == Setup((73, 60, 66), turn=2)
    assert first_setup(opening, short=True, quick=True, fair=False) == Setup((80, 76, 78), turn=2)


@pytest.mark.parametrize("players", [1, 8])
def test_a_game_seats_two_to_seven(players):
    with pytest.raises(IllegalError, match=f"seats 2 to 7 players, not {players}"):
        COCAWOUNT.start(players)


def test_a_stop_banks_every_chip_and_ends_all_freedom():
    turn = ["roll 6", "move 1 +6", "roll 4", "move 2 -4"]
    assert as_json(after(3, *turn)) == {
        "game": "cocawount",
        "phase": "decide",
        "turn": 1,
        "die": None,
        "winners": [],
        "tokens": [0, 6, 13],
        "chips": [6, 2, 13],
        "freed": [2],
    }
    banked = after(3, *turn, "stop")
    assert (banked.turn, banked.tokens, banked.freed) == (2, (6, 2, 13), ())


def test_a_bust_sends_every_chip_home():
    position = after(3, "roll 6", "move 1 +6", "roll 4", "move 2 -4", "roll 1")
    assert (position.phase, position.turn) == (Phase.ROLL, 2)
    assert (position.chips, position.freed) == ((0, 6, 13), ())


def test_a_landing_frees_its_whole_slice_on_every_lap():
    assert after(4, "setup 1 25 85 6 turn 1", "roll 4", "move 1 +4").freed == (2, 3)


def test_a_freed_chip_frees_others():
    position = after(3, "setup 0 22 45 turn 1", "roll 2", "move 1 +2", "roll 3", "move 2 +3")
    assert position.freed == (2, 3)


def test_a_chip_stays_freed_when_the_mover_leaves_its_slice():
    assert after(2, "setup 0 2 turn 1", "roll 2", "move 1 +2", "roll 3", "move 1 +3").freed == (2,)


def test_sharing_a_slice_or_passing_over_one_frees_nothing():
    position = after(3, "setup 5 25 7 turn 1", "roll 4")
    assert moves(position) == {"move 1 +4", "move 1 -4"}
    assert position.move(position.legal_moves()[0]).freed == ()


def test_no_chip_goes_below_zero():
    assert moves(after(2, "setup 3 9 turn 1", "roll 4")) == {"move 1 +4"}
    assert "move 1 -3" in moves(after(2, "setup 3 9 turn 1", "roll 3"))


def test_a_rival_is_never_moved_onto_the_finish():
    freed = ["setup 14 96 turn 1", "roll 2", "move 1 +2"]
    assert "move 2 +3" in moves(after(2, *freed, "roll 3"))
    assert moves(after(2, *freed, "roll 4")) == {"move 1 +4", "move 1 -4", "move 2 -4"}


def test_passing_the_finish_wins_at_once_and_banks_everything():
    lines = ["setup 94 56 turn 1", "roll 2", "move 1 +2", "roll 5", "move 2 -5", "roll 6"]
    won = as_json(after(2, *lines, "move 1 +6"))
    assert (won["phase"], won["turn"], won["winners"], won["freed"]) == ("over", None, [1], [])
    assert won["tokens"] == won["chips"] == [100, 51]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["stop"], "seat 1 has to roll first"),
        (["move 1 +2"], "seat 1 has to roll first"),
        (["roll 7"], "the die shows 1 to 6, not 7"),
        (["roll 0"], "the die shows 1 to 6, not 0"),
        (["roll 3", "roll 3"], "has to move first"),
        (["roll 3", "stop"], "has to move first"),
        (["roll 3", "move 2 +3"], "seat 2's chip has not been freed"),
        (["roll 3", "move 5 +3"], "there is no seat 5"),
        (["roll 3", "move 1 +2"], "a chip moves 3, not 2"),
        (["roll 3", "move 1 -3"], "cannot go below 0"),
        (["roll 3", "move 1 +2 2 +1"], "the whole roll goes to one chip"),
        (["roll 3", "move 1 +3", "move 1 +3"], "roll again or stop"),
        (["roll 3", "move 1 +3", "setup 1 2 turn 1"], "a setup goes between turns"),
        (["setup 14 96 turn 1", "roll 2", "move 1 +2", "roll 4", "move 2 +4"], "may not reach 100"),
        (["setup 99 0 turn 1", "roll 2", "move 1 +2", "roll 2"], "the game is over"),
        (["setup 100 0 turn 1"], "seat 1's token goes on 0 to 99, not 100"),
        (["setup 1 2 3 turn 1"], "each of the 2 seats, not 3"),
        (["setup 1 out turn 1"], "nobody is ever out"),
        (["setup 1 2 coins 3 turn 1"], "no coins"),
        (["setup 1 2 turn 3"], "there is no seat 3"),
    ],
)
def test_an_illegal_line_is_named_with_its_cause(lines, cause):
    with pytest.raises(IllegalError, match=cause) as fault:
        after(2, *lines)
    assert fault.value.line == 2 + len(lines)
