"""Play goes on when the disk does not, and saving catches up."""

import logging
import shutil
import sqlite3
from contextlib import closing

import pytest

from firmware_host.common.names import Renaming
from firmware_host.journal import History, SavedGame
from firmware_host.journal.state_files import STORE
from tests.support.stores import (
    contents,
    full_disk,
    kept_lines,
    open_journal,
    pull_the_plug,
    race,
    resumed_lines,
    save_games,
    steps,
)

GAMES = [race(1), race(2), race(3, length=21)]
LINES = [record.lines() for record in GAMES]


def play_on(journal):
    for key, record in enumerate(GAMES, 1):
        journal.count("presses_roll")
        for step in steps(record)[-3:]:
            journal.save(SavedGame(key, step), {"volume": key})


def assert_caught_up(journal, state, earlier=()):
    journal.catch_up()
    journal.wait_for_store()
    assert journal.fault is None
    pull_the_plug(journal, state)
    assert kept_lines(state) == [*earlier, *LINES]
    with closing(open_journal(state)) as again:
        assert again.resumed.record.lines() == LINES[-1]
        assert (again.settings, again.today()["presses_roll"]) == ({"volume": 3}, 3)
        assert again.today()["games_started"] == History(state).games(1)[0].number


def test_a_disk_that_fills_in_mid_game(disk, state, caplog):
    caplog.set_level(logging.INFO)
    journal = open_journal(state)
    journal.save(SavedGame(1, steps(GAMES[0])[5]), {})
    with disk.full():
        play_on(journal)
        journal.catch_up()
        assert "full" in journal.fault
    assert_caught_up(journal, state)
    assert caplog.messages[0].startswith("Not saving")
    assert caplog.messages[-1].startswith("Saving again")
    assert len(caplog.messages) <= 3


def test_a_disk_that_is_full_at_the_very_first_start(disk, state):
    with disk.full():
        journal = open_journal(state)
        play_on(journal)
        assert "full" in journal.fault
    assert_caught_up(journal, state)


@pytest.mark.parametrize("ending", ["stopped", "unplugged"])
@pytest.mark.parametrize("trouble", ["full", "read_only"])
def test_a_start_on_bad_storage_still_resumes(disk, state, trouble, ending):
    earlier = race(9, length=30)
    journal = open_journal(state)
    journal.save(SavedGame(1, earlier), {"volume": 0})
    journal.close() if ending == "stopped" else pull_the_plug(journal, state)
    with getattr(disk, trouble)():
        assert kept_lines(state) == [earlier.lines()]
        journal = open_journal(state)
        assert journal.resumed.record.lines() == earlier.lines()
        assert journal.settings == {"volume": 0}
        play_on(journal)
        assert trouble.replace("_", "-") in journal.fault
    assert_caught_up(journal, state, [earlier.lines()])


@pytest.mark.parametrize("room", range(1000, 100_000, 7001))
def test_a_write_that_is_cut_short_anywhere_loses_and_doubles_nothing(state, room):
    with full_disk(room):
        journal = open_journal(state)
        play_on(journal)
    assert_caught_up(journal, state)


def test_a_damaged_store_on_a_read_only_disk_is_read_as_far_as_it_goes(disk, state):
    save_games(state, *GAMES)
    with (state / STORE).open("r+b") as file:
        file.write(bytes(100))
    before = contents(state)
    with disk.read_only(), closing(open_journal(state)) as journal:
        assert journal.resumed.record.lines() == LINES[-1]
        assert "read-only" in journal.fault
    assert contents(state) == before


def test_a_rescue_waits_for_room(disk, state):
    save_games(state, *GAMES)
    with (state / STORE).open("r+b") as file:
        file.write(bytes(100))
    before = contents(state)
    with disk.full():
        journal = open_journal(state)
        assert "full" in journal.fault
    assert contents(state) == before
    journal.catch_up()
    journal.close()
    assert (journal.fault, kept_lines(state)) == (None, LINES)


def test_a_directory_that_cannot_be_made(state):
    state.write_text("a file in the way")
    journal = open_journal(state / "inner")
    play_on(journal)
    assert str(state) in journal.fault
    state.unlink()
    assert_caught_up(journal, state / "inner")


def empty_every_file(state):
    for path in state.iterdir():
        path.write_bytes(b"")


def delete_the_store(state):
    (state / STORE).unlink()


@pytest.mark.parametrize("mishap", [shutil.rmtree, empty_every_file, delete_the_store])
def test_files_that_vanish_under_a_running_table_are_made_again(state, journal, mishap):
    journal.save(SavedGame(1, steps(GAMES[0])[5]), {})
    mishap(state)
    play_on(journal)
    assert_caught_up(journal, state)


def test_a_directory_deleted_while_idle_gets_its_game_back_at_the_stop(state, journal):
    journal.save(SavedGame(1, GAMES[2]), {})
    shutil.rmtree(state)
    journal.close()
    assert resumed_lines(state) == LINES[2]


@pytest.mark.parametrize("mishap", [shutil.rmtree, empty_every_file, delete_the_store])
def test_a_store_that_vanishes_while_idle_is_noticed(state, journal, mishap, caplog):
    journal.save(SavedGame(1, GAMES[2]), {})
    mishap(state)
    journal.check()
    journal.wait_for_store()
    assert kept_lines(state) == [LINES[2]]
    assert "changed or removed" in caplog.text


def test_a_store_swapped_for_one_that_has_gone_past_this_game_still_gets_its_moves(state, journal):
    journal.save(SavedGame(1, GAMES[2].previous), {})
    other = shutil.copytree(state, state.with_name("other"))
    save_games(other, race(4, length=9))
    shutil.rmtree(state)
    other.rename(state)
    journal.save(SavedGame(1, GAMES[2]), {})
    assert journal.fault is None
    assert kept_lines(state) == [LINES[2], race(4, length=9).lines()]
    assert journal.today() == {"games_started": 2, "games_abandoned": 1}
    pull_the_plug(journal, state)
    assert resumed_lines(state) == LINES[2]


def test_a_new_store_gets_the_settings_though_they_have_not_changed(state, journal):
    journal.save(None, {"volume": 3})
    shutil.rmtree(state)
    journal.close()
    with closing(open_journal(state)) as again:
        assert again.settings == {"volume": 3}


def test_a_renaming_that_cannot_be_saved_does_not_happen_later(state, journal):
    with full_disk():
        journal.save(SavedGame(1, GAMES[0].with_names(("Ana", "Bo", "Cy"))), {})
        journal.save(SavedGame(2, GAMES[2]), {}, renamings=[Renaming("Ana", "")])
        assert journal.fault
    journal.close()
    assert "names Ana, Bo, Cy" in kept_lines(state)[0]


def test_a_game_is_loaded_though_the_store_cannot_be_read(state, journal):
    (state / STORE).unlink()
    (state / STORE).mkdir()
    assert journal.load(SavedGame(1, GAMES[2])).record.lines() == LINES[2]


def test_a_program_that_locks_the_store_only_delays_saving(state, journal):
    with closing(sqlite3.connect(state / STORE)) as other:
        other.execute("BEGIN IMMEDIATE")
        journal.save(SavedGame(1, GAMES[0]), {})
        assert journal.fault == "another program has locked the store"
    play_on(journal)
    assert_caught_up(journal, state)


def test_only_as_many_games_wait_as_would_be_kept(state):
    with full_disk():
        journal = open_journal(state, keep_games=3)
        for key in range(100, 200):
            journal.save(SavedGame(key, GAMES[0]), {})
        play_on(journal)
    assert_caught_up(journal, state)
    assert History(state).games(1)[0].number == 4
