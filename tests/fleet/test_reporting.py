import time
from itertools import islice

from firmware_host.config.schema import MqttConfig
from firmware_host.remote.mqtt import reporter, survey
from firmware_host.remote.mqtt.broker_connection import KEEPALIVE
from firmware_host.remote.mqtt.topics import Topics
from firmware_host.table import Button, TableConfig
from firmware_host.table.commands.device import Sleep
from tests.fleet.brokers import Listener
from tests.fleet.hosts import SittingHost
from tests.support.daemon_process import eventually


def test_whoever_comes_later_finds_the_status_health_and_counts(broker, listener, host, report):
    host.new("coresachi", 3).faring(counts=(("games_started", 4), ("presses_roll", 9)))
    reporting = report(broker.config())
    listener.until("online")
    with Listener(broker) as latecomer:
        status, counts = latecomer.newest("status"), latecomer.newest("counts")
        assert (status["mode"], status["game"], status["players"]) == ("play", "coresachi", 3)
        assert (counts["games_started"], counts["presses_roll"], counts["restarts"]) == (4, 9, 0)
        assert latecomer.newest("health")["problems"] == []
    assert reporting.health == "ok"


def test_each_kind_of_trouble_is_put_in_words(broker, listener, host, report):
    report(broker.config())
    listener.until("online")
    host.parts["panel"] = "no answer"
    host.faring(saving=False, silent=(Button.UNDO,)).edge("stop", True, then=11)
    eventually(lambda: listener.newest("health")["stuck"])
    assert listener.newest("health")["problems"] == [
        "not saving",
        "panel: no answer",
        "STOP is stuck",
        "UNDO has not fired in many games",
    ]


def test_not_saving_comes_with_its_reason(broker, listener, host, report):
    host.parts["storage"] = "the disk is full"
    report(broker.config(), host.faring(saving=False))
    assert listener.newest("health")["problems"] == ["not saving: the disk is full"]


def test_only_what_changed_is_published(broker, listener, host, report):
    report(broker.config(), host.new("cocawount", 2))
    listener.until("online")
    before = len(listener.heard)
    host.roll(4).press("forward stop").send(Sleep())
    eventually(lambda: listener.newest("status")["asleep"])
    assert [topic for topic, _ in listener.heard[before:]] == ["tableside/hall-1/status"]


def test_a_storm_of_changes_is_thinned_out_and_ends_on_the_last(
    broker, listener, host, report, wait_until_idle, monkeypatch
):
    monkeypatch.setattr(reporter, "GAP", 0.25)
    began = time.monotonic()
    report(broker.config())
    listener.until("online")
    for presses in range(1, 301):
        host.faring(counts=(("presses_roll", presses),))
        wait_until_idle(answered=True)
    eventually(lambda: listener.newest("counts").get("presses_roll") == 300)
    assert len(listener.payloads("counts")) <= 1 + (time.monotonic() - began) / 0.25


def test_an_idle_table_does_not_poll(broker, listener, report, wait_until_idle):
    report(broker.config())
    listener.until("online")
    eventually(lambda: wait_until_idle(answered=True) == KEEPALIVE / 4)


def test_names_never_leave_the_table(broker, listener, report):
    host = SittingHost(TableConfig(names=("Zebedee", "Quintina"))).new("cocawount", 2).roll(4)
    assert "Zebedee" in " ".join(host.lines)
    report(broker.config(), host)
    listener.until("online")
    assert not any(b"Zebedee" in payload for _, payload in listener.heard)


def test_a_closed_reporter_is_offline_and_lets_go_of_the_table(broker, listener, host, report):
    reporting = report(broker.config())
    listener.until("online")
    reporting.close()
    listener.until("offline")
    assert host.listeners == []


def test_two_fleets_share_a_broker_and_a_name(broker, report):
    east, west = broker.config(prefix="museum/east"), broker.config(prefix="museum/west")
    report(east, SittingHost().new("cocawount", 2))
    report(west, SittingHost().new("coresachi", 2))
    for config, game in (east, "cocawount"), (west, "coresachi"):
        (table,) = eventually(lambda c=config: [table for table in survey(c) if table.online])
        assert table.status.game == game


def test_the_name_defaults_to_the_machines(monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "pi/#2")
    assert Topics.of_this_table(MqttConfig())["status"] == "tableside/pi--2/status"


def test_the_waits_double_up_to_a_limit_and_are_scattered(monkeypatch):
    monkeypatch.setattr(reporter, "FIRST_WAIT", 1)
    monkeypatch.setattr(reporter, "LONGEST_WAIT", 60)
    waits = list(islice(reporter.back_off(), 9))
    for wait, most in zip(waits, [1, 2, 4, 8, 16, 32, 60, 60, 60], strict=True):
        assert most / 2 <= wait <= most
    assert len(set(waits)) == len(waits)
