import random
from statistics import fmean

import pytest

from firmware_host.ai import Level, advise, choose, knows, review
from firmware_host.ai.matches import Series, computer
from firmware_host.common.structs import replace
from firmware_host.games import COCAWOUNT, GAMES, IllegalError, Roll
from tests.support.games import history, random_game

BOTH_GAMES = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@pytest.mark.slow
@BOTH_GAMES
def test_each_level_throws_away_less_than_the_one_below(game):
    def thrown_away(level):
        match = Series(game, [computer(level)] * 2, seed=1, short=True)
        return -fmean(sum(review(match.record(number)).skill_of.values()) for number in range(20))

    easy, medium, hard = map(thrown_away, Level)
    assert easy > 1.5 * medium
    assert medium > 0.02
    assert hard == 0


@pytest.mark.slow
@BOTH_GAMES
def test_the_levels_finish_in_order_at_one_table(game):
    match = Series(game, [computer(level) for level in Level], seed=1, short=True)
    outcomes = [match.outcome(number).player_wins for number in range(210)]
    easy, medium, hard = map(sum, zip(*outcomes, strict=True))
    assert easy < medium < hard


@BOTH_GAMES
def test_the_die_falls_the_same_whoever_plays_and_whatever_they_draw(game):
    def prying(position, chance):
        chance.seed(chance.random())
        return choose(position, Level.EASY, chance)

    def faces(player):
        steps = history(Series(game, [player] * 3, seed=1).record(0))
        return [statement.face for _, statement, _ in steps if isinstance(statement, Roll)][:20]

    assert faces(prying) == faces(computer(Level.HARD)) == faces(computer(Level.MEDIUM))


@BOTH_GAMES
@pytest.mark.parametrize("level", Level)
def test_a_decision_follows_from_the_position_and_the_generator_alone(game, level):
    positions = [link.position for link in random_game(game, 3, seed=1, limit=30).rewind()][1:]
    untouched = random.getstate()
    forwards = [choose(position, level, random.Random(5)) for position in positions]
    backwards = [choose(position, level, random.Random(5)) for position in positions[::-1]]
    assert forwards == backwards[::-1]
    assert random.getstate() == untouched


def test_there_is_no_fourth_level():
    with pytest.raises(ValueError, match="4 is not a valid Level"):
        choose(COCAWOUNT.start(2), 4, random.Random(1))


def test_there_is_nothing_to_choose_once_the_game_is_over():
    with pytest.raises(IllegalError, match="over"):
        choose(random_game(COCAWOUNT, 2, seed=1).position, Level.HARD, random.Random(1))


def test_a_new_game_is_unknown_until_it_has_players():
    ludo = replace(COCAWOUNT, name="ludo", package="firmware_host.common")

    class Ludo(type(COCAWOUNT.start(2))):
        game = ludo

    assert all(map(knows, GAMES.values()))
    assert not knows(ludo)
    with pytest.raises(ModuleNotFoundError, match=r"firmware_host\.common\.ai"):
        advise(Ludo(*COCAWOUNT.start(2)))
