"""What the table shows while it saves, and while it cannot."""

import errno
import os

from firmware_host.journal import History, Journal
from tests.support.daemon_harness import DaemonHarness
from tests.support.daemon_process import eventually
from tests.support.screen_reading import reads
from tests.support.stores import contents, full_disk, resumed_lines

OPENING = "game cocawount\nplayers 2"


def test_nothing_gives_a_roll_away_before_it_is_saved(tmp_path, monkeypatch):
    def seen_while_saving(face):
        with (
            DaemonHarness(tmp_path / str(face), record=OPENING) as harness,
            monkeypatch.context() as on,
        ):
            before, seen, save = harness.panel().tobytes(), [], Journal.save

            def slow_save(*arguments):
                harness.now += 5  # far longer than the tumble
                seen.append((harness.panel().tobytes(), harness.spots(), harness.rig.tone()))
                save(*arguments)

            on.setattr(Journal, "save", slow_save)
            harness.roll(face)
            assert seen[0][0] != before
            return seen

    assert seen_while_saving(1) == seen_while_saving(2) == seen_while_saving(6)


def test_on_a_full_disk_play_goes_on_under_a_mark_until_saving_has_caught_up(tmp_path):
    with DaemonHarness(tmp_path, record=OPENING) as harness:
        with full_disk():
            harness.roll(4).tap("forward").wait(20)
            assert reads(harness.panel(), "Not saving")
            assert harness.loop.health()["storage"] != "ok"
        harness.wait(6)
        assert not reads(harness.panel(), "Not saving")
        assert History(tmp_path).record(1).lines() == [*OPENING.split("\n"), "roll 4", "move 1 +4"]


def test_nothing_is_written_while_idle(tmp_path):
    def stamps():
        return {path.name: path.stat().st_mtime_ns for path in tmp_path.iterdir()}

    with DaemonHarness(tmp_path, record=OPENING) as harness:
        harness.roll(4).tap("forward")
        for path in tmp_path.iterdir():
            os.utime(path, ns=(0, 0))
        harness.wait(3 * 3600)
        assert set(stamps().values()) == {0}


def test_a_restart_shows_where_the_pieces_stand_and_keeps_the_settings(tmp_path):
    with DaemonHarness(tmp_path, record=f"{OPENING}\nsetup 37 52 turn 2") as harness:
        harness.roll(4).tap("forward").hold("undo").go_to("Sound").tap("back stop")
        volume = harness.table.settings.volume
    with DaemonHarness(tmp_path) as harness:
        assert all(reads(harness.panel(), words) for words in ("Resumed", "37", "52", "56"))
        assert harness.table.settings.volume == volume == 1


def test_an_emptied_store_is_logged_and_does_not_stop_the_table(tmp_path, caplog):
    with DaemonHarness(tmp_path, record=OPENING) as harness:
        harness.roll(4)
    for name in contents(tmp_path):
        (tmp_path / name).write_bytes(b"")
    with DaemonHarness(tmp_path) as harness:
        harness.tap("roll roll").roll(3)
    assert resumed_lines(tmp_path)[-1] == "roll 3"
    assert caplog.text.count("was empty") == 1


def test_a_dead_panel_is_counted_and_repainted_and_the_game_goes_on(tmp_path):
    with DaemonHarness(tmp_path, record=OPENING) as harness:
        harness.panel()
        harness.rig.panel_bus.faults.fail(errno.EREMOTEIO, times=None)
        harness.roll(4).tap("forward")
        eventually(lambda: harness.wait(0).table.status.faulty == ("panel",))
        harness.tap("stop")
        harness.rig.panel_bus.faults.mend()
        eventually(lambda: not harness.wait(0).table.status.faulty)
        assert reads(harness.panel(), "→4")
        assert dict(harness.table.status.counts)["device_faults"] == 1
