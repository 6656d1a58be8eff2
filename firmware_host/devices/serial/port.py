"""A serial port that may be missing at start, be pulled out, and come back under another number."""

import errno
import math
import threading
import time
from collections.abc import Callable
from pathlib import Path

from firmware_host.devices.status import OK, PartStatus, cause

from .connection import Connection, StalledError, open_connection

RETRY_SECONDS = 0.5
QUICK_RETRIES = 40  # after these, a port that stays away is tried a third as often
STALL_SECONDS = 0.5  # how much longer than its bytes need a write may take
STABLE_NAMES = Path("/dev/serial")


class SerialPort:
    """A serial device or pyserial URL that reconnects by itself. Faults are reported, not raised.

    One thread may read while others write. `status.text` is "ok" or the fault, and the log calls
    the port by its `label`. Writes time out if the far end is not reading, unless the port is
    `patient`.
    """

    def __init__(
        self,
        name: str,
        baud: int = 115200,
        label: str = "serial port",
        on_health: Callable[[], None] = lambda: None,
        patient: bool = False,
    ) -> None:
        self.name = name
        self.status = PartStatus(label, on_health)
        self.opened_at = -math.inf  # by time.monotonic
        self._baud = baud
        self._patient = patient
        self._stable_name: str | None = None
        self._line: Connection | None = None
        self._opening, self._swapping = threading.Lock(), threading.Lock()
        self._closed = threading.Event()

    def open(self) -> bool:
        """Try once to open the port, and return whether it is open. `read` does this by itself."""
        with self._opening:
            if self._line is None and not self._closed.is_set():
                self._open()
            return self._line is not None

    def read(self, seconds: float | None = None) -> bytes | None:
        """Wait for some bytes, opening or reopening the port if necessary.

        Returns `b""` if the connection broke, so the caller should drop a half-read message, and
        `None` after `close`. Raises `TimeoutError` if an open port stays silent for `seconds`.
        """
        tries = 0
        while not self._closed.is_set():
            line = self._line if self.open() else None
            if line is not None:
                try:
                    if data := line.read(seconds):
                        return data
                except Exception as error:
                    self._lose(line, error)
                else:
                    raise TimeoutError
            tries += 1
            pause = RETRY_SECONDS * (1 if tries <= QUICK_RETRIES else 3)
            if not self._closed.wait(pause) and line is not None:
                return b""
        return None

    def write(self, data: bytes) -> bool:
        """Write `data`, and return whether it was all sent. Nothing is queued for later."""
        line = self._line
        if line is None:
            return False
        try:
            line.write(data, None if self._patient else self.seconds_for(data) + STALL_SECONDS)
        except StalledError:
            self._report(line, f"nothing is reading at the far end of {self.name}")
            return False
        except Exception as error:  # SerialException, OSError or termios.error, by the call
            self._lose(line, error)
            return False
        self._report(line, OK)
        return True

    def discard_input(self) -> None:
        """Read and drop whatever has arrived, on a port that is only written to."""
        if (line := self._line) is not None:
            try:
                line.read(0)
            except Exception as error:
                self._lose(line, error)

    def seconds_for(self, data: bytes) -> float:
        return len(data) * 10 / self._baud  # with the start and stop bits

    def close(self) -> None:
        self._closed.set()
        self._release(self._line)

    def _open(self) -> None:
        name = self.name
        if self._stable_name and Path(self._stable_name).exists():
            name = self._stable_name
        try:
            line = self._line = open_connection(name, self._baud)
        except Exception as error:
            self.status.report(self._open_error(error))
            return
        self.opened_at = time.monotonic()
        self._stable_name = _stable_name(name) or self._stable_name
        if self._closed.is_set():
            self._release(line)
        self._report(line, OK)

    def _report(self, line: Connection, text: str) -> None:
        """Report the status, unless another thread has dropped this connection meanwhile."""
        with self._swapping:
            if line is self._line:
                self.status.report(text)

    def _lose(self, line: Connection, error: Exception) -> None:
        self._release(line, f"lost {self.name}: {cause(error)}")

    def _release(self, line: Connection | None, fault: str | None = None) -> None:
        with self._swapping:
            if line is None or line is not self._line:
                return
            self._line = None
            if fault and not self._closed.is_set():
                self.status.report(fault)
        line.close()

    def _open_error(self, error: Exception) -> str:
        """Explain why the port could not be opened."""
        match getattr(error, "errno", None):
            case errno.ENOENT:
                return f"{self.name} is missing: plug it in, or look in {STABLE_NAMES}/by-id"
            case errno.EACCES | errno.EPERM:
                return f"no permission for {self.name}: add this user to the group dialout"
            case errno.EWOULDBLOCK:  # from flock
                return f"another program has {self.name} open: stop that one"
            case _:
                return f"cannot open {self.name}: {cause(error.__context__ or error)}"


def _stable_name(name: str) -> str | None:
    """Return udev's stable name for a numbered device, as ttyUSB0 may come back as ttyUSB1."""
    device = Path(name)
    if "://" in name or device.is_symlink():
        return None
    links = [*STABLE_NAMES.glob("by-id/*"), *STABLE_NAMES.glob("by-path/*")]
    return next((str(link) for link in links if link.resolve() == device.resolve()), None)
