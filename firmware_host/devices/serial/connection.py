"""An open serial connection. Closing it from another thread cancels its reads and writes."""

import os
import select
import termios
import threading
import time
from contextlib import suppress
from typing import Any

from firmware_host.common.sockets import keep_alive

CHUNK = 4096
KEEP_ALIVE_SECONDS = 18  # TCP keep-alive timeout, after which a silent peer is reconnected


class StalledError(Exception):
    """A write timed out because the far end is not reading, although the port works."""


class Connection:
    """A connection through pyserial's own calls, for any port that it can open."""

    def __init__(self, serial: Any) -> None:
        self._serial = serial
        self._reading, self._writing = threading.Lock(), threading.Lock()
        self._closed = False

    def read(self, seconds: float | None) -> bytes:
        """Return the bytes that have arrived, or none after a timeout of `seconds`."""
        with self._reading:
            self._check_open()
            return self._read(seconds)

    def write(self, data: bytes, seconds: float | None) -> None:
        with self._writing:
            self._check_open()
            self._write(data, seconds)

    def close(self) -> None:
        self._closed = True
        with suppress(Exception):
            self._serial.close()

    def _check_open(self) -> None:
        if self._closed:
            raise ConnectionError("the port was closed")

    def _read(self, seconds: float | None) -> bytes:
        wait = seconds is None
        if seconds and not self._serial.in_waiting:
            time.sleep(seconds)  # changing the timeout would make pyserial reconfigure the port
        data = bytes(self._serial.read(self._serial.in_waiting or int(wait)))
        if wait and not data:
            raise ConnectionError("the far end hung up")
        return data

    def _write(self, data: bytes, seconds: float | None) -> None:
        if not self._serial.port.lower().startswith("rfc2217:"):  # rfc2217 has a fixed timeout
            self._serial.write_timeout = seconds
        self._serial.write(data)


class DescriptorConnection(Connection):
    """A connection that polls the file descriptor of a device or socket directly.

    pyserial would busy-wait on a full one, and cannot cancel a read from a socket.
    """

    def __init__(self, serial: Any) -> None:
        super().__init__(serial)
        self._descriptor: int = serial.fileno()
        self._settings = os.isatty(self._descriptor) and termios.tcgetattr(self._descriptor)
        self._cancel = os.eventfd(0)

    def close(self) -> None:
        self._closed = True
        os.eventfd_write(self._cancel, 1)
        with self._reading, self._writing:
            with suppress(Exception):
                self._drop_backlog()
            super().close()
            os.close(self._cancel)

    def _drop_backlog(self) -> None:
        """Wait briefly for unsent bytes, then discard them. The kernel would wait half a minute."""
        for _ in range(10):
            if not self._serial.out_waiting:
                return
            time.sleep(0.02)
        self._serial.reset_output_buffer()

    def _ready(self, event: int, seconds: float | None) -> bool:
        poll = select.poll()
        poll.register(self._descriptor, event)
        poll.register(self._cancel, select.POLLIN)
        ready = poll.poll(None if seconds is None else 1000 * seconds)
        self._check_open()
        return bool(ready)

    def _restore_settings(self) -> None:
        """Restore the speed and echo settings, which any program that opens the port can change."""
        if self._settings and termios.tcgetattr(self._descriptor) != self._settings:
            termios.tcsetattr(self._descriptor, termios.TCSANOW, self._settings)

    def _read(self, seconds: float | None) -> bytes:
        while self._ready(select.POLLIN, seconds):
            with suppress(BlockingIOError):
                if data := os.read(self._descriptor, CHUNK):
                    self._restore_settings()
                    return data
                raise ConnectionError("the far end hung up")
        return b""

    def _write(self, data: bytes, seconds: float | None) -> None:
        self._restore_settings()
        began = time.monotonic()
        while data:
            try:
                data = data[os.write(self._descriptor, data) :]
            except BlockingIOError:
                left = None if seconds is None else began + seconds - time.monotonic()
                if (left is not None and left <= 0) or not self._ready(select.POLLOUT, left):
                    raise StalledError from None


def open_connection(name: str, baud: int) -> Connection:
    import serial  # most tables have no serial port

    port: Any = serial.serial_for_url(name, baudrate=baud, exclusive=True, do_not_open=True)
    if name.lower().startswith("socket:"):  # keep what the far end sends on connecting
        port.reset_input_buffer = lambda: None
    port.open()
    if connection := getattr(port, "_socket", None):  # socket:// and rfc2217://
        keep_alive(connection, KEEP_ALIVE_SECONDS)
    try:
        port.fileno()
    except (OSError, AttributeError):  # such as rfc2217:// and loop://
        return Connection(port)
    return DescriptorConnection(port)
