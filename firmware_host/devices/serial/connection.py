"""One opening of a serial port, whose reads and writes another thread can end by closing it."""

import os
import select
import termios
import threading
import time
from contextlib import suppress
from typing import Any

from firmware_host.common.sockets import keep_alive

CHUNK = 4096
VANISHED_SECONDS = 18  # until a silent peer on the network is given up, and called again


class StalledError(Exception):
    """The far end takes no more data, though the port is sound."""


class Connection:
    """Any port that pyserial can open, through pyserial's own calls."""

    def __init__(self, serial: Any) -> None:
        self._serial = serial
        self._reading, self._writing = threading.Lock(), threading.Lock()
        self._closed = False

    def read(self, seconds: float | None) -> bytes:
        """Whatever has come, or nothing after `seconds`."""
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
            time.sleep(seconds)  # a new timeout would make pyserial set the port up afresh
        data = bytes(self._serial.read(self._serial.in_waiting or int(wait)))
        if wait and not data:
            raise ConnectionError("the far end hung up")
        return data

    def _write(self, data: bytes, seconds: float | None) -> None:
        if not self._serial.port.lower().startswith("rfc2217:"):  # that has its own, fixed limit
            self._serial.write_timeout = seconds
        self._serial.write(data)


class DescriptorConnection(Connection):
    """A device or socket. pyserial would spin on a full one, and cannot cancel a socket's read."""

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
        """Let the last bytes out, but not for the half minute that the kernel would wait."""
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
        """Any program that opens the port can change its speed, or turn its echo on."""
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
    if name.lower().startswith("socket:"):  # or opening would drop what the far end says at once
        port.reset_input_buffer = lambda: None
    port.open()
    if connection := getattr(port, "_socket", None):  # socket:// and rfc2217://
        keep_alive(connection, VANISHED_SECONDS)
    try:
        port.fileno()
    except (OSError, AttributeError):  # such as rfc2217:// and loop://
        return Connection(port)
    return DescriptorConnection(port)
