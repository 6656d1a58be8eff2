"""With the disk full at any step, an operation is either done, or said not to be and never done.

Each scenario checks that, then makes room, and checks that no later start changes the outcome.
"""

import io
import os
from contextlib import closing, redirect_stderr
from functools import cache
from pathlib import Path
from tempfile import mkdtemp
from unittest.mock import Mock

import pytest

from firmware_host.cli.main import main
from firmware_host.common.names import Person
from firmware_host.config import load_config
from firmware_host.daemon.owner.changer import Changer
from firmware_host.daemon.owner.restarts import UNSAVED, Event, Restarts, State
from firmware_host.journal import History
from firmware_host.maintenance import changes, restore
from firmware_host.maintenance.backup import write_backup
from firmware_host.maintenance.table_files import MaintenanceError, TableFiles
from firmware_host.table.commands.game import GiveUp, Pause, Resume
from firmware_host.table.commands.people import DescribePerson, Forget, Rename
from tests.support import stores
from tests.support.commands import name_seats, new_game
from tests.support.daemon_harness import DaemonHarness
from tests.support.full_disk_steps import sweep
from tests.support.stores import contents, kept_lines, open_journal, race, save_games

DONE, REFUSED = "done", "refused"
NAME = "Zuleika"
OLD_GAMES = [race(seed, 9).with_names((NAME, "Bo", "Cy")) for seed in (1, 2)]
BACKED_UP = race(3, 5)


@cache
def played_store():
    folder = Path(mkdtemp())
    save_games(folder, *OLD_GAMES)
    with closing(open_journal(folder)) as journal:
        journal.save(journal.resumed, {}, known=tuple(map(Person, (NAME, "Bo", "Cy"))))
        journal.catch_up()
    return contents(folder)


def table_in(folder, config=None):
    stores.restore(folder / "state", played_store())
    files = TableFiles(config and folder / "config.toml", folder / "state")
    if config:
        files.config.write_text(config)
    changes.write_settings(files, {"kiosk.seats": 3})
    return files


@cache
def backup():
    folder = Path(mkdtemp())
    (folder / "config.toml").write_text("panel.contrast = 7\nweb.token_file = 'token'")
    (folder / "token").write_text("a-token-that-is-long-enough")
    save_games(folder / "state", BACKED_UP)
    changes.write_settings(files := TableFiles(folder / "config.toml", folder / "state"), NEW)
    write_backup(files, out := io.BytesIO())
    return out.getvalue()


NEW = {"kiosk.seats": 5}


def storage(table):
    return table.loop.health()["storage"]


def with_room_again(table):
    for _ in range(3):
        table.wait(5).loop.journal.wait_for_store()
    assert storage(table) == "ok"


def states(folder):
    return [game.state for game in History(folder).games()]


def pausing(folder, disk):
    with DaemonHarness(state := table_in(folder).state) as table:
        record = table.table.match.record
        with disk:
            refusal = table.send(Pause())
        if refusal:
            assert (table.table.match.record, table.table.paused) == (record, ())
        else:
            assert [game.number for game in table.table.paused] == [2]
            assert states(state) == ["paused", "abandoned"]
        with_room_again(table)
    assert states(state) == ["playing" if refusal else "paused", "abandoned"]
    return REFUSED if refusal else DONE


def resuming_in_mid_game(folder, disk):
    with DaemonHarness(state := table_in(folder).state) as table:
        table.send(Pause())
        table.send(new_game("coresachi", 2))
        table.roll()
        with disk:
            refusal = table.send(Resume(2))
        assert [game.number for game in table.table.paused] == [2 if refusal else 3]
        with_room_again(table)
    assert states(state)[:2] == (["playing", "paused"] if refusal else ["paused", "playing"])
    return REFUSED if refusal else DONE


def playing(folder, disk):
    """All this goes on from memory, and health says so until it is written."""
    with DaemonHarness(state := table_in(folder).state) as table:
        table.send(Pause())
        with disk:
            for command in GiveUp(2), new_game("coresachi", 2), name_seats(["Di", "Bo"]):
                assert table.send(command) is None
            assert table.send(DescribePerson("Di", 5, "de")) is None
            lines, saved = table.roll().table.match.record.lines(), storage(table) == "ok"
        assert table.table.status.saving is saved
        assert not saved or kept_lines(state)[-1] == lines
        with_room_again(table)
    assert (kept_lines(state)[-1], states(state)) == (lines, ["playing", *["abandoned"] * 2])
    with closing(open_journal(state)) as journal:
        assert ("Di", 5, "de") in [person[:3] for person in journal.people]
    return DONE if saved else "waited"


def changing_a_name(folder, disk, command, new):
    state = table_in(folder).state
    stores.restore((state / "set-aside").resolve(), {})
    stores.restore(state / "set-aside/1", played_store())

    def first_names():
        return {game.names[0] for game in History(state).games()}

    with DaemonHarness(state) as table:
        with disk:
            refusal = table.send(command)
            table.loop.journal.wait_for_store()
            is_well = storage(table) == "ok"
        assert bool(table.table.person(NAME)) == bool(refusal)
        assert not is_well or first_names() == {NAME if refusal else new}
        with_room_again(table)
    with DaemonHarness(state) as table:
        assert {it.name for it in table.table.people} - {"Bo", "Cy"} == {
            NAME if refusal else new
        } - {"Seat 1"}
    assert first_names() == {NAME if refusal else new}
    assert len(kept_lines(state / "set-aside/1")) == len(kept_lines(state)) == 2
    if isinstance(command, Forget) and not refusal:
        assert not any(NAME.encode() in data for data in contents(state).values())
    return REFUSED if refusal else DONE if is_well else "waited"


def forgetting(folder, disk):
    return changing_a_name(folder, disk, Forget(NAME), "Seat 1")


def renaming(folder, disk):
    return changing_a_name(folder, disk, Rename(NAME, "Zoë"), "Zoë")


def next_run(run):
    """Restart as the process does."""
    if unsaved := run.environment_for_next_run().get(UNSAVED):
        os.environ[UNSAVED] = unsaved
    return Restarts(run.files)


def changer_of(run):
    return Changer(run, Mock(restart=lambda reboot=False: run.send(Event.RESTART)), dict)


def seats_in_force(run):
    return run.config_for_this_run(load_config(run.files.config, state=run.files.state)).kiosk.seats


def after_a_power_cut(files):
    """Start with room, pass any trial, and return the number of seats in force."""
    if (run := Restarts(files)).state is State.ON_TRIAL:
        run.end_trial(None)
    run.send(Event.ANNOUNCED)
    assert not [*files.state.glob("*.json"), *files.state.glob("restore*")]
    return seats_in_force(run)


def changing_settings(folder, disk):
    run = Restarts(files := table_in(folder))
    with disk:
        try:
            changer_of(run).change(NEW)
        except OSError:
            seats = 3
            assert run.state is State.STEADY
        else:
            (run := next_run(run)).end_trial(None)
            seats = 5
            assert run.handover.kept
        assert seats_in_force(run) == seats
    assert after_a_power_cut(files) == seats
    return DONE if seats == 5 else REFUSED


def rolling_settings_back(folder, disk):
    changer_of(run := Restarts(files := table_in(folder))).change(NEW)
    run = next_run(run)
    with disk:
        run.end_trial("panel")
        run.send(Event.RESTART)
        run = next_run(run)
        assert (run.handover.failure, seats_in_force(run)) == ("panel", 3)
        is_written = changes.layers_of(files)[1] != NEW
    assert after_a_power_cut(files) == 3
    return DONE if is_written else "waited"


def starting_with_settings_that_crash(folder, disk):
    changer_of(run := Restarts(table_in(folder))).change(NEW)
    with disk:
        assert (run := next_run(run)).state is State.ON_TRIAL
        assert (run := next_run(run)).state is State.ROLLED_BACK
        assert seats_in_force(run) == 3
    return DONE


def check_restore(files, before, outcome):
    """The outcome is as it was told, and games that are played afterwards are safe."""
    if outcome == REFUSED:
        changed = contents(files.state.parent).keys() ^ before.keys()
        assert changed <= {
            "state/restart.json",
            "state/tableside.db-wal",
            "state/tableside.db-shm",
        }, changed
        assert files.config.read_bytes() == before["config.toml"]
    else:
        assert kept_lines(files.state / "set-aside/1") == [it.lines() for it in OLD_GAMES]
    games = OLD_GAMES if outcome == REFUSED else [BACKED_UP]
    save_games(files.state, later := race(4, 7))
    seats = after_a_power_cut(files)
    assert kept_lines(files.state) == [record.lines() for record in (*games, later)]
    assert seats == {REFUSED: 3, DONE: 5}.get(outcome, seats)
    return outcome


def restoring_from_the_page(folder, disk):
    run = Restarts(files := table_in(folder, "panel.contrast = 9"))
    before, data = contents(folder), io.BytesIO(backup())
    restore._can_replace = lambda _: False  # as on an installed table, which then has a trial
    with disk:
        try:
            changer_of(run).restore(data)
        except MaintenanceError:
            assert run.state is State.STEADY
            outcome = REFUSED
        else:
            news = (run := next_run(run)).handover
            outcome = REFUSED if not news.restored else "games" if news.restore_fault else DONE
            assert news.restored or (news.restore_fault and run.state is State.RESTORED)
            if run.state is State.ON_TRIAL:
                run.end_trial(None)
    return check_restore(files, before, outcome)


def run_command(name, file, files):
    with redirect_stderr(errors := io.StringIO()):
        arguments = "--config", str(files.config), "--state-dir", str(files.state)
        status = main([name, str(file), *arguments])
    assert not status or any(it in errors.getvalue() for it in ("full", "space", "be opened"))
    return status, errors.getvalue()


def restoring_by_command(folder, disk):
    files = table_in(folder, "panel.contrast = 9")
    (file := folder / "backup.zip").write_bytes(backup())
    before = contents(folder)
    with disk:
        status, errors = run_command("restore", file, files)
    outcome = DONE if not status else "games" if "Only its games" in errors else REFUSED
    return check_restore(files, before, outcome)


def backing_up(folder, disk):
    files, file = table_in(folder, "panel.contrast = 9"), folder / "backup.zip"
    file.write_bytes(backup())
    before = contents(folder)
    with disk:
        status, _ = run_command("backup", file, files)
    assert contents(folder).keys() == before.keys()
    if file.read_bytes() == backup():
        assert status
        return REFUSED
    with file.open("rb") as written:
        assert restore.stage_restore(files, written).games == 2
    return DONE


def lowering_a_cap(folder, disk):
    state = table_in(folder).state
    save_games(state, race(5, 5))
    with disk:
        open_journal(state, keep_games=1).close()
    copies = [len(kept_lines(it)) for it in (state, *state.glob("set-aside/*"))]
    assert 3 in copies
    return DONE if copies[0] == 1 else REFUSED


def rescuing(folder, disk):
    state = table_in(folder).state
    with (state / "tableside.db").open("r+b") as file:
        file.write(bytes(100))
    with disk:
        journal = open_journal(state)
        fault = journal.fault
        journal.close()
    open_journal(state).close()
    assert kept_lines(state) == [record.lines() for record in OLD_GAMES]
    return "waited" if fault else DONE


def migrating(folder, disk):
    fixture = Path(__file__).parents[1] / "journal/fixtures/1.0.0/store"
    stores.restore(state := folder / "state", contents(fixture))
    games = History(state).games(None)
    with disk, closing(open_journal(state)) as journal:
        fault = journal.fault
    open_journal(state).close()
    assert History(state).games(None) == games
    return "waited" if fault else DONE


SCENARIOS = {
    pausing: {DONE, REFUSED},
    resuming_in_mid_game: {DONE, REFUSED},
    playing: {DONE, "waited"},
    forgetting: {DONE, REFUSED, "waited"},
    renaming: {DONE, REFUSED, "waited"},
    changing_settings: {DONE, REFUSED},
    rolling_settings_back: {DONE, "waited"},
    starting_with_settings_that_crash: {DONE},
    restoring_from_the_page: {DONE, REFUSED, "games"},
    restoring_by_command: {DONE, REFUSED, "games"},
    backing_up: {DONE, REFUSED},
    lowering_a_cap: {DONE, REFUSED},
    rescuing: {DONE, "waited"},
    migrating: {DONE, "waited"},
}


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.__name__)
def test_with_the_disk_full_at_each_step(scenario, tmp_path):
    assert sweep(scenario, tmp_path) == SCENARIOS[scenario]
