"""The page's access rules: which hosts and origins may look, and which token may play."""

import asyncio
import hmac
import re
import secrets
import socket
from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from firmware_host.common.files import digest
from firmware_host.common.text import clean_text, decode
from firmware_host.config import WebConfig, shown_file
from firmware_host.table import Table, phones

SHORTEST_TOKEN, LONGEST_TOKEN = 12, 200
LARGEST_TOKEN_FILE = 4096
WRONG_CODE_SECONDS = 2.0

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
        " require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Server": "Tableside",
}
_HOST = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[\w.-]+?)\.?)(?P<port>:[0-9]{1,5})?")


class Access:
    """`asked` is the host that the operator gave, and `bound` the address that it turned out as.

    A server `for_guests` trusts nobody for being on loopback.
    """

    def __init__(self, config: WebConfig, asked: str, bound: str, for_guests: bool = False) -> None:
        address = ip_address(bound)
        self._on_network = for_guests or not address.is_loopback
        names = ["localhost", asked, *config.hosts]
        self.name = asked
        if self._on_network:
            machine = socket.gethostname()
            on_the_network = machine.partition(".")[0] + ".local"
            names += [machine, on_the_network]
            self.name = on_the_network if address.is_unspecified else asked
        self._names = {name.lower().removesuffix(".") for name in names}
        self._proxy_names = {name.lower().removesuffix(".") for name in config.hosts}
        self._frame_origins = config.frame_origins
        self.token = secrets.token_urlsafe(16) if self._on_network else None
        if config.token_file is not None:
            self.token = read_token(config.token_file)

    def page_policy(self) -> dict[str, str]:
        """The header for the table's page, which alone may be framed."""
        ancestors = " ".join(self._frame_origins) or "'none'"
        policy = HEADERS["Content-Security-Policy"]
        return {
            "Content-Security-Policy": policy.replace("ancestors 'none'", f"ancestors {ancestors}")
        }

    def may_play(self, token: str) -> bool:
        """Whether whoever gave this token may press the buttons."""
        return self.token is None or hmac.compare_digest(token.encode(), self.token.encode())

    def trusts(self, request: web.Request) -> bool:
        """Whether a request has the token as `Authorization: Bearer`, or needs none."""
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        return token.isascii() and self.may_play(token)

    def runs_the_table(self, request: web.Request, table: Table) -> bool:
        """For a route that changes anything. A page that has taken a seat may not, token or no."""
        phone = phones.find(table, phone_id(request.headers.get("Tableside-Key", "")))
        return self.trusts(request) and not (phone and phone.seat)

    def is_our_host(self, host: str) -> bool:
        """Any site can point its own name at this machine, so a name has to be one of ours."""
        match = _HOST.fullmatch(host.lower())
        if match is None:
            return False
        name = match["ipv6"] or match["name"]
        try:
            return name in self._names or ip_address(name).is_loopback or self._on_network
        except ValueError:
            return False

    def _is_our_origin(self, origin: str, host: str) -> bool:
        """A proxy may leave the port out of `Host`, or put the table's own address there."""
        scheme, _, site = origin.partition("://")
        theirs, ours = _HOST.fullmatch(site), _HOST.fullmatch(host)
        if scheme not in ("http", "https") or not (theirs and ours):
            return False
        port = theirs["port"] or (":443" if scheme == "https" else ":80")
        other_port = ours["port"] not in (None, port) and ours["name"] == theirs["name"]
        return site == host or (theirs["name"] in self._proxy_names and not other_port)

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "").lower()
        if not self.is_our_host(host):
            raise web.HTTPForbidden(text="Unknown host name: add it to hosts under [web].\n")
        origin = request.headers.get("Origin", f"http://{host}").lower()
        elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        by_link = request.headers.get("Sec-Fetch-Dest") == "document"
        # Only the browser knows whose frame it is, and `page_policy` tells it whose it may be.
        in_frame = request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame")
        framed = in_frame and bool(self._frame_origins) and request.path == "/"
        if not self._is_our_origin(origin, host) or (elsewhere and not (by_link or framed)):
            raise web.HTTPForbidden(text="Other sites may not use this table.\n")
        return await handler(request)


class Guesses:
    """Judges codes one at a time, and rests after each wrong one, however many pages are asking."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def judge(self, is_right: Callable[[], Awaitable[bool]]) -> bool:
        await self._turn.acquire()
        right = False
        try:
            right = await is_right()
        finally:
            rest = 0 if right else WRONG_CODE_SECONDS
            asyncio.get_running_loop().call_later(rest, self._turn.release)
        return right


def phone_id(key: str) -> str:
    """The table keeps only a key's digest, so its store or a backup lets nobody in."""
    return digest(key.encode(errors="replace"))[:32]


async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    headers = HEADERS | {"Cache-Control": "no-cache"}
    for name in "Cache-Control", "Content-Security-Policy":  # a route may have its own
        headers[name] = response.headers.get(name, headers[name])
    response.headers.update(headers)


def read_token(path: str) -> str:
    try:
        with Path(path).open("rb") as file:
            data = file.read(LARGEST_TOKEN_FILE)
    except OSError as error:
        raise ValueError(
            f"cannot read the token file {shown_file(path)}: {error.strerror}"
        ) from None
    token = clean_text(decode(data)).strip()
    if not re.fullmatch(rf"[ -~]{{{SHORTEST_TOKEN},{LONGEST_TOKEN}}}", token):
        raise ValueError(
            f"the token file {path} has to hold one line of {SHORTEST_TOKEN} to {LONGEST_TOKEN}"
            " ASCII characters"
        )
    return token
