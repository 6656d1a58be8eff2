import re
import socket
from contextlib import ExitStack, suppress

import pytest

from firmware_host.remote.tcp import MAX_CLIENTS
from tests.support.daemon_process import Controller, Daemon, eventually


@pytest.fixture
def daemon(tmp_path):
    with Daemon(tmp_path, config='[control]\ntcp = "127.0.0.1:0"') as daemon:
        yield daemon


@pytest.fixture
def connect(daemon):
    port = int(re.search(r"127.0.0.1:(\d+)", daemon.log)[1])
    with ExitStack() as stack:

        def connect():
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            controller = Controller(connection.fileno())
            controller.socket = connection
            return controller

        yield connect


def test_each_client_has_its_own_conversation(daemon, connect):
    watcher, player = connect(), connect()
    watcher.do("WATCH")
    player.do("NEW coresachi 2", "PRESS ROLL")
    assert watcher.record() == watcher.events == daemon.record()
    assert player.events == []


def test_a_client_that_only_sends_and_hangs_up_gets_its_replies(connect):
    client = connect()
    client.write(b"NEW cocawount 2\nRECORD\n")
    client.socket.shutdown(socket.SHUT_WR)
    assert [client.line() for _ in range(3)] == ["OK", 'OK ["game cocawount", "players 2"]', None]


def test_a_client_that_never_reads_stalls_nobody(daemon, connect):
    deaf = connect()
    deaf.do("WATCH")
    deaf.socket.settimeout(1)
    with suppress(TimeoutError):
        while True:
            deaf.socket.sendall(b"?\n" * 10_000)
    daemon.do("NEW coresachi 2", "PRESS ROLL")
    assert connect().state()["position"]["phase"] == "move"
    assert daemon.stop() == 0


def test_a_telnet_client_gets_one_reply(connect):
    client = connect()
    client.write(b"\xff\xfb\x1f\xff\xfb\x20\xff\xfd\x01STATE\r\n")
    client.socket.shutdown(socket.SHUT_WR)
    assert (client.line()[:4], client.line()) == ("OK {", None)


def test_with_a_line_timeout_hanging_up_ends_a_command(tmp_path):
    config = '[control]\ntcp = "127.0.0.1:0"\nline_timeout_ms = 5000'
    with Daemon(tmp_path, config=config) as daemon:
        port = int(re.search(r"127.0.0.1:(\d+)", daemon.log)[1])
        with socket.create_connection(("127.0.0.1", port)) as controller:
            controller.sendall(b"SLEEP")
        eventually(lambda: daemon.state()["asleep"])


def test_a_web_page_cannot_post_commands(daemon, connect):
    browser = connect()
    browser.write(b"POST / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\nNEW cocawount 2\r\n")
    assert browser.line() is None
    assert daemon.record() == []


def test_one_client_too_many_is_told_so_until_another_leaves(connect):
    clients = [connect() for _ in range(MAX_CLIENTS)]
    assert connect().line() == f"ERR {MAX_CLIENTS} clients are connected already"
    clients[0].socket.close()

    def is_served():
        with suppress(ConnectionError):
            return connect().ask("WAKE") == "OK"

    eventually(is_served)


def test_a_busy_address_is_reported_and_tried_again(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        config = f'[control]\ntcp = "{squatter.getsockname()[1]}"'
        with Daemon(tmp_path, config=config) as daemon:
            assert "already in use" in daemon.state()["health"]["tcp"]
            squatter.close()
            eventually(lambda: daemon.state()["health"]["tcp"] == "ok")
