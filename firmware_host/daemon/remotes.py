"""Start the page, the control protocol and MQTT. Each is imported only if it is switched on."""

import errno
import os
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import lru_cache
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, json

from firmware_host.common.background import start_thread
from firmware_host.common.errors import CommandError
from firmware_host.common.files import remove_file, replace_file
from firmware_host.common.structs import replace
from firmware_host.config import Config, WebConfig, parse_address
from firmware_host.devices import OK, PartStatus
from firmware_host.devices.status import cause
from firmware_host.journal import StorageError
from firmware_host.table import Source

from .assembly import Build, mirrored
from .event_queue import EventQueue
from .loop import Loop
from .owner.parts import Owner
from .page_on_request import PageOnRequest

if TYPE_CHECKING:
    from firmware_host.devices.serial.port import SerialPort
    from firmware_host.remote.virtual_rig import VirtualRig
    from firmware_host.remote.web.server import Server

DEFAULT_PAGE = ("127.0.0.1", 8642)
RETRY_SECONDS = 2.0
FLEET_MONTHS = 3
NO_BROWSER = "there is no browser for the monitor: use an image made with HDMI=yes"
# How long the start waits for a server to listen. A DNS look-up may take a minute to fail.
LOOK_UP_SECONDS, BIND_SECONDS = 0.5, 10.0

Address = tuple[str, int]
Close = Callable[[], None]


class PageServers(Struct):
    """Starts the web servers: the permanent one, and those for invited phones and the monitor."""

    stack: ExitStack
    loop: Loop
    event_queue: EventQueue
    config: Config
    rig: "VirtualRig | None"
    owner: Owner | None
    for_owner: Address | None = None  # the permanent server's address, if the owner can reach it

    def serve(self, insist: bool, virtual: bool) -> None:
        written, restarts = self.config.web.address, self.owner.restarts if self.owner else None

        def listen(address: Address) -> Close:
            assert self.rig
            last_port = restarts.page_port if restarts else 0  # so open pages survive a restart
            try:
                server = self._server((address[0], address[1] or last_port), self.rig)
            except OSError as error:
                if written or error.errno != errno.EADDRINUSE:
                    raise
                server = self._server((address[0], last_port), self.rig)
            if restarts:
                restarts.page_port = server.bound[1]
            if virtual or not ip_address(server.bound[0]).is_loopback:
                self.for_owner = server.bound
            print(f"The table is at {server.url}", flush=True)
            return server.close

        address = parse_address(written) if written else DEFAULT_PAGE
        _listen(self.stack, self.loop, "web", address, listen, insist)

    def serve_on_request(self) -> None:
        """Serve invited phones from a second server, so that closing it disconnects only them."""

        def listen(stack: ExitStack) -> Address | None:
            address = self.config.web.address_for_phones
            return self._serve_guests(stack, parse_address(address)) if address else None

        page = PageOnRequest(self.loop, listen, lambda: self.for_owner)
        self.stack.callback(page.close)
        self.loop.health.services.append(page.health)

    def serve_monitor(self) -> None:
        """Serve the Pi's own monitor, and tell `systemd/hdmi/show_page.py` what to show on it."""
        wanted, file = self.config.onlookers, os.environ.get("TABLESIDE_MONITOR")
        self.loop.health.services.append(lambda: {"hdmi": OK if file else NO_BROWSER})
        if not file:
            return
        # Anybody can see it, so it has a server that trusts nobody and has no settings page.
        public = replace(self, config=replace(self.config, web=WebConfig()), owner=None)
        _, port = public._serve_guests(self.stack, ("127.0.0.1", 0))
        url = f"http://127.0.0.1:{port}/#{'exhibit' if wanted.hdmi == 'table' else 'onlookers'}"

        @lru_cache(maxsize=1)  # so that only a change is written
        def tell(asleep: bool) -> None:
            wish = {"url": url, "top": wanted.hdmi_top, "asleep": asleep}
            replace_file(Path(file), json.encode(wish))
            Path(file).chmod(0o644)  # the browser is another user

        tell(self.loop.table.asleep)
        self.stack.callback(remove_file, Path(file))
        self.stack.callback(self.loop.subscribe(lambda change: tell(change.table.asleep)))

    def _serve_guests(self, stack: ExitStack, address: Address) -> Address:
        from firmware_host.remote.virtual_rig import VirtualRig

        twin = self.rig or VirtualRig(Config())
        if self.rig is None:
            build = Build(Config(), twin.wires, Source.PAGE)
            stack.enter_context(mirrored(self.loop, build, self.event_queue))
        server = self._server(address, twin, for_guests=True)
        return stack.enter_context(closing(server)).bound

    def _server(self, address: Address, rig: "VirtualRig", for_guests: bool = False) -> "Server":
        from .web_sources import serve

        return serve(address, self.config, self.loop, rig, for_guests, self.owner)


def report_to_broker(stack: ExitStack, loop: Loop, config: Config) -> None:
    from firmware_host.remote.mqtt import Reporter
    from firmware_host.visits.month import Days, newest_months

    def days() -> Days:
        with suppress(StorageError):  # `health` reports it already
            loop.journal.catch_up()
            return newest_months(loop.journal.history.counts(details=True), FLEET_MONTHS)
        return {}

    reporter = Reporter(config.mqtt, loop, days if config.mqtt.days else None)
    stack.callback(reporter.close)
    loop.health.services.append(lambda: {"mqtt": reporter.health})


def control_port(stack: ExitStack, loop: Loop, config: Config) -> "SerialPort | None":
    """Open the control protocol's serial port. That discards waiting input, so do it early."""
    if not (name := config.control.port):
        return None
    from firmware_host.devices.serial.port import SerialPort

    port = SerialPort(name, config.control.baud, "control", loop.nudge, patient=True)
    stack.callback(port.close)
    loop.health.devices.append(lambda: {"control": port.status.text})
    if "://" not in name:  # a network port may be slow to open, and has no stale input
        port.open()
    return port


def serve_control(stack: ExitStack, loop: Loop, config: Config, port: "SerialPort | None") -> None:
    timeout = config.control.line_timeout_ms / 1000 or None
    if config.control.tcp:
        from firmware_host.remote.tcp import ControlServer

        address = parse_address(config.control.tcp)
        _listen(stack, loop, "tcp", address, lambda at: ControlServer(at, loop, timeout).close)
    if port:
        from firmware_host.remote.conversation import Conversation

        stack.callback(Conversation(port, loop, timeout).close)


def _listen(
    stack: ExitStack,
    loop: Loop,
    name: str,
    address: Address,
    listen: Callable[[Address], Close],
    insist: bool = False,
) -> None:
    """Start a server, and retry on a thread if that fails: the network may not be up yet."""
    status, (host, port) = PartStatus(name, loop.nudge), address
    tried, closed = threading.Event(), threading.Event()
    servers = stack.enter_context(ExitStack())
    stack.callback(closed.set)

    def attempt() -> str:
        try:
            servers.callback(listen(address))
        except (OSError, ValueError) as error:
            return f"cannot listen on {host}:{port}: {cause(error)}"
        return OK

    def keep_trying() -> None:
        while not closed.is_set():
            status.report(attempt())
            tried.set()
            if status.text == OK:
                return
            closed.wait(RETRY_SECONDS)

    loop.health.services.append(lambda: {name: status.text if tried.is_set() else "starting"})
    if not insist:
        start_thread(name, keep_trying)
        tried.wait(BIND_SECONDS if _is_numeric(host) else LOOK_UP_SECONDS)
    elif (fault := attempt()) != OK:
        raise CommandError(fault)
    else:
        tried.set()


def _is_numeric(host: str) -> bool:
    with suppress(ValueError):
        return bool(ip_address(host))
    return False
