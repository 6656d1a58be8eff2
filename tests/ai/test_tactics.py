"""What a hard player does in positions where a good player would have no doubt."""

import pytest

from firmware_host.ai import Level, advise
from firmware_host.ai.matches import Series, computer
from firmware_host.games import CORESACHI
from tests.benchmarks.baselines import centre_and_shove
from tests.support.games import record_of


def position(game, setup, *lines):
    players = len(setup.split(" coins")[0].split())
    return record_of(f"game {game}", f"players {players}", f"setup {setup} turn 1", *lines).position


def best(game, setup, *lines):
    return str(advise(position(game, setup, *lines)).best)


OTHERS = pytest.mark.parametrize("others", ["", " 11", " 11 12", " 11 12 13 14 15"])


@OTHERS
def test_it_finishes_when_it_can(others):
    assert best("cocawount", "96 92" + others, "roll 4") == "move 1 +4"


@OTHERS
def test_it_banks_a_large_gain_and_risks_a_small_one(others):
    six = ["roll 6", "move 1 +6"]
    assert best("cocawount", "10 9" + others, *six) == "roll"
    assert best("cocawount", "10 9" + others, *six * 8) == "stop"


@OTHERS
def test_it_rolls_on_when_a_rival_is_about_to_win(others):
    assert best("cocawount", "61 98" + others, *["roll 6", "move 1 +6"] * 5) == "roll"


# A pip spent on a rival gains nothing on the others, so these pay only against a runaway leader.
@pytest.mark.parametrize("others", ["", " 11"])
def test_it_steps_back_to_free_a_runaway_leader_but_not_a_near_one(others):
    assert best("cocawount", "26 84" + others, "roll 2") == "move 1 -2"
    assert best("cocawount", "26 44" + others, "roll 2") == "move 1 +2"


@pytest.mark.parametrize("others", ["", " 1", " 1 1"])
def test_when_it_shoves_it_is_the_leader_and_not_the_straggler(others):
    frees_both = ["roll 4", "move 1 +4", "roll 6"]
    chosen = {
        best("cocawount", f"{at - 4} {at % 20} {leader}{others}", *frees_both)
        for at in range(22, 60)
        for leader in range(at + 20, 100, 20)
    }
    assert chosen == {"move 1 +6", "move 3 -6"}


def test_it_frees_the_leader_through_a_chain():
    rolled = position("cocawount", "22 6 84", "roll 4", "move 1 +4", "roll 2")
    move = advise(rolled).best
    assert str(move) == "move 2 -2"
    assert (rolled.freed, rolled.move(move).freed) == ((2,), (2, 3))


@pytest.mark.parametrize("others", ["", " 45", " 45 44 46 45 45"])
def test_a_figurine_runs_from_the_coin(others):
    rolled = position("coresachi", f"31 45{others} coins 30", "roll 2")
    assert 1 in rolled.move(advise(rolled).best).living


@pytest.mark.parametrize("rivals", ["34", "33 58", "32 58 32 58 31 59"])
def test_it_puts_every_rival_out_when_it_can(rivals):
    rolled = position("coresachi", f"45 {rivals} coins 30", "roll 4")
    advice = advise(rolled)
    assert rolled.move(advice.best).winners == (1,)
    assert advice.chances[0] == 1


@pytest.mark.parametrize("players", [2, 3, 7])
def test_with_one_space_left_it_foresees_the_draw(players):
    advice = advise(position("coresachi", "45 " * players + "coins 44"))
    assert advice.chances == pytest.approx([1 / players] * players)


@pytest.mark.slow
def test_it_beats_the_obvious_way_to_play_coresachi():
    match = Series(CORESACHI, [computer(Level.HARD)] + [centre_and_shove] * 3, seed=1, short=True)
    assert sum(match.outcome(number).player_wins[0] for number in range(200)) > 1.15 * 200 / 4
