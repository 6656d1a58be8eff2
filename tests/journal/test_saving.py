"""What is saved comes back, and costs the card little."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_host.games import CORESACHI, Roll
from firmware_host.journal import History, InUseError, SavedGame
from firmware_host.journal.history import GameState
from firmware_host.journal.state_files import LOG, STORE
from tests.support.games import random_game, record_of
from tests.support.programs import ROOT, need
from tests.support.stores import (
    bytes_written,
    fill_store,
    kept_lines,
    long_game,
    open_journal,
    pull_the_plug,
    race,
    restore,
    resumed_lines,
    save_games,
    steps,
)

SETTINGS = {"plan": {"game": "cocawount", "seats": [0, 2]}, "volume": 2, "language": None}


def test_a_new_table_has_nothing_to_resume(journal):
    assert (journal.resumed, journal.settings, journal.fault) == (None, {}, None)


def test_the_game_and_settings_outlast_the_plug(state, journal):
    record = record_of("game coresachi", "players 2", "names Zoë, 李", "first 2", "roll 7")
    journal.save(SavedGame(5, record, True, 1, {"plan": {"seats": (0, 2)}}), SETTINGS)
    pull_the_plug(journal, state)
    with closing(open_journal(state)) as again:
        game = again.resumed
    assert game.record.lines() == record.lines()
    assert (game.record.position.die, game.key, game.real_die, game.inherited) == (7, 0, True, 1)
    assert game.details == {"plan": {"seats": [0, 2]}}
    assert again.settings == SETTINGS


def test_a_resumed_game_goes_on_as_the_same_game(state):
    record = race()
    save_games(state, steps(record)[9])
    with closing(open_journal(state)) as journal:
        resumed = journal.resumed.record
        for step in steps(record)[10:]:
            resumed = resumed.play(step.last)
        journal.save(SavedGame(0, resumed), {})
    assert kept_lines(state) == [record.lines()]


def test_a_game_that_was_ended_is_kept_but_not_resumed(state, journal):
    journal.save(SavedGame(1, race(length=9)), {})
    journal.save(None, {})
    journal.close()
    assert resumed_lines(state) is None
    assert [game.state for game in History(state).games()] == [GameState.ABANDONED]


def test_a_game_that_was_only_set_up_is_resumed_but_never_listed(state):
    short = record_of("game cocawount", "players 2", "setup 60 70 turn 1")
    save_games(state, race(1), short, short, race(2), short)
    assert resumed_lines(state) == short.lines()
    assert [game.number for game in History(state).games()] == [2, 1]


@settings(max_examples=25)
@given(st.lists(st.sampled_from([1, 1, 2, 7, -1, -3, "new", "restart"]), max_size=25))
def test_any_run_of_plays_undos_and_restarts_is_stored_as_it_stands(tmp_path, actions):
    restore(tmp_path, {})
    journal, key, past = open_journal(tmp_path), 1, []
    script = steps(race(0))
    record = script[0]
    for action in [0, *actions]:
        if action == "new":
            past += [record.lines()] * bool(record.length)
            script = steps(random_game(CORESACHI, 4, len(past)))
            key, record = key + 1, script[0]
        elif action == "restart":
            journal.close()
            journal = open_journal(tmp_path)
            assert journal.resumed.record.lines() == record.lines()
            key, record = 0, journal.resumed.record
        elif action < 0:
            record = steps(record)[max(0, record.length + action)]
        else:
            for step in script[record.length + 1 :][:action]:
                record = record.play(step.last)
        journal.save(SavedGame(key, record), {})
    journal.close()
    games = past + [record.lines()] * bool(record.length)
    assert kept_lines(tmp_path) == games
    rolls = sum(line.startswith("roll") for lines in games for line in lines)
    assert sum(die.rolls for die in History(tmp_path).statistics().dice) == rolls


SAVER = """
import os, sys
from firmware_host.journal import Journal, SavedGame
from firmware_host.records import read_record
journal = Journal(sys.argv[1], 10, 10)
game = SavedGame(1, read_record("game cocawount\\nplayers 2\\nroll 4"))
for saved, settings in (game, {}), (game, {"volume": 1}), (SavedGame(1, game.record.previous), {}):
    os.write(1, b"saving")
    journal.save(saved, settings)
    os.write(1, b"returned")
"""


def test_save_returns_only_once_the_change_and_every_new_name_is_synced(state):
    trace, directory = state.parent / "trace", state.resolve() / "below"
    watch = [need("strace"), "-y", "-o", trace, "-e", "trace=write,pwrite64,fsync,fdatasync,openat"]
    subprocess.run([*watch, sys.executable, "-c", SAVER, directory], cwd=ROOT, check=True)
    before, *saves = trace.read_text().split('"saving"')

    def synced(path, calls):
        return re.search(rf"sync\(\d+<{re.escape(str(path))}>\) += 0", calls)

    assert len(saves) == 3
    for save in saves:
        written, _, after = save.split('"returned"')[0].rpartition("pwrite64")
        assert written
        assert synced(directory / LOG, after)
    assert synced(directory, before.rpartition("O_CREAT")[2])
    assert synced(directory.parent, before)
    assert synced(directory.parent.parent, before)


def test_nothing_is_written_while_nothing_changes(journal):
    game = SavedGame(1, race(length=9), details={"seats": (0, 1)})
    journal.save(game, SETTINGS)
    before = bytes_written()
    for _ in range(20):
        journal.save(game, dict(SETTINGS))
        journal.catch_up()
        journal.today()
    assert bytes_written() == before


class Work:
    """Counts the steps of Python and of SQLite, which unlike time are the same on any machine."""

    def __init__(self, monkeypatch):
        self.steps = 0
        connect = sqlite3.connect

        def counted(*arguments, **options):
            db = connect(*arguments, **options)
            db.set_progress_handler(self._step, 1)
            return db

        monkeypatch.setattr(sqlite3, "connect", counted)

    def _step(self, *_):
        self.steps += 1

    def of(self, action):
        self.steps, written = 0, bytes_written()
        sys.setprofile(self._step)
        try:
            action()
        finally:
            sys.setprofile(None)
        return self.steps, bytes_written() - written


def test_a_save_costs_the_same_at_line_5000_as_at_line_20(state, monkeypatch):
    work = Work(monkeypatch)

    def cost(length):
        record = long_game(length)
        with closing(open_journal(state / str(length))) as journal:
            journal.save(SavedGame(1, record), {})
            return work.of(lambda: journal.save(SavedGame(1, record.play(Roll(3))), {}))

    cost(4)  # fills the caches
    early, late = cost(20), cost(5000)
    assert late == pytest.approx(early, rel=0.05)


def test_starting_takes_no_more_work_with_many_games_than_with_ten(state, monkeypatch):
    for games in (10, 2000):
        fill_store(state / str(games), games)
    work = Work(monkeypatch)
    few, many = (work.of(lambda n=n: resumed_lines(state / n))[0] for n in ("10", "2000"))
    assert many <= few


@pytest.mark.slow
def test_the_oldest_games_go_and_the_files_stop_growing(state):
    records = [race(seed) for seed in range(10)]
    sizes = []
    with closing(open_journal(state, keep_games=10)) as journal:
        for key in range(200):
            journal.save(SavedGame(key, records[key % 10]), {})
            sizes.append(sum((state / name).stat().st_size for name in (STORE, LOG)))
    assert kept_lines(state) == [record.lines() for record in records]
    assert [game.number for game in History(state).games()] == list(range(200, 190, -1))
    assert sizes[-1] <= sizes[80] + 50_000 < 1_300_000


def test_a_second_table_is_refused_until_the_first_stops(state, journal):
    alias = state.with_name("alias")
    alias.symlink_to(state)
    with pytest.raises(InUseError, match=r"another table is already running on .*--state-dir"):
        open_journal(alias)
    journal.save(SavedGame(1, race()), {})
    journal.close()
    assert resumed_lines(alias) == race().lines()


def test_any_name_will_do_for_the_directory(state):
    odd = state / "jeux d'été? 100% #1"
    save_games(odd, race())
    assert kept_lines(odd) == [race().lines()]
