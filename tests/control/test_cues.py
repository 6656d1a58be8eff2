"""Cues: which there are, and each way out."""

import socket
import subprocess

import pytest

from firmware_host.common.structs import replace
from firmware_host.config.presets import build
from firmware_host.remote.cues import cues_between, cues_of
from firmware_host.table import Button, MachineStatus, Press
from firmware_host.table.commands.device import Sleep, StartSelfTest, Wake
from firmware_host.table.commands.game import Pause, Reset, Resume
from tests.fleet.brokers import Broker, Listener
from tests.support.commands import name_seats, new_game
from tests.support.daemon_harness import DaemonHarness
from tests.support.daemon_process import Daemon, eventually
from tests.support.programs import need

NEARLY_WON = "game cocawount\nplayers 2\nsetup 99 5 turn 1\n"


def heard(daemon):
    cues = []
    daemon.loop.subscribe(lambda change: cues.extend(map(str, cues_of(change))))
    return cues


def test_a_game_gives_its_cues_in_order(tmp_path):
    with DaemonHarness(tmp_path) as daemon:
        cues = heard(daemon)
        daemon.send(new_game("cocawount", 2))
        daemon.roll(5).press("forward").wait(2).press("stop").wait(2)
        daemon.roll(5).press("back").wait(2).roll(1)
        assert cues == [
            *("start", "turn 1", "roll 5", "turn 2"),
            *("roll 5", "freed 1", "roll 1", "bust 2", "turn 1"),
        ]


def test_seats_that_go_out_together_share_the_win(tmp_path):
    record = "game coresachi\nplayers 2\nsetup 45 45 coins 44 turn 1"
    with DaemonHarness(tmp_path, record=record) as daemon:
        cues = heard(daemon)
        daemon.roll(8)
        assert cues == ["roll 8", "out 1", "out 2", "won 1 2"]


def test_an_undo_only_says_whose_turn_it_is_again(tmp_path):
    record = "game cocawount\nplayers 2\nroll 5\nmove 1 +5\nstop"
    with DaemonHarness(tmp_path, record=record) as daemon:
        cues = heard(daemon)
        daemon.press("undo")
        assert cues == ["turn 1"]


def test_a_correction_in_mid_turn_replays_no_cues(tmp_path):
    with DaemonHarness(tmp_path) as daemon:
        daemon.send(new_game("cocawount", 2))
        cues = heard(daemon.roll(5).wait(2))
        daemon.send(Press(Button.UNDO, held=True))
        daemon.go_to("Correct position").press("roll").press("forward").press("roll")
        assert daemon.lines[-2:] == ["setup 1 10 turn 1", "roll 5"]
        assert cues == []


def test_naming_and_resuming_replay_no_cues(tmp_path):
    with DaemonHarness(tmp_path) as daemon:
        daemon.send(new_game("cocawount", 2))
        cues = heard(daemon.roll(1))
        for command in (name_seats(("Ana", "Bo")), Pause(), Resume(1)):
            assert daemon.send(command) is None
        assert cues == ["turn 2"]


def test_a_demo_gives_no_play_cues(tmp_path):
    with DaemonHarness(tmp_path, build({"kiosk.enabled": True})) as daemon:
        cues = heard(daemon)
        assert daemon.wait(20).table.running.record.length > 3
        for command in (Sleep(), Wake(), new_game("cocawount", 2), Reset()):
            daemon.send(command)
        assert cues == ["sleep", "wake", "attract", "start", "turn 1", "attract"]


def test_the_first_fault_and_the_end_of_the_last_are_cues(tmp_path):
    with DaemonHarness(tmp_path) as daemon:
        well = daemon.table
    one, two = (replace(well, status=MachineStatus(saving, ("panel",))) for saving in (True, False))
    steps = [(None, one), (well, one), (one, two), (two, well)]
    cues = [[*map(str, cues_between(*step))] for step in steps]
    assert cues == [["fault"], ["fault"], [], ["mended"]]


@pytest.mark.parametrize("active_low", [False, True])
def test_a_win_closes_the_relay_for_its_time(tmp_path, active_low):
    config = build({"cues.pin": 26, "cues.active_low": active_low, "cues.pulse_seconds": 0.05})
    with DaemonHarness(tmp_path, config, NEARLY_WON) as daemon:
        daemon.roll(4).panel()
        relay = daemon.rig.pins[26]
        levels = [relay.drives(not active_low)]
        relay.on_output = lambda: levels.append(relay.drives(not active_low))
        daemon.press("forward")
        eventually(lambda: levels == [False, True, False])
        assert relay.drives(active_low)


@pytest.mark.parametrize(("closed", "pulsed"), [([], True), (["01-01..12-31"], False)])
def test_a_kiosk_that_starts_while_closed_starts_no_show(tmp_path, monkeypatch, closed, pulsed):
    monkeypatch.setattr("firmware_host.daemon.opening_hours.trusted", lambda *_: True)
    relay = {"cues.pin": 26, "cues.pulse_on": ["attract"], "cues.pulse_seconds": 60}
    config = build({"kiosk.enabled": True, "kiosk.closed": closed, **relay})
    with DaemonHarness(tmp_path, config) as daemon:
        daemon.panel()
        assert daemon.rig.pins[26].drives(True) is pulsed


def test_the_self_test_sends_its_cue_only_when_asked(tmp_path):
    with DaemonHarness(tmp_path, build({"cues.pin": 26, "cues.pulse_seconds": 60})) as daemon:
        cues = heard(daemon)
        daemon.send(StartSelfTest())
        for _ in range(5):
            daemon.hold("next").wait(0.1)
        assert cues == []
        daemon.press("roll").panel()
        assert (cues, daemon.rig.pins[26].drives(True)) == (["test"], True)


def free_port():
    with socket.socket(type=socket.SOCK_DGRAM) as line:
        line.bind(("127.0.0.1", 0))
        return line.getsockname()[1]


def test_liblo_a_watcher_and_a_broker_hear_the_same_past_a_dead_receiver(tmp_path):
    port, dump = free_port(), tmp_path / "dump"
    osc = f'[cues]\nosc = ["127.0.0.1:{free_port()}", "127.0.0.1:{port}"]\n'
    with (
        dump.open("wb") as out,
        subprocess.Popen([need("oscdump"), "-L", str(port)], stdout=out) as oscdump,
        Broker(tmp_path) as broker,
        Listener(broker) as listener,
    ):
        try:
            with Daemon(tmp_path, "--seed", 1, config=osc + broker.toml(name="hall-1")) as table:
                listener.until("online")
                table.do("WATCH CUES", "NEW coresachi 2", "PLAY roll", "SLEEP")
                face = table.record()[-1].split()[1]
                cues = ["start", "turn 1", f"roll {face}", "sleep"]
                assert table.cable.events == [f"CUE {cue}" for cue in cues]
                eventually(lambda: "sleep" in dump.read_text())
                eventually(lambda: listener.payloads("cue") == [*map(str.encode, cues)])
        finally:
            oscdump.terminate()
    assert [line.split()[1:] for line in dump.read_text().splitlines()] == [
        ["/tableside/start"],
        ["/tableside/turn", "i", "1"],
        ["/tableside/roll", "i", face],
        ["/tableside/sleep"],
    ]


def test_plain_watch_gains_no_cues(tmp_path):
    with Daemon(tmp_path) as table:
        table.do("WATCH", "NEW coresachi 2", "PLAY roll")
        assert not any(line.startswith("CUE") for line in table.cable.events)
        table.do("watch cues", "NEW coresachi 3")
        assert {"players 3", "CUE start"} <= set(table.cable.events)
