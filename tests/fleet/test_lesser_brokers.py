"""Brokers that offer less than Mosquitto's defaults."""

import select
import signal
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

import pytest

from firmware_host.remote.mqtt import BrokerError, fleet_survey, forget, reporter, survey
from tests.fleet.brokers import LOOPBACK, Broker, Listener
from tests.support.daemon_process import eventually

CONNECT, CONNACK = 0x10, 0x20


def with_access_list(home, topics):
    (home / "acl").write_text("".join(f"topic {topic}\n" for topic in topics))
    return Broker(home, f"acl_file {home}/acl")


def assert_it_works(broker, host, reporting):
    """The table is listed as well, and obeys a command."""
    eventually(lambda: [(it.online, it.problems) for it in survey(broker.config())] == [(True, ())])
    with Listener(broker) as listener:
        listener.publish("tableside/hall-1/command", "SLEEP", qos=0)
        eventually(lambda: host.submitted)
    assert reporting.health == "ok"


@contextmanager
def behind_a_filter(broker, change):
    """A port that leads to Mosquitto. `change` gets all data, and gives None to hang up."""

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError), socket.create_connection((LOOPBACK, broker.port)) as far:
                ends = {self.request: far, far: self.request}
                while True:
                    end = select.select(list(ends), [], [])[0][0]
                    if not (data := end.recv(65536)) or not (data := change(data, end)):
                        return
                    ends[end].sendall(data)

    with socketserver.ThreadingTCPServer((LOOPBACK, 0), Relay) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        (["max_qos 0"], "QoS 0 only"),
        (["retain_available false"], "no retained messages"),
        (["retain_available false", "max_qos 0"], "no retained messages"),
        (["max_packet_size 300"], "packets of 300 bytes"),
        (["message_size_limit 300"], "Only the announcement"),
        (["max_inflight_messages 1"], ""),
    ],
    ids=str,
)
def test_a_table_does_with_less_and_says_so(
    tmp_path, host, report, caplog, monkeypatch, settings, said
):
    for module in (reporter, fleet_survey):
        monkeypatch.setattr(module, "REPEAT_SECONDS", 0.1)
    with Broker(tmp_path, *settings) as broker:
        assert_it_works(broker, host, report(broker.config(commands=True)))
    assert said in caplog.text


def test_a_report_that_is_too_large_is_cut_to_its_problems(tmp_path, host, report):
    host.parts |= {"panel": "x" * 200}
    with Broker(tmp_path, "max_packet_size 200") as broker:
        report(broker.config())
        [table] = eventually(lambda: [it for it in survey(broker.config()) if it.online])
    assert table.problems == ("panel: " + "x" * 33,)


def test_a_shorter_keep_alive_is_kept_to(tmp_path, report, monkeypatch):
    kept, poll = set(), reporter.BrokerConnection.poll

    def watched(connection, *arguments):
        kept.add(connection._client.keepalive)
        poll(connection, *arguments)

    monkeypatch.setattr(reporter.BrokerConnection, "poll", watched)
    with Broker(tmp_path, "max_keepalive 10") as broker, Listener(broker) as listener:
        report(broker.config())
        listener.until("online")
    assert kept == {60, 10}


def test_a_denied_announcement_costs_nothing_else(tmp_path, host, report, caplog):
    with with_access_list(tmp_path, ["tableside/#"]) as broker:
        assert_it_works(broker, host, report(broker.config(commands=True)))
        assert caplog.text.count("refused a message on homeassistant/") == 1
        forget(broker.config(), "hall-1")
        assert survey(broker.config()) == []


def test_a_denied_report_is_a_fault_until_the_list_is_mended(tmp_path, host, report, monkeypatch):
    monkeypatch.setattr(reporter, "RETRY_SECONDS", 0.05)
    allowed = [f"tableside/+/{leaf}" for leaf in ("availability", "status", "health")]
    with with_access_list(tmp_path, allowed) as broker, Listener(broker) as listener:
        reporting = report(broker.config())
        listener.until("online")
        eventually(lambda: "tableside/hall-1/counts" in str(listener.newest("health")["problems"]))
        (tmp_path / "acl").write_text("topic #\n")
        broker.process.send_signal(signal.SIGHUP)
        eventually(lambda: host.faring() and reporting.health == "ok")
        assert listener.newest("counts")["games_started"] == 0


def test_a_broker_that_hangs_up_on_the_announcement_is_not_sent_it(broker, host, report, caplog):
    with behind_a_filter(broker, lambda data, _: b"homeassistant/" not in data and data) as port:
        assert_it_works(broker, host, report(broker.config(port=port, commands=True)))
    assert "hangs up on homeassistant/" in caplog.text


@pytest.mark.parametrize("answer", [b"\x20\x02\x00\x01", b""], ids=["refuses", "hangs up"])
def test_a_broker_without_mqtt_5_gets_3_1_1(broker, host, report, caplog, answer):
    def old(data, sender):
        if data[0] == CONNECT and b"MQTT\x05" in data:
            return sender.sendall(answer)
        return data

    with behind_a_filter(broker, old) as port:
        assert_it_works(broker, host, report(broker.config(port=port, commands=True)))
        assert [table.online for table in survey(broker.config(port=port))] == [True]
    assert "no MQTT 5" in caplog.text


def test_without_wildcards_one_named_table_can_be_looked_up(broker, listener, report):
    def without_wildcards(data, _):
        return b"\x20\x05\x00\x00\x02\x28\x00" if data[0] == CONNACK else data

    with behind_a_filter(broker, without_wildcards) as port:
        report(broker.config(port=port))
        listener.until("online")
        said = []
        assert [table.name for table in survey(broker.config(port=port), said.append)] == ["hall-1"]
        assert "no wildcards" in said[0]
        with pytest.raises(BrokerError, match="no wildcards"):
            survey(broker.config(None, port=port))
