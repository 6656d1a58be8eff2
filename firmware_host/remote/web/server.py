"""The web server, on a thread of its own."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError

from firmware_host.common.background import report_failure, start_thread
from firmware_host.common.sockets import listening_socket

from .auth import Access, add_headers
from .frames import Frames
from .history_api import HistoryApi
from .pages import Pages
from .people_api import PeopleApi
from .routes import Need, Route, application
from .settings_api import SettingsApi
from .sources import Owner, Sources
from .visits_api import VisitsApi
from .websocket import PageSockets

MOST_CONNECTIONS = 128
CLOSING_SECONDS = 3.0

log = logging.getLogger(__name__)


class Server:
    """Listens once it is made. Raises `OSError` if it cannot, `ValueError` for a bad token file."""

    def __init__(
        self,
        address: tuple[str, int],
        sources: Sources,
        for_guests: bool = False,
        load_owner: Callable[[], Owner] | None = None,
    ) -> None:
        self._sources, config = sources, sources.config.web
        # The owner's code loads at its first request, so a page for players costs none of it.
        self._owner = cache(load_owner) if load_owner else None
        self._listener = listening_socket(*address)
        bound, port = self._listener.getsockname()[:2]
        self.bound: tuple[str, int] = bound, port
        try:
            access = self._access = Access(config, address[0], bound, for_guests)
        except ValueError:
            self._listener.close()
            raise
        name = f"[{access.name}]" if ":" in access.name else access.name
        # A browser keeps a fragment to itself, so the token stays out of every proxy's log.
        # One from a file lasts, so it stays out of our own log too.
        fragment = f"#token={access.token}" if access.token and not config.token_file else ""
        self.url = f"http://{name}:{port}/{fragment}"
        self._closing: Future[None] = Future()
        self._closing.set_running_or_notify_cancel()  # so that it outlasts a run that fails
        log.addFilter(_report_failed_request)
        self._thread = start_thread("web", lambda: asyncio.run(self._serve()))

    def close(self) -> None:
        if not self._closing.done():
            self._closing.set_result(None)
        self._thread.join(CLOSING_SECONDS)
        self._listener.close()

    async def _serve(self) -> None:
        loop, sources = asyncio.get_running_loop(), self._sources
        loop.set_exception_handler(_report_failed_task)
        frames = Frames(sources)
        sockets = PageSockets(sources, self._access, frames)
        routes = [
            *Pages(sources, self._access, frames).routes(),
            *HistoryApi(sources).routes(),
            *PeopleApi(sources, self._access).routes(),
            *VisitsApi(sources).routes(),
            *(SettingsApi(self._owner).routes() if self._owner else []),
            Route(Need.NOTHING, "GET", "/page/live", sockets.serve),
        ]
        app = application(routes, self._access, sources.host, self._owner)
        app.on_response_prepare.append(add_headers)
        app.on_shutdown.append(sockets.close)
        runner = web.AppRunner(app, access_log=None, logger=log, shutdown_timeout=0.2)
        await runner.setup()

        def accept() -> asyncio.Protocol:
            """Accept a connection, dropping the oldest if need be, so idle ones lock nobody out."""
            assert runner.server is not None
            others = [one for one in runner.server.connections if one not in sockets.pages]
            for connection in others[:-MOST_CONNECTIONS]:
                if connection.transport:
                    connection.transport.abort()
            return runner.server()

        listening = await loop.create_server(accept, sock=self._listener.dup())
        await asyncio.wrap_future(self._closing)
        listening.close()
        await runner.cleanup()


def _report_failed_request(entry: logging.LogRecord) -> bool:
    """Report a handler's failure, which aiohttp only logs. Ignore a client's bad request."""
    error = entry.exc_info[1] if entry.exc_info else None
    if error and not isinstance(error, HttpProcessingError | ConnectionError):
        report_failure("web", error)
    return error is None


def _report_failed_task(_loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    error = context.get("exception") or RuntimeError(context["message"])
    if not isinstance(error, ConnectionError):
        report_failure("web", error)
