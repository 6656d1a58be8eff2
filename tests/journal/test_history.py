"""Past games and statistics, as the page and the commands read them."""

import random
import subprocess
import sys
from collections import Counter

import pytest

from firmware_host.journal import History, SavedGame
from firmware_host.journal.history import GameState
from firmware_host.journal.snapshot import read
from firmware_host.journal.statistics import Verdict, chi_square_tail, judge_die
from firmware_host.journal.storage_errors import StorageError
from tests.support.games import record_of
from tests.support.programs import ROOT
from tests.support.stores import fill_store, long_game, race, save_games

OPENING = ("game cocawount", "players 2", "roll 1", "roll 1", "roll 1", "roll 5", "move 2 +5")


def test_reading_makes_no_store(state):
    history = History(state)
    assert (history.games(), history.record(1), history.counts()) == ([], None, {})
    assert history.statistics().games == 0
    assert not state.exists()


def test_games_come_in_pages_newest_first(state):
    fill_store(state, 7)
    history = History(state)
    pages = [history.games(3, before) for before in (None, 5, 2, 1, -(10**30))]
    assert [[game.number for game in page] for page in pages] == [[7, 6, 5], [4, 3, 2], [1], [], []]
    assert [history.record(number) for number in (0, -1, 8, 10**30)] == [None] * 4


def test_taking_back_the_winning_move_reopens_the_game(state, journal):
    won, history = race(), History(state)
    journal.save(SavedGame(1, won), {})
    assert history.games()[0].winners == won.position.winners
    journal.save(SavedGame(1, won.previous), {})
    assert history.games()[0].state is GameState.PLAYING
    assert history.statistics().results[0].wins == (0, 0, 0)


def test_wins_draws_and_busts_go_to_the_right_seats(state):
    won = record_of(*OPENING, "stop", "setup 5 98 turn 2", "roll 2", "move 2 +2")
    drawn = record_of("game coresachi", "players 2", "setup 45 45 coins 44 turn 1", "roll 3")
    save_games(state, won, drawn, record_of(*OPENING))
    racing, squeezing = History(state).statistics().results
    assert (racing.games, racing.finished, racing.wins, racing.busts) == (2, 1, (0, 1), (4, 2))
    assert (squeezing.draws, squeezing.wins, squeezing.busts) == (1, (0, 0), None)


def test_each_die_is_counted_apart_less_what_was_undone_or_loaded(state, journal):
    record = record_of(*OPENING, "roll 6")
    journal.save(SavedGame(1, record), {})
    journal.save(SavedGame(2, record, inherited=5), {})
    journal.save(SavedGame(3, record, real_die=True), {})
    journal.save(SavedGame(3, record.previous, real_die=True), {})
    assert {die.entered: die.faces for die in History(state).statistics().dice} == {
        False: (3, 0, 0, 0, 1, 2),
        True: (3, 0, 0, 0, 1, 0),
    }


PLAYER = """
import sys
from tests.support.stores import SavedGame, long_game, open_journal, steps
for key, record in enumerate([long_game(60)] * 8):
    journal = open_journal(sys.argv[1])
    for step in steps(record):
        journal.save(SavedGame(key + 1, step), {})
        assert journal.fault is None
    journal.close()
"""


def test_a_reader_sees_whole_games_while_a_table_plays_stops_and_starts(state):
    save_games(state, long_game(60))
    history, whole = History(state), long_game(60).lines()
    with subprocess.Popen([sys.executable, "-c", PLAYER, state], cwd=ROOT) as table:
        while table.poll() is None:
            lines = history.record(history.games(1)[0].number).lines()
            assert lines == whole[: len(lines)]
    assert table.returncode == 0
    assert [game.length for game in history.games()] == [60] * 9


@pytest.mark.parametrize(
    ("critical_value", "freedom", "chance"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (11.070, 5, 0.05), (20.515, 5, 0.001), (14.067, 7, 0.05)],
)
def test_the_tail_agrees_with_the_usual_critical_values(critical_value, freedom, chance):
    assert chi_square_tail(critical_value, freedom) == pytest.approx(chance, rel=1e-3)


@pytest.mark.parametrize(
    ("faces", "chi_square", "verdict"),
    [
        ([29, 0, 0, 0, 0, 0], None, Verdict.TOO_FEW),
        ([5] * 6, 0, Verdict.EARLY),
        ([5, 8, 9, 8, 10, 20], 13.4, Verdict.UNUSUAL),
        ([110, 90, 100, 100, 100, 100], 2, Verdict.FAIR),
        ([30, 0, 0, 0, 0, 0], 150, Verdict.SUSPECT),
        ([10**7] + [0] * 7, 7e7, Verdict.SUSPECT),
    ],
)
def test_verdicts(faces, chi_square, verdict):
    test = judge_die(faces, entered=False)
    assert (test.chi_square, test.verdict) == (pytest.approx(chi_square), verdict)


def test_a_fair_die_is_called_uneven_about_once_in_twenty_tests():
    chance = random.Random(1)
    throws = (Counter(chance.choices(range(8), k=200)) for _ in range(2000))
    verdicts = Counter(judge_die([faces[n] for n in range(8)], False).verdict for faces in throws)
    assert 70 <= verdicts[Verdict.UNUSUAL] <= 130
    assert verdicts[Verdict.SUSPECT] <= 8


def test_a_fault_that_passes_is_not_believed_and_one_that_stays_is(state):
    def query(_db):
        if faults:
            raise StorageError(faults.pop())
        return "read"

    faults = ["in passing"] * 2
    assert read(state, query) == "read"
    faults = ["for good"] * 99
    with pytest.raises(StorageError, match="for good"):
        read(state, query)
