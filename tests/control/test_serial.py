"""A show controller on a serial line to the real daemon."""

import json
import socket
import termios
import time

import pytest

from firmware_host.devices.serial.connection import open_connection
from firmware_host.devices.serial.port import SerialPort
from firmware_host.games import as_json
from firmware_host.journal import History
from firmware_host.records import read_record
from firmware_host.remote.conversation import MOST_REPEATS
from tests.support.daemon_process import Controller, Daemon, eventually


@pytest.fixture
def daemon(tmp_path):
    with Daemon(tmp_path, "--seed", 1) as daemon:
        yield daemon


@pytest.mark.parametrize("game", ["cocawount", "coresachi"])
def test_a_whole_game_is_watched_and_its_record_replays(daemon, game):
    daemon.do("WATCH", f"NEW {game} 3")
    while (position := daemon.state()["position"])["phase"] != "over":
        daemon.cable.play_on(position)
    record = daemon.record()
    assert daemon.cable.events == record
    assert as_json(read_record("\n".join(record)).position) == position
    assert daemon.state()["mode"] == "play"


def test_without_a_game_there_is_no_position_and_no_record(daemon):
    state = daemon.state()
    assert (state["mode"], state["position"], daemon.record()) == ("setup", None, [])
    assert set(state["health"].values()) == {"ok"}
    assert set(state["health"]) >= {"buttons", "panel", "strip", "buzzer", "storage", "control"}


def test_nothing_is_sent_unasked_and_junk_changes_nothing(daemon):
    daemon.do("NEW coresachi 2", "PRESS ROLL")
    before = daemon.state()
    daemon.cable.write(b"\r\n\xff\xfe\x00\rPRESS\n" + b"RESET " * 2000 + b"\r\npress stop\r\n")
    replies = [daemon.cable.line() for _ in range(4)]
    assert [reply[:4] for reply in replies] == ["ERR "] * 4
    assert (daemon.state(), daemon.cable.events) == (before, [])


def test_a_split_is_not_in_the_position_until_it_is_committed(daemon):
    daemon.do("NEW coresachi 2", "PRESS ROLL", "HOLD FORWARD")
    position = daemon.state()["position"]
    assert position["figurines"] == [45, 45]
    daemon.do("PRESS STOP")
    assert daemon.state()["position"]["figurines"] == [45 + position["die"], 45]


def test_an_undo_is_announced_and_leaves_the_record(daemon):
    daemon.do("NEW coresachi 2", "PRESS ROLL", "HOLD BACK", "PRESS STOP", "WATCH", "PRESS UNDO")
    assert (daemon.cable.events, len(daemon.record())) == (["undo"], 3)


def test_the_menu_sleep_and_reset(daemon):
    daemon.do("NEW cocawount 2", "HOLD UNDO")
    assert daemon.state()["mode"] == "menu"
    daemon.do("SLEEP")
    assert daemon.state()["asleep"]
    daemon.do("WAKE", "RESET")
    state = daemon.state()
    assert (state["asleep"], state["mode"], state["position"]) == (False, "setup", None)


def test_a_controller_that_reads_late_still_gets_every_reply_whole(daemon):
    daemon.cable.write(b"STATE\n" * 600 + b"NEW cocawount 2\nPRESS ROLL\n")
    eventually(lambda: History(daemon.state_dir).games())  # so all 600 replies are waiting
    for _ in range(600):
        assert json.loads(daemon.cable.line().removeprefix("OK "))["mode"] == "setup"


def test_a_pulled_cable_voids_half_a_line_and_is_logged_once(daemon):
    daemon.do("NEW cocawount 4")
    daemon.cable.write(b"RES")
    daemon.cable.pull()
    eventually(lambda: "control:" in daemon.log)
    daemon.cable.plug()
    eventually(lambda: "working again" in daemon.log)
    assert daemon.ask("ET").startswith("ERR")
    assert daemon.record() == ["game cocawount", "players 4"]
    assert len(daemon.log.splitlines()) == 2


def test_a_game_is_played_by_whole_decisions(daemon):
    daemon.do("NEW coresachi 3")
    assert daemon.ask("PLAY roll 8").startswith("ERR")
    daemon.do("PLAY roll")
    die = daemon.state()["position"]["die"]
    assert daemon.ask(f"PLAY move 1 +{die + 1}").startswith("ERR")
    daemon.do(f"PLAY move 3 -{die}")
    assert daemon.record()[2:] == [f"roll {die}", f"move 3 -{die}"]


def test_it_does_not_answer_its_own_echo(daemon):
    daemon.cable.write(b"WATCH\nNEW cocawount 2\nSTATE\nnonsense\n")
    for _ in range(6):
        daemon.cable.write(daemon.cable.line().encode() + b"\r\n")
    assert daemon.record() == ["game cocawount", "players 2"]


def test_it_stops_answering_a_device_that_complains_of_each_reply(daemon):
    for _ in range(MOST_REPEATS):
        assert daemon.cable.ask("Invalid command").startswith("ERR")
    daemon.cable.write(b"Invalid command\n")
    daemon.cable.wait_until_read()
    assert daemon.cable.ask("WAKE") == "OK"


def test_with_a_line_timeout_a_command_needs_no_ending_and_typing_still_works(tmp_path):
    with Daemon(tmp_path, config="[control]\nline_timeout_ms = 50") as daemon:
        daemon.cable.write(b"SLEEP")
        assert daemon.cable.reply() == "OK"
        for key in b"NEW cocawount 2\r":
            time.sleep(0.15)  # a typist's gap, which is longer than the timeout
            daemon.cable.write(bytes([key]))
        assert daemon.cable.reply() == "OK"
        assert daemon.record() == ["game cocawount", "players 2"]


def test_settings_that_another_program_changed_are_put_back(daemon):
    ours = termios.tcgetattr(daemon.cable.descriptor)
    theirs = [*ours[:4], termios.B1200, termios.B1200, ours[6]]
    termios.tcsetattr(daemon.cable.descriptor, termios.TCSANOW, theirs)
    daemon.do("WAKE")
    assert termios.tcgetattr(daemon.cable.descriptor) == ours


def test_a_second_table_leaves_the_port_to_the_first(daemon):
    second = SerialPort(daemon.cable.name)
    assert not second.open()
    assert "another program" in second.status.text
    daemon.do("WAKE")


def test_the_kernel_watches_a_peer_that_could_vanish():
    with socket.create_server(("127.0.0.1", 0)) as server:
        connection = open_connection(f"socket://127.0.0.1:{server.getsockname()[1]}", 9600)
        ours = connection._serial._socket
        assert ours.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        assert 0 < ours.getsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT) <= 20_000
        connection.close()


def test_the_port_may_be_a_pyserial_url(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"socket://127.0.0.1:{server.getsockname()[1]}"
        with Daemon(tmp_path, "--control", url, greet=False), server.accept()[0] as connection:
            controller = Controller(connection.fileno())
            assert controller.state()["mode"] == "setup"


def test_a_command_sent_the_moment_that_the_address_is_printed_is_answered(tmp_path):
    with Daemon(tmp_path, web="127.0.0.1:0", greet=False) as daemon:
        while "http://" not in daemon.log:
            assert daemon.process.poll() is None
        assert daemon.state()["mode"] == "setup"
