"""Slow, silent, vanished and too many clients: play goes on, and no button stays down."""

import base64
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from aiohttp import WSCloseCode

from firmware_host.common import background
from firmware_host.journal import History
from firmware_host.remote.web import server, websocket
from firmware_host.remote.web.frames import Frames
from tests.support.daemon_process import PATIENCE, eventually

from .serving import RACE
from .sockets import ClosedError, Socket, dial, get


def on(space):
    return lambda frame: "board" in frame and frame["board"]["spaces"][0] == space


def test_a_slow_page_holds_nobody_up_and_skips_to_the_newest_frame(serve, connect):
    table = serve(RACE)
    slow, quick = connect(table.url), connect(table.url)
    slow.read()
    for _ in range(40):
        table.press("roll forward", 2)
    quick.until(on(80))
    assert on(0)(slow.frame)

    slow.send("seen")
    assert slow.read()["board"]["spaces"] == [80, 10]
    slow.send("seen")
    slow.until(lambda frame: base64.b64decode(frame["panel"]) == table.rig.picture().tobytes())


@pytest.mark.parametrize(
    "vanish",
    [Socket.close, Socket.reset, lambda _: None, lambda socket: socket.send("x" * 1000)],
    ids=["hangs up", "is reset", "falls silent", "sends too much"],
)
def test_a_page_that_vanishes_lets_go(vanish, serve, connect, monkeypatch):
    monkeypatch.setattr(websocket, "LET_GO_SECONDS", 0.2)
    table = serve(RACE)
    socket = connect(table.url)
    socket.send("down stop")
    eventually(lambda: table.edges)
    vanish(socket)
    eventually(lambda: table.edges == ["down stop", "up stop"])

    eventually(lambda: not table.table.gestures.down)
    table.faces += [3]
    connect(table.url).send("down roll", "up roll")
    table.reaches("roll 3")


def test_a_button_is_down_until_the_last_page_lets_go(serve, connect, monkeypatch):
    monkeypatch.setattr(websocket, "LET_GO_SECONDS", PATIENCE)
    table = serve(RACE)
    one, other = connect(table.url), connect(table.url)
    one.send("down stop", "down stop")
    eventually(lambda: table.edges)
    other.send("up stop", "down stop", "up stop")
    eventually(lambda: len(table.edges) == 3)
    assert "up stop" not in table.edges
    one.send("up stop")
    eventually(lambda: table.edges[3:] == ["up stop"])


def test_junk_changes_nothing_and_the_staff_button_is_out_of_reach(serve, connect):
    table = serve(config="[kiosk]\nenabled = true\n[buttons]\nstaff = 26")
    socket = connect(table.url)
    socket.send("", "down", "down staff", "down ROLL", "speak xx", "speak", "{}", "\0", "token")
    socket.send("down next", "up next")
    eventually(lambda: "up next" in table.edges)
    assert (table.edges, table.table.language) == (["down next", "up next"], "en")


def test_one_page_too_many_is_told_to_try_later(serve, connect):
    table = serve(RACE)
    pages = [connect(table.url) for _ in range(websocket.MOST_PAGES)]
    for page in pages:
        page.until(on(0))
    with pytest.raises(ClosedError, match=str(WSCloseCode.TRY_AGAIN_LATER.value)):
        connect(table.url).read()
    table.press("roll forward", 6)
    for page in pages:
        page.until(on(6))


def test_idle_connections_make_room_and_never_displace_a_page(serve, connect, stack, monkeypatch):
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 4)
    table = serve(RACE)
    page = connect(table.url)
    page.until(on(0))
    oldest = stack.enter_context(dial(table.url))
    for _ in range(8):
        assert get(table.url).status == 200
        stack.enter_context(dial(table.url))
    assert oldest.recv(1) == b""
    table.press("roll forward", 6)
    page.until(on(6))


def test_a_slow_store_holds_up_neither_play_nor_the_frames(serve, connect, monkeypatch):
    table = serve(RACE)
    asked, finish, statistics = threading.Event(), threading.Event(), History.statistics

    def slowly(history):
        asked.set()
        finish.wait(PATIENCE)
        return statistics(history)

    monkeypatch.setattr(History, "statistics", slowly)
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(get, table.url, "/page/statistics")
        assert asked.wait(PATIENCE)
        table.press("roll forward", 6)
        connect(table.url).until(on(6))
        assert not answer.done()
        finish.set()
        assert answer.result().status == 200


def test_a_frame_that_fails_shows_in_health_and_the_page_can_come_back(serve, connect, monkeypatch):
    table = serve(RACE)
    with background.supervised(lambda: None, lambda: None) as supervisor:
        with monkeypatch.context() as patch:
            patch.setattr(Frames, "newest", lambda *_: 1 / 0)
            with pytest.raises(ClosedError):
                connect(table.url).read()
        assert supervisor.health() == "page failed: ZeroDivisionError"
    assert connect(table.url).read()["plays"]


def test_a_request_that_fails_shows_in_health(serve, monkeypatch):
    table = serve(RACE)
    monkeypatch.setattr("firmware_host.records.Record.text", lambda _: 1 / 0)
    with background.supervised(lambda: None, lambda: None) as supervisor:
        assert get(table.url, "/games/current.txt").status == 500
        assert supervisor.health() == "web failed: ZeroDivisionError"
