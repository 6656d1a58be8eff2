"""Each route declares the access that it needs, and one guard enforces it."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from firmware_host.remote.host import Host
from firmware_host.table.scenes import in_service

from .auth import Access, bearer_token
from .sources import Owner


class Need(Enum):
    NOTHING = auto()  # whoever can reach the table may watch it. The gate judges any command
    NO_KIOSK = auto()  # a kiosk has no such route
    STAFF = auto()  # at a kiosk, the service menu has to be open
    OWNER = auto()  # a session of the settings page


class Route(NamedTuple):
    need: Need
    method: str
    path: str
    handler: Handler


def application(
    routes: Iterable[Route], access: Access, host: Host, owner: Callable[[], Owner] | None
) -> web.Application:
    """Build the app, in which a request reaches its handler only with the access that it needs."""

    async def guard(need: Need, handler: Handler, request: web.Request) -> web.StreamResponse:
        access.check_site(request)
        table = host.table
        if need is Need.NO_KIOSK and table.config.kiosk:
            raise web.HTTPNotFound
        if need is Need.STAFF and table.config.kiosk and not in_service(table.scene):
            why = "A kiosk shows this only while its service menu is open.\n"
            raise web.HTTPForbidden(text=why)
        if need is Need.OWNER and not (owner and owner().has_session(bearer_token(request))):
            by_press = bool(owner and owner().opens_by_press())
            return as_json({"error": "give the owner's code first", "byPress": by_press}, 401)
        return await handler(request)

    # The guard is no middleware: aiohttp caches those for good, and with them each closed server.
    app = web.Application(client_max_size=1024)
    for need, method, path, handler in routes:
        app.add_routes([web.route(method, path, partial(guard, need, handler))])
    return app


def as_json(value: object, status: int = 200) -> web.Response:
    body, headers = msgspec.json.encode(value), {"Cache-Control": "no-store"}
    return web.Response(body=body, status=status, content_type="application/json", headers=headers)
