import pytest

from firmware_host.ai import Level, advise, game_review, review
from firmware_host.ai.matches import Series, computer
from firmware_host.games import COCAWOUNT, CORESACHI, GAMES, Roll, Stop, Throw
from tests.support.games import random_game, record_of

BOTH_GAMES = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def cocawount(*lines):
    return record_of("game cocawount", "players 2", *lines)


def skill(found):
    return tuple(found.skill_of.values())


@BOTH_GAMES
@pytest.mark.parametrize("players", [2, 4])
def test_the_chart_runs_from_the_opening_to_the_result(game, players):
    record = Series(game, [computer(Level.EASY)] * players, seed=1, short=True).record(0)
    found = review(record)
    assert found.chances == tuple(advise(link.position).chances for link in record.rewind())[::-1]
    assert found.exact == (players == 2)
    assert sum(found.luck) == pytest.approx(0, abs=1e-6)


@BOTH_GAMES
def test_for_two_luck_and_skill_account_for_the_whole_result(game):
    found = review(Series(game, [computer(Level.EASY)] * 2, seed=2).record(0))
    change = found.chances[-1][0] - found.chances[0][0]
    assert min(skill(found)) < -0.01
    assert found.luck[0] + skill(found)[0] - skill(found)[1] == pytest.approx(change, abs=1e-4)


@BOTH_GAMES
@pytest.mark.parametrize("players", [2, 3, 4])
def test_whoever_follows_the_advice_is_never_faulted(game, players):
    table = [lambda position, _: advise(position).best] * players
    found = review(Series(game, table, seed=1, short=True).record(0))
    assert found.costliest == ()
    assert skill(found) == (0,) * players


def test_coresachi_for_three_is_reviewed_exactly():
    found = review(Series(CORESACHI, [computer(Level.EASY)] * 3, seed=1, short=True).record(0))
    assert found.exact
    assert found.costliest


def test_a_missed_win_is_named_with_the_better_move():
    record = cocawount("setup 96 98 turn 1", "roll 4", "move 1 -4")
    (mistake,) = review(record).costliest
    assert (mistake.index, mistake.seat) == (3, 1)
    assert (str(mistake.played), str(mistake.better)) == ("move 1 -4", "move 1 +4")
    assert mistake.loss == pytest.approx(advise(record.position).chances[1])


def test_a_timid_stop_is_a_mistake():
    (mistake,) = review(cocawount("roll 2", "move 1 +2", "stop")).costliest
    assert (mistake.played, mistake.better) == (Stop(), Throw())


def test_a_greedy_roll_costs_the_same_however_the_die_falls():
    far = cocawount("setup 10 9 turn 1", *["roll 6", "move 1 +6"] * 8)
    bust, six = (review(far.play(Roll(face))) for face in (1, 6))
    assert bust.costliest == six.costliest
    assert (six.costliest[0].index, six.costliest[0].played) == (far.length + 1, Throw())
    assert skill(bust) == skill(six)
    assert bust.luck[0] < six.luck[0] - 0.3


def test_a_setup_is_neither_luck_nor_skill():
    found = review(cocawount("setup 90 5 turn 1"))
    assert found.chances[1][0] > 0.9
    assert found.luck == skill(found) == (0, 0)


def test_a_game_not_yet_begun_has_only_its_opening():
    assert len(review(cocawount()).chances) == 1


def test_only_the_worst_mistakes_are_told_worst_first():
    losses = [it.loss for it in review(random_game(COCAWOUNT, 2, seed=3, limit=300)).costliest]
    assert len(losses) == 2 * game_review.MAX_MISTAKES
    assert losses == sorted(losses, reverse=True)


def test_an_endless_record_has_only_its_end_judged(monkeypatch):
    judged = []
    monkeypatch.setattr(game_review, "advise", lambda it: judged.append(it) or advise(it))
    found = review(cocawount(*["roll 1"] * 20_000))
    assert len(found.chances) == 20_001
    assert len(judged) < 2000
    assert not found.exact
