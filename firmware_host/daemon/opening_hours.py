"""Decides whether the wall clock can be trusted, and tells a kiosk when to open and close."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from firmware_host.common.background import start_thread
from firmware_host.config import KioskConfig
from firmware_host.config.calendar import is_open
from firmware_host.devices import OK, PartStatus
from firmware_host.journal.dates import believable
from firmware_host.system.paths import CLOCK_WAS_SET
from firmware_host.table import Actor, Request, Role
from firmware_host.table.commands.device import Hours

RTC_SLACK_SECONDS = 120
DRIFT = 5e-4  # how far the system clock and an RTC may drift apart, as a share of the uptime
_TIME_ERROR = 5  # adjtimex's result while the kernel's clock is not synchronised


def trusted(now: float, root: Path = Path("/")) -> bool:
    """Whether the network, the owner or a clock with a battery has set the time since the boot.

    A plausible date is not enough: a Pi starts from the time at which it was switched off.
    """
    if not believable(now):
        return False
    marks = "run/systemd/timesync/synchronized", CLOCK_WAS_SET.relative_to("/")
    if any((root / mark).exists() for mark in marks):
        return True
    slack = RTC_SLACK_SECONDS
    with suppress(OSError, ValueError):
        slack += int(DRIFT * float((root / "proc/uptime").read_text().partition(" ")[0]))
    for rtc in root.glob("sys/class/rtc/rtc*/since_epoch"):
        with suppress(OSError, ValueError):  # its battery is flat
            if abs(int(rtc.read_text()) - now) < slack:
                return True
    return root == Path("/") and kernel_is_synchronised()


def kernel_is_synchronised() -> bool:
    """Ask the kernel whether chrony or ntpd has set its clock. A zeroed `timex` changes nothing."""
    import ctypes

    adjtimex = getattr(ctypes.CDLL(None), "adjtimex", None)
    return adjtimex is not None and 0 <= adjtimex(ctypes.create_string_buffer(512)) < _TIME_ERROR


def follow_time_zone() -> None:
    """Reload the time zone, which otherwise stays as it was when the process started."""
    zone = os.environ.get("TZ", "").removeprefix(":")
    if zone.startswith("/"):  # libc reads such a file again only if its spelling changes
        os.environ["TZ"] = zone[1:] if zone.startswith("//") else f"/{zone}"
    time.tzset()


class TrustedClock:
    """A clock for dating games and counts. It returns 0 until the time is `trusted`."""

    def __init__(self, clock: Callable[[], float] = time.time, root: Path = Path("/")) -> None:
        self._clock, self._root = clock, root
        self._trusted, self._asked = False, 0.0

    def __call__(self) -> float:
        now = self._clock()
        if not self._trusted and abs(now - self._asked) >= 5:  # reading an RTC takes a while
            self._trusted, self._asked = trusted(now, self._root), now
        return now if self._trusted else 0.0


class OpeningHoursWatcher:
    """Submits `Hours` only at opening and closing time, so SLEEP and WAKE last until then."""

    CHECK_SECONDS = 20.0

    def __init__(
        self,
        kiosk: KioskConfig,
        submit: Callable[[Request], object],
        clock: Callable[[], float] = time.time,
        root: Path = Path("/"),
    ) -> None:
        self.status = PartStatus("clock")
        self._kiosk = kiosk
        self._submit = submit
        self._clock = clock
        self._root = root
        self.is_open = True
        self._was_set = False
        self._closed = threading.Event()

    def start(self) -> None:
        """Check now, and then from a thread: reading a real-time clock can wait for the I2C bus."""

        def keep_checking() -> None:
            while not self._closed.wait(self.CHECK_SECONDS):
                self.check()

        self.check()
        start_thread("clock", keep_checking)

    def close(self) -> None:
        self._closed.set()

    def check(self) -> None:
        follow_time_zone()
        now = self._clock()
        self._was_set = self._was_set or trusted(now, self._root)  # stays trusted despite drift
        sure = self._was_set and believable(now)
        self.status.report(
            OK if sure else "the time has not been set, so opening hours are ignored"
        )
        open_now = not sure or is_open(self._kiosk, datetime.fromtimestamp(now))
        if open_now != self.is_open:
            self.is_open = open_now
            self._submit(Request(Actor(Role.CLOCK), Hours(open_now)))
