"""The settings page's routes. All but the page itself and its login are for the owner alone."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future
from functools import cached_property
from typing import Any, BinaryIO, Protocol, TypeVar

import msgspec
from aiohttp import web

from firmware_host.common.background import start_thread

from .auth import Guesses
from .sources import Json

T = TypeVar("T")
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]
Scalar = str | bool | int | float
Edits = dict[str, Scalar | list[Scalar] | None]

MOST_JSON_BYTES = 64_000
SILENCE_SECONDS = 30.0  # after which an upload is given up


class NotDoneError(Exception):
    """A request that changed nothing. `faults` has the cause for each key that is wrong."""

    def __init__(self, message: str, faults: Mapping[str, str] = {}) -> None:
        super().__init__(message)
        self.faults = faults


class Owner(Protocol):
    """The first five return at once. The others may be slow, or raise `NotDoneError`."""

    def has_session(self, token: str) -> bool: ...
    def log_in(self, code: str) -> str | None: ...
    def log_out(self) -> None: ...
    def opens_by_press(self) -> bool: ...
    def state(self) -> Json: ...
    def log_in_by_press(self) -> str | None: ...
    def answer(self, question: int, option: int | None) -> Json: ...
    def look(self, subject: str) -> Json: ...
    def change(self, edits: Edits) -> Json: ...
    def set_clock(self, seconds: float, zone: str | None) -> Json: ...
    def do(self, action: str) -> Json: ...
    def download(self, kind: str) -> tuple[str, BinaryIO]: ...
    def upload(self, kind: str, length: int, chunks: Iterable[bytes]) -> Json: ...


class Login(msgspec.Struct):
    code: str = ""
    press: bool = False


class Answer(msgspec.Struct):
    question: int
    option: int | None = 0


class Clock(msgspec.Struct):
    seconds: float
    zone: str | None = None


class SettingsApi:
    def __init__(self, load_owner: Callable[[], Owner]) -> None:
        self._load_owner, self._guesses = load_owner, Guesses()

    @cached_property
    def _owner(self) -> Owner:
        """At the first request, so that a page for players costs none of this."""
        return self._load_owner()

    def routes(self) -> list[web.RouteDef]:
        owners = [
            ("GET", "state", self._state),
            ("GET", "{subject:values|doctor|network}", self._look),
            ("GET", "{kind:backup|report}", self._download),
            ("POST", "values", self._change),
            ("POST", "answer", self._answer),
            ("POST", "clock", self._clock),
            ("POST", "logout", self._log_out),
            ("POST", "do/{action}", self._do),
            ("POST", "{kind:restore|update}", self._upload),
            ("POST", "files/{kind}", self._upload),
        ]
        return [
            web.get("/owner", _to_the_page),
            web.post("/settings/login", self._log_in),
            *(web.route(verb, f"/settings/{path}", self._guarded(it)) for verb, path, it in owners),
        ]

    def _guarded(self, handler: Handler) -> Handler:
        async def guarded(request: web.Request) -> web.StreamResponse:
            token = request.headers.get("Authorization", "").removeprefix("Bearer ")
            if not self._owner.has_session(token):
                by_press = self._owner.opens_by_press()
                return _json({"error": "give the owner's code first", "byPress": by_press}, 401)
            try:
                return await handler(request)
            except NotDoneError as error:
                return _json({"error": str(error), "faults": error.faults}, 422)

        return guarded

    async def _log_in(self, request: web.Request) -> web.Response:
        login, session = await _body(request, Login), None

        async def is_right() -> bool:
            nonlocal session
            session = self._owner.log_in(login.code)
            return session is not None

        if login.press and self._owner.opens_by_press():
            session = await _on_a_thread(self._owner.log_in_by_press)
        else:
            await self._guesses.judge(is_right)
        if session is None:
            why = "no button was pressed" if login.press else "that code is wrong, used or too old"
            return _json({"error": why}, 403)
        return _json({"session": session})

    async def _log_out(self, _request: web.Request) -> web.Response:
        self._owner.log_out()
        return _json({})

    async def _state(self, _request: web.Request) -> web.Response:
        return _json(self._owner.state())

    async def _look(self, request: web.Request) -> web.Response:
        return _json(await _on_a_thread(self._owner.look, request.match_info["subject"]))

    async def _change(self, request: web.Request) -> web.Response:
        return _json(await _on_a_thread(self._owner.change, await _body(request, Edits)))

    async def _answer(self, request: web.Request) -> web.Response:
        answer = await _body(request, Answer)
        return _json(self._owner.answer(answer.question, answer.option))

    async def _clock(self, request: web.Request) -> web.Response:
        clock = await _body(request, Clock)
        return _json(await _on_a_thread(self._owner.set_clock, clock.seconds, clock.zone))

    async def _do(self, request: web.Request) -> web.Response:
        return _json(await _on_a_thread(self._owner.do, request.match_info["action"]))

    async def _download(self, request: web.Request) -> web.Response:
        name, file = await _on_a_thread(self._owner.download, request.match_info["kind"])
        headers = {"Content-Disposition": f'attachment; filename="{name}"', **_PRIVATE}
        return web.Response(body=file, content_type="application/zip", headers=headers)

    async def _upload(self, request: web.Request) -> web.Response:
        loop, kind = asyncio.get_running_loop(), request.match_info["kind"]
        if request.content_length is None or "Content-Encoding" in request.headers:
            raise NotDoneError("send the file as it is, with its length")

        def chunks() -> Iterator[bytes]:
            while True:
                reading = asyncio.run_coroutine_threadsafe(request.content.read(2**18), loop)
                try:
                    chunk = reading.result(SILENCE_SECONDS)
                except Exception as error:
                    reading.cancel()
                    raise NotDoneError("the file did not arrive whole") from error
                if not chunk:
                    return
                yield chunk

        return _json(await _on_a_thread(self._owner.upload, kind, request.content_length, chunks()))


_PRIVATE = {"Cache-Control": "no-store"}


def _json(value: object, status: int = 200) -> web.Response:
    body = msgspec.json.encode(value)
    return web.Response(body=body, status=status, content_type="application/json", headers=_PRIVATE)


async def _to_the_page(_request: web.Request) -> web.Response:
    """The QR code's address, which has no room for the longer word."""
    raise web.HTTPFound("/settings")


async def _body(request: web.Request, shape: type[T]) -> T:
    try:
        data = await request.clone(client_max_size=MOST_JSON_BYTES).read()
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise web.HTTPBadRequest(text="The body is not the JSON that this route takes.\n") from None


async def _on_a_thread(work: Callable[..., T], *arguments: Any) -> T:
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work(*arguments))
        except Exception as error:
            future.set_exception(error)

    start_thread("web job", run)
    return await asyncio.wrap_future(future)
