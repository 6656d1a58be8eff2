"""What needs more room than the card has is refused beforehand, and nothing is left to happen."""

import io
import json
import resource
import shutil
from contextlib import closing

import pytest

from firmware_host import views
from firmware_host.daemon.owner.restarts import Restarts, Trial
from firmware_host.journal import History
from firmware_host.journal.state_files import STORE
from firmware_host.journal.store import Store
from firmware_host.maintenance.backup import write_backup
from firmware_host.maintenance.restore import stage_restore
from firmware_host.maintenance.table_files import MaintenanceError, TableFiles
from firmware_host.table.commands.people import Forget, Rename
from tests.owner.owning import Owned
from tests.support.commands import name_seats, new_game
from tests.support.daemon_harness import DaemonHarness
from tests.support.daemon_process import Daemon, eventually
from tests.support.stores import contents, fill_store, full_disk, open_journal, race, save_games

PEOPLE = ["Ana", "Bo", "Cy", "Di"]


@pytest.fixture
def leave_free(monkeypatch):
    usage = shutil.disk_usage("/")
    return lambda free: monkeypatch.setattr(
        shutil, "disk_usage", lambda _: usage._replace(free=free)
    )


@pytest.fixture
def small_backup(tmp_path):
    save_games(tmp_path / "small", race(1, 5))
    write_backup(TableFiles(None, tmp_path / "small"), out := io.BytesIO())
    return out


def names_in(state):
    return {name for game in History(state).games(None) for name in game.names}


def limit_files(daemon, size=resource.RLIM_INFINITY):
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_a_restore_needs_room_for_the_store_that_it_replaces(tmp_path, small_backup, leave_free):
    fill_store(state := tmp_path / "state", 1000)
    before = contents(state)
    leave_free(1_000_000)
    with pytest.raises(MaintenanceError, match=r"no room for it; free [23] MB"):
        stage_restore(TableFiles(None, state), small_backup)
    assert contents(state) == before


def test_a_restore_that_fails_at_the_restart_is_reported_and_never_comes_back(
    tmp_path, small_backup
):
    with Owned(tmp_path / "t") as table:
        table.stop()
    fill_store(table.state_dir, 300)
    with Owned(tmp_path / "t") as table:
        limit_files(table.log_in(), 300_000)
        table.call("restore", small_backup.getvalue())
        table.question("Nothing was restored: the disk is full")
        assert not [*table.state_dir.glob("restore*"), *table.state_dir.glob("set-aside/*")]
    Restarts(TableFiles(None, table.state_dir))
    assert len(History(table.state_dir).games(None)) == 300


def test_a_restore_that_is_cut_off_before_it_is_staged_is_reported(tmp_path, small_backup):
    save_games(state := tmp_path / "state", race(2), race(3))
    run, at_the_cut = Restarts(files := TableFiles(None, state)), tmp_path / "cut"

    def begin_trial(_):
        run.begin_trial(Trial({}, {}, False, [], spare_starts=2))
        shutil.copytree(state, at_the_cut)

    stage_restore(files, small_backup, begin_trial)
    run = Restarts(TableFiles(None, at_the_cut))
    assert (run.trial, run.handover.restored) == (None, False)
    assert "stopped while it was reading" in run.handover.restore_fault
    assert len(History(at_the_cut).games()) == 2
    assert not (at_the_cut / "restore.part").exists()


@pytest.mark.parametrize("by_the_last_release", [False, True])
def test_a_restore_that_was_left_behind_never_replaces_later_games(
    tmp_path, small_backup, by_the_last_release
):
    save_games(state := tmp_path / "state", race(2), race(3))
    stage_restore(files := TableFiles(None, state), small_backup)
    if by_the_last_release:
        (state / "restore/plan.json").write_text(json.dumps({"settings.toml": str(files.settings)}))
    else:  # a start that could not cancel it, as on a card that was read-only for a while
        with closing(open_journal(state)):
            pass
    assert not Restarts(files).handover.restored
    assert len(History(state).games()) == 2
    assert not (state / "restore").exists()


@pytest.mark.parametrize("command", [Forget("Ana"), Rename("Ana", "Al"), Rename("Ana", "Bo", True)])
def test_a_change_of_name_needs_room_to_rewrite_the_store(tmp_path, leave_free, command):
    fill_store(tmp_path, 100, PEOPLE)
    with DaemonHarness(tmp_path) as table:
        leave_free(100_000)
        assert table.send(command) == "The card is too full for that"
        assert table.table.person("Ana")
    assert names_in(tmp_path) == set(PEOPLE)


def test_a_name_that_could_not_be_erased_is_told_of_and_erased_later(tmp_path, monkeypatch):
    fill_store(tmp_path, 100, PEOPLE)
    finish = Store.finish_renamings

    def on_a_full_disk(store):
        with full_disk(100_000):
            finish(store)

    with DaemonHarness(tmp_path) as table:
        with monkeypatch.context() as patch:
            patch.setattr(Store, "finish_renamings", on_a_full_disk)
            assert table.send(Forget("Ana")) is None
            table.loop.journal.wait_for_store()
            table.send(new_game("cocawount", 2))
            assert "a changed name is still in past games" in table.loop.health()["storage"]
            assert "Past games keep the old name" in views.caption(table.table)
            write_backup(TableFiles(None, tmp_path), backup := io.BytesIO())
        table.wait(11).loop.journal.wait_for_store()
        assert table.loop.health()["storage"] == "ok"
    assert not any(b'"Ana"' in data for data in contents(tmp_path).values())
    stage_restore(TableFiles(None, tmp_path), backup)
    assert "Ana" not in names_in(tmp_path / "restore")


def test_a_pause_from_the_menu_that_cannot_be_saved_says_so_and_play_goes_on(tmp_path):
    with DaemonHarness(tmp_path) as table:
        table.send(new_game("cocawount", 2))
        table.roll(4).hold("undo").go_to("Pause game")
        with full_disk():
            table.press("roll")
        assert "Not while the table cannot save" in views.caption(table.table)
        assert table.press("stop forward").lines[-2:] == ["roll 4", "move 1 +4"]


def test_pause_as_the_first_write_to_fail_is_an_error(tmp_path):
    with Daemon(tmp_path) as table:
        table.do("NEW cocawount 2", "PRESS ROLL")
        record = table.record()
        limit_files(table, 0)
        assert table.ask("PAUSE") == "ERR Not while the table cannot save"
        assert table.record() == record
        limit_files(table)
        eventually(lambda: table.ask("PAUSE") == 'OK {"number": 1}', 30)


def test_somebody_who_is_forgotten_does_not_come_back_when_a_restore_is_undone(tmp_path):
    with Owned(tmp_path / "t") as table:
        table.log_in().do("NEW cocawount 2", "NAMES Zuleika, Bo", "PRESS ROLL")
        backup = table.request("settings/backup")[1]
        table.restarted(lambda: table.call("restore", backup))
        assert table.request("page/people/forget", {"name": "Zuleika"}, session="") == (200, None)
        table.restarted(lambda: table.call("do/undo-restore", {}))
        assert table.record()[2] == "names Seat 1, Bo"
        people = table.request("page/people", session="")[1]["people"]
    assert [person["name"] for person in people] == ["Bo"]
    assert names_in(table.state_dir) == {"Seat 1", "Bo"}


def test_nor_does_somebody_whom_the_last_release_overwrote_with_question_marks(tmp_path):
    with DaemonHarness(kept := tmp_path / "kept") as table:
        table.send(new_game("cocawount", 2))
        table.send(name_seats(["Zuleika", "Bo"]))
        table.roll(3)
    (kept / STORE).write_bytes((kept / STORE).read_bytes().replace(b"Zuleika", b"???????"))
    (state := tmp_path / "state").mkdir()
    write_backup(TableFiles(None, kept), backup := io.BytesIO(), of=TableFiles(None, state))
    stage_restore(TableFiles(None, state), backup)
    with DaemonHarness(state / "restore") as table:
        assert ([it.name for it in table.table.people], table.lines[2]) == (
            ["Bo"],
            "names Seat 1, Bo",
        )


def test_the_page_is_told_when_giving_a_game_up_cannot_be_saved(tmp_path):
    with Owned(tmp_path / "t") as table:
        for _ in range(2):
            table.do("NEW cocawount 2", "PRESS ROLL")
            table.ask("PAUSE")
        limit_files(table, 0)
        answers = [table.request("page/people/give-up", {"number": it}, "")[1] for it in (1, 2)]
    assert answers[0]["text"].startswith("This will be lost")
    assert answers[1]["text"] == "Not while the table cannot save"
