import selectors
import threading
from contextlib import ExitStack, closing
from select import select as readable
from types import SimpleNamespace

import pytest

from firmware_host.remote.mqtt import Reporter, reporter
from firmware_host.remote.mqtt.broker_connection import BrokerConnection
from tests.fleet.brokers import Broker, Listener
from tests.fleet.hosts import SittingHost
from tests.support.daemon_process import eventually


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(reporter, "GAP", 0.02)
    monkeypatch.setattr(reporter, "FIRST_WAIT", 0.02)
    monkeypatch.setattr(reporter, "LONGEST_WAIT", 0.1)


@pytest.fixture
def broker(tmp_path):
    with Broker(tmp_path) as running:
        yield running


@pytest.fixture
def listener(broker):
    with Listener(broker) as listening:
        yield listening


@pytest.fixture
def wait_until_idle(monkeypatch):
    """A barrier: waits until the one reporter has handled all that it was given, and is blocked.

    It returns the seconds for which the reporter will sleep. With `answered`, it also waits until
    the broker has acknowledged everything.
    """
    now = SimpleNamespace(connection=None, wake=None, timeout=None)
    poll, select = BrokerConnection.poll, selectors.PollSelector.select

    def noting_poll(connection, seconds, wake=None):
        now.connection, now.wake = connection, wake
        poll(connection, seconds, wake)

    def noting_select(selector, timeout=None):
        if threading.current_thread().name != "mqtt":
            return select(selector, timeout)
        if ready := select(selector, 0):
            return ready
        now.timeout = timeout
        try:
            return select(selector, timeout)
        finally:
            now.timeout = None

    def idle_for(answered):
        if answered and not now.connection.answered:
            return None
        # In this order: the reporter clears its wake-up only after it has left `select`.
        wake = now.wake
        return wake and not readable([wake], [], [], 0)[0] and now.timeout

    monkeypatch.setattr(BrokerConnection, "poll", noting_poll)
    monkeypatch.setattr(selectors.PollSelector, "select", noting_select)
    return lambda answered=False: eventually(lambda: idle_for(answered))


@pytest.fixture
def host():
    return SittingHost()


@pytest.fixture
def report(host):
    """Starts a reporter, for `host` unless it is given another."""
    with ExitStack() as stack:

        def start(config, host=host):
            host.reporter = stack.enter_context(closing(Reporter(config, host)))
            return host.reporter

        yield start
