"""Start the daemon: choose real or virtual wires, then add the remotes and systemd's watchdog."""

import gc
import os
import socket
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from firmware_host.common.background import supervised
from firmware_host.common.errors import CommandError
from firmware_host.common.structs import replace
from firmware_host.config import Config, ConfigError
from firmware_host.config.wiring import needs_header, panel_bus
from firmware_host.devices import WiringError, pi_wires
from firmware_host.devices.wires import NO_WIRES
from firmware_host.journal import InUseError
from firmware_host.records import Record
from firmware_host.table import Source

from . import remotes
from .assembly import Build, assembled
from .console import set_up_console
from .dice import Dice
from .event_queue import EventQueue
from .loop import Loop
from .opening_hours import follow_time_zone
from .owner.parts import Hardware
from .owner.restarts import Restarts
from .owner.service import jobs_for, start_owner

# How long an AI thread may keep the loop waiting. Python's own 5 ms would be felt.
SWITCH_SECONDS = 0.001
TIME_ZONE_SECONDS = 60.0
READY, FEED, STOP = b"READY=1", b"WATCHDOG=1", b"STOPPING=1"  # messages to systemd


class Launch(NamedTuple):
    config: Config
    directory: Path
    virtual: bool = False
    seed: int | None = None
    loaded: Record | None = None
    insist_on_page: bool = False  # fail at once, and do not retry, if it cannot be served
    restarts: Restarts | None = None  # without it, there are no jobs and no settings page
    faults: Sequence[ConfigError] = ()  # in the state directory's layers of the config

    @property
    def has_page(self) -> bool:
        web = self.config.web
        return self.virtual if web.address is None else web.is_always_on


@contextmanager
def started(launch: Launch, event_queue: EventQueue) -> Iterator[Loop]:
    """Yield a loop with all its remotes started, ready to `run`."""
    set_up_console()
    sys.setswitchinterval(SWITCH_SECONDS)
    config, notifier = launch.config, SystemdNotifier()
    builds = [] if launch.virtual else [_on_the_pi(config)]
    restarts, rig, owner = launch.restarts, None, None
    if launch.virtual or launch.has_page:
        from firmware_host.remote.virtual_rig import VirtualRig

        # Beside real hardware, the page shows an emulated twin that is sent the same frames.
        emulated = config if launch.virtual else Config()
        rig = VirtualRig(emulated)
        builds.append(Build(emulated, rig.wires, Source.PAGE))
    builds[0], is_dark = _with_panel_found(builds[0])
    config = builds[0].config
    jobs, keep_game = (jobs_for(config), restarts.handover.keep_game) if restarts else ((), False)
    with ExitStack() as stack:
        supervisor = stack.enter_context(supervised(event_queue.nudge, event_queue.close))
        dice, directory = Dice.make(launch.seed), launch.directory
        table = assembled(builds, directory, event_queue, dice, launch.loaded, jobs, keep_game)
        with CommandError.instead_of(InUseError):
            loop = stack.enter_context(table)
        loop.health.devices.append(lambda: {"threads": supervisor.health()})
        loop.every(TIME_ZONE_SECONDS, follow_time_zone)  # the counts go by the local date
        port = remotes.control_port(stack, loop, config)
        if restarts:
            # The first build's source is the page on a virtual table, which has no other buttons.
            own_buttons = frozenset(it for it in Source if it.wired or it is builds[0].source)
            hardware = Hardware(builds[0].wires, is_dark, own_buttons)
            owner = start_owner(
                stack, loop, event_queue, config, hardware, restarts, launch.faults, launch.has_page
            )
        pages = remotes.PageServers(stack, loop, event_queue, config, rig, owner)
        if launch.has_page:
            pages.serve(launch.insist_on_page, launch.virtual)
        pages.serve_on_request()
        if config.onlookers.hdmi != "off":
            pages.serve_monitor()
        if config.mqtt.host:
            remotes.report_to_broker(stack, loop, config)
        remotes.serve_control(stack, loop, config, port)
        if notifier.feed_seconds:
            loop.every(notifier.feed_seconds, lambda: notifier.send(FEED))
        gc.freeze()  # these objects live for the whole run, so collections can skip them
        gc.enable()
        notifier.send(READY)
        stack.callback(lambda: notifier.send(FEED if restarts and restarts.runs_again else STOP))
        yield loop
        if supervisor.fatal:
            raise CommandError(supervisor.fatal)


def _with_panel_found(build: Build) -> tuple[Build, bool]:
    """With the preset "auto", probe for the panel's I2C address. True means that none answered."""
    config = build.config
    if config.preset != "auto" or panel_bus(config) != "i2c":
        return build, False
    from firmware_host.devices.probing import panel_address

    address = None
    with suppress(OSError), closing(build.wires.i2c(config.panel.i2c_port)) as bus:
        address = panel_address(bus, config.panel.address)
    panel = replace(config.panel, address=address or config.panel.address)
    return build._replace(config=replace(config, panel=panel)), address is None


def _on_the_pi(config: Config) -> Build:
    with CommandError.instead_of(WiringError):
        return Build(config, pi_wires(config) if needs_header(config) else NO_WIRES)


class SystemdNotifier:
    """systemd's notify protocol: one datagram for each message. Without systemd, it is idle."""

    def __init__(self, environment: Mapping[str, str] = os.environ) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        microseconds = environment.get("WATCHDOG_USEC", "")
        ours = environment.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        watched = bool(address) and ours and microseconds.isdecimal()
        # How often to feed the watchdog, or 0. A third of its timeout allows for a slow write.
        self.feed_seconds = int(microseconds) / 3e6 if watched else 0.0

    def send(self, message: bytes) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
                line.sendto(message, socket.MSG_DONTWAIT, self._address)
