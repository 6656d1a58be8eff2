import socket
import threading

import pytest

from firmware_host.config.schema import MqttConfig
from firmware_host.remote.mqtt import broker_connection, reporter, survey
from tests.fleet.brokers import LOOPBACK, Broker, Listener
from tests.fleet.hosts import SittingHost
from tests.support.daemon_process import PATIENCE, eventually


@pytest.fixture
def server():
    """A port that takes connections, and says only what a test makes it say."""
    with socket.create_server((LOOPBACK, 0)) as listening:
        listening.settimeout(PATIENCE)
        yield listening


def at(server):
    return MqttConfig(host=LOOPBACK, port=server.getsockname()[1], name="hall-1")


def test_a_broker_that_starts_after_the_table_is_found(tmp_path, report, caplog, monkeypatch):
    attempts = []

    def back_off():
        while True:
            attempts.append("failed")
            yield 0.02

    monkeypatch.setattr(reporter, "back_off", back_off)
    late = Broker(tmp_path)
    reporting = report(late.config())
    eventually(lambda: "Connection refused" in reporting.health)
    eventually(lambda: len(attempts) >= 4)
    assert caplog.text.count("Connection refused") == 1
    with late, Listener(late) as listener:
        listener.until("online")
        assert reporting.health == "ok"


def test_after_a_restart_the_broker_gets_the_present_and_none_of_the_past(broker, host, report):
    reporting = report(broker.config())
    eventually(lambda: survey(broker.config()))
    broker.stop()
    eventually(lambda: reporting.health != "ok")
    for games in range(1, 101):
        host.faring(counts=(("games_started", games),))
    broker.start()
    with Listener(broker) as listener:
        listener.until("online")
        assert listener.newest("counts")["games_started"] == 100
        assert len(listener.payloads("counts")) == 1
        eventually(lambda: len(listener.heard) == 5)  # Home Assistant is told again, too


def test_nothing_queues_up_for_a_frozen_broker(
    broker, listener, host, report, wait_until_idle, monkeypatch
):
    monkeypatch.setattr(reporter, "GAP", 0)  # so only the missing answer holds a report back
    report(broker.config())
    listener.until("online")
    wait_until_idle(answered=True)
    with broker.frozen():
        for games in range(1, 51):
            host.faring(counts=(("games_started", games),))
            wait_until_idle()
    eventually(lambda: listener.newest("counts")["games_started"] == 50)
    assert len(listener.payloads("counts")) <= 3  # the first, the one in flight and the last


def test_a_broker_that_freezes_for_good_is_given_up(broker, listener, report, monkeypatch, caplog):
    monkeypatch.setattr(broker_connection, "KEEPALIVE", 1)
    report(broker.config())
    listener.until("online")
    with broker.frozen():
        eventually(lambda: "lost the broker" in caplog.text)


def test_a_broker_that_never_answers_is_reported(server, report, monkeypatch):
    monkeypatch.setattr(broker_connection, "ANSWER_SECONDS", 0.1)
    reporting = report(at(server))
    eventually(lambda: reporting.health.endswith("does not answer"))


def test_a_name_lookup_that_hangs_holds_up_nothing(server, host, report, monkeypatch):
    asked, answered = threading.Event(), threading.Event()

    def look_up(*_):
        asked.set()
        answered.wait()
        raise socket.gaierror(-2, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    reporting = report(at(server))
    assert asked.wait(PATIENCE)
    host.new("cocawount", 2).roll(4)
    reporting.close()
    assert host.lines[-1] == "roll 4"
    answered.set()


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "check mqtt.port and mqtt.tls"),
        (b"\x20\x02\x00\x01", "it must speak MQTT 5 or 3.1.1"),
        (b"\x20\x03\x00\x7f\x00", "mqtt.port"),
    ],
    ids=["a web server", "an old broker", "an unknown reason"],
)
def test_something_else_on_the_port_is_named(server, report, answer, fault):
    reporting = report(at(server))
    while reporting.health == "ok":  # it tries each version of MQTT
        with server.accept()[0] as line:
            line.recv(4096)
            line.sendall(answer)
    assert fault in reporting.health


def test_two_tables_with_one_name_say_so_until_one_goes(
    broker, listener, host, report, monkeypatch
):
    first, twin = report(broker.config()), report(broker.config(), SittingHost())
    eventually(lambda: any(b"mqtt.name" in payload for payload in listener.payloads("health")))
    eventually(lambda: "mqtt.name" in first.health)
    twin.close()
    monkeypatch.setattr(reporter, "STEADY", 0)
    eventually(lambda: host.faring() and first.health == "ok")
    eventually(lambda: listener.newest("health")["problems"] == [])
