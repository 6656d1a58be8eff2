"""A store of the first format, as a real table of release 1.0.0 left it when it was killed."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from firmware_host.journal import History
from firmware_host.journal.state_files import INDEX, LOG, PAGE, STORE
from tests.support.stores import contents, open_journal, restore

# Opens a journal, and dies just before SQLite's nth statement.
KILLED = """
import os, signal, sqlite3, sys
from firmware_host.journal import Journal

def connect(*arguments, connect=sqlite3.connect, **options):
    db = connect(*arguments, **options)
    if "mode=rwc" in arguments[0]:
        db.execute("PRAGMA cache_size = 1")  # so that half a transaction reaches the log
        db.set_trace_callback(count)
    return db

def count(statement):
    global left
    if (left := left - 1) < 0:
        os.kill(os.getpid(), signal.SIGKILL)

left, sqlite3.connect = int(sys.argv[2]), connect
Journal(sys.argv[1], 10_000, 1100).close()
"""


@pytest.fixture
def games(state):
    """What that release's `tableside games NUMBER --json` said of each game."""
    archive = Path(__file__).with_name("played_at_1.0.0.tar.xz")
    subprocess.run(["tar", "xf", archive, "-C", state.parent], check=True)
    shutil.move(state.parent / "store", state)
    return [json.loads(line) for line in (state.parent / "games.jsonl").read_text().splitlines()]


def assert_readable(state, games):
    history = History(state)
    for was, game in zip(games, reversed(history.games(None)), strict=True):
        now = json.loads(msgspec.json.encode(game)) | {
            "record": history.record(game.number).lines()
        }
        assert now.items() >= was.items()
    league = {it.name: (it.games, it.wins) for it in history.league()}
    assert league == {"Zoë": (2, 1), "Bo": (3, 1), "Юля": (1, 1)}


def assert_whole(state, games):
    assert_readable(state, games)
    with closing(open_journal(state)) as journal:
        assert (journal.fault, journal.resumed.record.lines()) == (None, games[-1]["record"])
    assert_readable(state, games)
    assert [path.name for path in state.iterdir()] == [STORE]
    with closing(sqlite3.connect(state / STORE)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (2,)


def test_it_opens_whole_and_its_named_games_count(state, games):
    before = contents(state)
    assert_readable(state, games)
    assert contents(state) == before
    assert_whole(state, games)


def test_a_kill_before_any_statement_of_the_migration_loses_nothing(state, games):
    released = contents(state)
    for statements in range(100):
        restore(state, released)
        done = subprocess.run([sys.executable, "-c", KILLED, state, str(statements)], check=False)
        assert_whole(state, games)
        if done.returncode != -9:
            break
    assert (done.returncode, statements > 12) == (0, True)


def test_a_power_cut_after_any_page_of_the_migration_loses_nothing(state, games):
    with closing(sqlite3.connect(state / STORE)) as db:  # folds the log in
        db.execute("PRAGMA user_version")
    with closing(open_journal(state)):
        files = contents(shutil.copytree(state, state.with_name("image")))
    assert len(files[LOG]) > 4 * PAGE
    for length in range(0, len(files[LOG]) + PAGE, PAGE // 2):
        restore(state, {**files, LOG: files[LOG][:length], INDEX: b""})
        assert_whole(state, games)
