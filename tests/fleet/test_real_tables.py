"""The whole daemon, in a process of its own."""

from tests.fleet.brokers import Broker
from tests.support.daemon_process import Daemon, eventually


def test_a_table_reports_obeys_and_is_missed_once_killed(broker, listener, tmp_path):
    config = broker.toml(name="hall-1", commands=True)
    with Daemon(tmp_path, config=config) as table:
        table.do("NEW coresachi 4")
        eventually(lambda: listener.newest("counts")["games_started"] == 1)
        assert listener.newest("status")["game"] == "coresachi"
        assert listener.newest("health")["problems"] == []
        listener.publish("tableside/hall-1/command", "SLEEP")
        eventually(lambda: table.state()["asleep"])
        table.kill()
        listener.until("offline")
    with Daemon(tmp_path, config=config) as table:
        listener.until("online")
        assert table.stop() == 0
        listener.until("offline")


def test_play_and_shutdown_go_on_with_a_frozen_broker(broker, listener, tmp_path):
    with Daemon(tmp_path, config=broker.toml(name="hall-1")) as table:
        listener.until("online")
        with broker.frozen():
            table.do("NEW coresachi 2", "PRESS ROLL")
            assert table.record()[-1].startswith("roll")
            assert table.stop() == 0


def test_play_and_shutdown_go_on_with_no_broker(tmp_path):
    with Daemon(tmp_path, config=Broker(tmp_path).toml()) as table:
        eventually(lambda: "cannot reach the broker" in table.state()["health"]["mqtt"])
        table.do("NEW coresachi 2", "PRESS ROLL")
        assert table.stop() == 0
