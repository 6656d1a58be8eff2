"""Every earlier release's store opens whole, and a later one's is left alone."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest

from firmware_host.games import GAMES
from firmware_host.journal import History, SavedGame, StorageError, database
from firmware_host.journal.state_files import INDEX, STORE
from tests.support.stores import (
    contents,
    kept_lines,
    open_journal,
    pull_the_plug,
    race,
    resumed_lines,
    save_games,
)

FIXTURES = sorted((Path(__file__).parent / "fixtures").iterdir())
NEXT_FORMAT = "CREATE TABLE trophies (name TEXT)"


def version(state):
    with closing(sqlite3.connect(state / STORE)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def add_format(patch, step=NEXT_FORMAT):
    patch.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, step))


def assert_history(state, holds):
    history = History(state)
    games = [
        {
            **{fact: getattr(game, fact) for fact in ("number", "state", "real_die", "started")},
            "winners": list(game.winners),
            "record": history.record(game.number).lines(),
        }
        for game in reversed(history.games(None))
    ]
    assert games == holds["games"]
    assert history.counts() == holds["counts"]
    assert holds["faces"] == {
        f"{'real' if die.entered else 'electronic'} d{die.sides}": list(die.faces)
        for die in history.statistics().dice
    }


@pytest.mark.parametrize("opener", ["this release", "one with a further format"])
@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.name)
def test_a_released_store_opens_whole(state, fixture, opener, monkeypatch):
    if opener != "this release":
        add_format(monkeypatch)
    holds = json.loads((fixture / "holds.json").read_text())
    shutil.copytree(fixture / "store", state)
    assert_history(state, holds)
    assert contents(state) == contents(fixture / "store")
    with closing(open_journal(state)) as journal:
        assert journal.fault is None
        assert journal.settings == holds["settings"]
        assert journal.resumed.details == holds["details"]
        assert journal.resumed.record.lines() == holds["games"][-1]["record"]
        assert journal.resumed.record.position.die == 5
    assert_history(state, holds)
    assert version(state) == len(database.MIGRATIONS)
    assert not (state / "damaged").exists()


def test_todays_format_has_a_fixture(state):
    shutil.copytree(FIXTURES[-1] / "store", state)
    assert version(state) == len(database.MIGRATIONS)


def test_a_migration_that_fails_half_way_leaves_the_old_format(state, monkeypatch):
    save_games(state, race())
    with monkeypatch.context() as patch:
        add_format(patch, f"DELETE FROM lines; {NEXT_FORMAT}; {NEXT_FORMAT}")
        with closing(sqlite3.connect(state / STORE)) as db, pytest.raises(sqlite3.Error):
            database.migrate(db)
    assert resumed_lines(state) == race().lines()


@pytest.mark.parametrize("left", ["stopped", "unplugged", "without its index", "damaged"])
def test_a_newer_store_is_never_altered(state, monkeypatch, left):
    save_games(state, race(1))
    with monkeypatch.context() as patch:
        add_format(patch)
        newer = open_journal(state)
        newer.close() if left in ("stopped", "damaged") else pull_the_plug(newer, state)
    if left == "without its index":
        (state / INDEX).unlink()
    if left == "damaged":
        (state / STORE).write_bytes((state / STORE).read_bytes()[:300])
    before = contents(state)
    with closing(open_journal(state)) as journal:
        journal.save(SavedGame(1, race(2)), {"volume": 0})
        journal.count("restarts")
        journal.catch_up()
        assert (journal.resumed, journal.today()["restarts"]) == (None, 1)
        assert "from a newer release" in journal.fault
    with pytest.raises(StorageError, match="damaged" if left == "damaged" else "newer release"):
        kept_lines(state)
    assert contents(state) == before


def test_a_game_that_this_release_lacks_is_kept_and_not_resumed(state):
    save_games(state, race(1))
    with patch.dict(GAMES, clear=True), closing(open_journal(state)) as journal:
        assert (journal.resumed, journal.fault) == (None, None)
        journal.save(SavedGame(1, race(2)), {})
    assert kept_lines(state) == [race(1).lines(), race(2).lines()]
