from concurrent.futures import Future

import pytest

from firmware_host.remote.mqtt.reporter import MOST_WAITING
from firmware_host.table.commands.device import Sleep, Wake
from firmware_host.table.commands.game import Reset
from tests.support.daemon_process import eventually

COMMAND = "tableside/hall-1/command"


@pytest.fixture
def obeying(broker, listener, host, report):
    report(broker.config(commands=True), host.new("cocawount", 2))
    listener.until("online")
    return host


def obeyed_until_wake(listener, host):
    """Messages keep their order, so once WAKE is obeyed, all before it have been heard."""
    listener.publish(COMMAND, "WAKE")
    eventually(lambda: Wake() in host.submitted)
    return host.submitted[:-1]


def test_a_table_is_put_to_sleep_woken_and_reset(listener, obeying):
    listener.publish(COMMAND, "sleep\r\n")
    eventually(lambda: listener.newest("status")["asleep"])
    listener.publish("tableside/command", "Wake")
    eventually(lambda: not listener.newest("status")["asleep"])
    listener.publish(COMMAND, "RESET")
    eventually(lambda: listener.newest("status")["game"] is None)
    assert obeying.submitted == [Sleep(), Wake(), Reset()]


def test_commands_are_off_unless_asked_for(broker, listener, host, report):
    report(broker.config())
    listener.until("online")
    listener.publish(COMMAND, "SLEEP")
    listener.publish("tableside/command", "SLEEP")
    for players in 2, 3:  # each takes the reporter to the broker and back
        host.new("cocawount", players)
        eventually(lambda players=players: listener.newest("status")["players"] == players)
    assert host.submitted == []


def test_a_command_retained_before_the_table_came_is_ignored(broker, listener, host, report):
    listener.publish(COMMAND, "RESET", retain=True)
    listener.publish("tableside/command", "SLEEP", retain=True)
    report(broker.config(commands=True))
    listener.until("online")
    assert obeyed_until_wake(listener, host) == []


def test_a_command_retained_while_the_table_listens_is_ignored(listener, obeying, caplog):
    listener.publish(COMMAND, "RESET", retain=True)
    listener.publish(COMMAND, "RESET", retain=True)
    assert obeyed_until_wake(listener, obeying) == []
    assert caplog.text.count("without the retain flag") == 1


def test_nothing_else_is_obeyed(listener, obeying):
    for junk in "PRESS ROLL", "NEW cocawount 2", "RESET now", "", b"\xff\0", "RESET" * 200_000:
        listener.publish(COMMAND, junk)
    listener.publish("tableside/hall-2/command", "RESET")
    assert obeyed_until_wake(listener, obeying) == []


def test_a_flood_does_not_fill_the_tables_queue(listener, obeying, caplog):
    waiting = []
    obeying.submit = lambda event: (waiting.append(event), Future())[1]
    for _ in range(MOST_WAITING + 5):
        listener.publish(COMMAND, "WAKE")
    eventually(lambda: "faster than the table can obey" in caplog.text)
    assert len(waiting) == MOST_WAITING
