"""The plug is pulled, and the table comes back on the same turn with the same die."""

import re

import pytest

from tests.support.daemon_process import Daemon
from tests.support.kills import kill_again_and_again
from tests.support.programs import TABLESIDE, need


def test_it_comes_back_with_the_same_die_and_the_roll_still_cannot_be_undone(tmp_path):
    with Daemon(tmp_path) as daemon:
        daemon.do("NEW coresachi 3", "PRESS ROLL", "HOLD BACK", "PRESS STOP", "PRESS UNDO")
        before = daemon.state()["position"]
    with Daemon(tmp_path) as daemon:
        assert (daemon.state()["mode"], daemon.state()["position"]) == ("play", before)
        assert daemon.ask("PRESS UNDO").startswith("ERR")
        assert daemon.ask("PRESS ROLL").startswith("ERR")


def test_a_game_that_was_reset_stays_ended_and_its_setup_is_remembered(tmp_path):
    with Daemon(tmp_path) as daemon:
        daemon.do("NEW coresachi 5", "PRESS ROLL", "RESET")
    with Daemon(tmp_path) as daemon:
        assert daemon.state()["mode"] == "setup"
        daemon.do("PRESS ROLL")
        assert daemon.record() == ["game coresachi", "players 5"]


def test_a_kiosk_starts_in_attract_whatever_was_on(tmp_path):
    with Daemon(tmp_path, config="[kiosk]\nenabled = true") as daemon:
        daemon.do("NEW coresachi 2", "PRESS ROLL")
    with Daemon(tmp_path, config="[kiosk]\nenabled = true") as daemon:
        assert (daemon.state()["mode"], daemon.state()["position"]) == ("attract", None)


@pytest.mark.parametrize("seed", range(2))
def test_kills_at_random_moments_lose_nothing_that_was_told(tmp_path, seed):
    assert kill_again_and_again(tmp_path, kills=8, seed=seed) > 0


def test_the_sync_comes_before_anybody_is_told(tmp_path):
    """A kill leaves the page cache intact, so this looks at the order of the system calls."""
    trace = tmp_path / "trace"
    calls = "trace=fsync,fdatasync,write,pwrite64"
    strace = [need("strace"), "-f", "-y", "-o", trace, "-e", calls]
    with Daemon(tmp_path, "--seed", 1, program=[*strace, *TABLESIDE]) as daemon:
        daemon.do("NEW coresachi 2", "WATCH")
        for _ in range(10):
            daemon.cable.play_on(daemon.state()["position"])
        daemon.stop()
    unsynced, saves, told = False, 0, 0
    for call in trace.read_text().splitlines():
        if re.search(r"pwrite64\(\d+<.*-wal>", call):
            unsynced = True
        elif re.search(r"f(data)?sync(\(.*-wal>\)| resumed>\)) += 0", call) and unsynced:
            unsynced, saves = False, saves + 1
        elif '"EVENT ' in call:
            assert (unsynced, saves > 0) == (False, True)
            saves, told = 0, told + 1
    assert told == 10


def test_a_seeded_game_goes_the_same_way_through_restarts(tmp_path):
    def play(name, *stretches):
        for number, statements in enumerate(stretches):
            with Daemon(tmp_path / name, "--seed", 7) as daemon:
                if number == 0:
                    daemon.do("NEW coresachi 2")
                for _ in range(statements):
                    daemon.cable.play_on(daemon.state()["position"])
                record = daemon.record()
        return record

    assert play("cut", 2, 3, 3) == play("unbroken", 8)
