"""The WebSocket to each open page: frames go out, and the lines of commands.py come in.

A page gets its next frame only once it has said `seen`, and then it gets the newest. So a slow one
skips frames, and nothing queues for it anywhere. With `here`, it asks whether the table is there.
With `?wait`, even the first frame waits for `seen`, so that a page can first say who it is.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from firmware_host.common.background import reporting
from firmware_host.remote.host import Change
from firmware_host.table import Table, phones

from .auth import Access
from .commands import Commands, Page
from .frames import Frames
from .own_parts import OwnParts, as_seen_by
from .sources import Json, Sources

MOST_PAGES = 32
LONGEST_MESSAGE = 256  # bytes
HEARTBEAT_SECONDS = 20.0
LET_GO_SECONDS = 2.0  # a page that holds a button says "here" several times as often
FRAME_SECONDS = 0.02


class LivePage(Page):
    def __init__(self, socket: web.WebSocketResponse, trusted: bool) -> None:
        super().__init__(trusted)
        self.socket, self.own = socket, OwnParts()
        self.seen, self.stale = asyncio.Event(), asyncio.Event()
        self.shown: Json = {}
        self.seen.set()
        self.stale.set()


class PageSockets:
    """Serves every page's WebSocket, on the server's loop. With no page open, it is idle."""

    def __init__(self, sources: Sources, access: Access, frames: Frames) -> None:
        self.pages: dict[asyncio.Protocol, LivePage] = {}
        self._host, self._access, self._frames = sources.host, access, frames
        self._commands = Commands(sources, access, self.pages.values())
        self._loop = asyncio.get_running_loop()
        self._newest: dict[bool, Json] = {}  # for the trusted, and for the rest
        self._tumble: asyncio.TimerHandle | None = None
        self._refresh_queued, self._refreshed = False, asyncio.Event()
        sources.rig.watch(self._rig_changed)
        self._unsubscribe: Callable[[], None] = self._host.subscribe(self._table_changed)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=HEARTBEAT_SECONDS, max_msg_size=LONGEST_MESSAGE, compress=False
        )
        await socket.prepare(request)
        if len(self.pages) >= MOST_PAGES:
            await socket.close(code=WSCloseCode.TRY_AGAIN_LATER)
            return socket
        page = LivePage(socket, self._access.accepts(""))
        if "wait" in request.query:
            page.seen.clear()
        self.pages[request.protocol] = page
        self._frames.listen()
        self._newest.clear()
        sending = asyncio.create_task(self._send_frames(page))
        try:
            await self._receive(page)
        finally:
            sending.cancel()
            try:
                await self._commands.let_go(page)
            finally:
                self.pages.pop(request.protocol)
        return socket

    async def close(self, _app: web.Application) -> None:
        self._unsubscribe()
        await asyncio.gather(*map(self._disconnect, self.pages.values()))

    async def _disconnect(self, page: LivePage) -> None:
        if page.shown.get("phone") and not phones.find(self._host.table, page.phone_id):
            with suppress(ConnectionError):
                await page.socket.send_json({"phone": None})  # it has been sent away
        await page.socket.close(code=WSCloseCode.GOING_AWAY, drain=False)

    async def _receive(self, page: LivePage) -> None:
        while True:
            try:
                message = await page.socket.receive(LET_GO_SECONDS if page.held else None)
            except TimeoutError:
                await self._commands.let_go(page)
                continue
            if message.type is not WSMsgType.TEXT:
                return
            await self._handle(page, *message.data.partition(" ")[::2])

    async def _handle(self, page: LivePage, verb: str, what: str) -> None:
        if verb == "seen":
            page.seen.set()
        elif not await self._commands.press(page, verb, what):
            refusal = page.replies.get("refusal")
            await self._commands.request(page, verb, what)
            if verb == "act" and page.replies.get("refusal") == refusal:
                return  # the new position answers it
            page.shown.pop("beat", None)  # so that there is something to answer with
            page.stale.set()
            await asyncio.sleep(FRAME_SECONDS)  # neither guesses nor junk may come in a flood

    async def _send_frames(self, page: LivePage) -> None:
        with reporting("page"), suppress(ConnectionError):
            while True:
                await page.seen.wait()
                await page.stale.wait()
                page.stale.clear()
                table = self._host.table
                frame, shown = self._frame_for(page), page.shown
                if news := {
                    k: part for k, part in frame.items() if k not in shown or shown[k] != part
                }:
                    page.shown |= news
                    page.seen.clear()
                    await page.socket.send_frame(msgspec.json.encode(news), WSMsgType.TEXT)
                    with suppress(TimeoutError):  # the lights can wait, and a move cannot
                        await asyncio.wait_for(self._next_table_after(table), FRAME_SECONDS)
        await page.socket.close(code=WSCloseCode.INTERNAL_ERROR)  # and the page connects again

    async def _next_table_after(self, table: Table) -> None:
        while self._host.table is table:
            self._refreshed.clear()
            await self._refreshed.wait()

    def _frame_for(self, page: LivePage) -> Json:
        if page.trusted not in self._newest:
            self._newest[page.trusted], wait = self._frames.newest(page.trusted)
            if wait:
                if self._tumble:
                    self._tumble.cancel()
                self._tumble = self._loop.call_later(wait, self._refresh)
        shared = self._newest[page.trusted]
        own = page.own.of(self._host.table, page.actor, tumbling=bool(shared["tumbling"]))
        speech = page.speech.texts(partial(as_seen_by, page.actor)) if page.speech else []
        return shared | own | page.replies | {"speech": speech, "beat": True}

    def _refresh(self) -> None:
        self._refresh_queued = False
        self._newest.clear()
        self._refreshed.set()
        for page in self.pages.values():
            page.stale.set()

    # These run on the table's and the devices' threads.

    def _table_changed(self, change: Change) -> None:
        for page in list(self.pages.values()):
            if speech := page.speech:
                speech.note(change.table)
        self._queue_refresh()

    def _rig_changed(self) -> None:
        if self.pages:
            self._frames.listen()
            self._queue_refresh()

    def _queue_refresh(self) -> None:
        if self.pages and not self._refresh_queued:
            self._refresh_queued = True
            with suppress(RuntimeError):  # the loop has just closed
                self._loop.call_soon_threadsafe(self._refresh)
