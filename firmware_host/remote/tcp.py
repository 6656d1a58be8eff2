"""The control protocol on TCP: one conversation for each connection."""

import logging
import re
import select
import socket
import time
from contextlib import suppress

from firmware_host.common.background import report_failure, start_thread
from firmware_host.common.sockets import keep_alive, listening_socket

from .conversation import Conversation
from .host import Host

log = logging.getLogger(__name__)

MAX_CLIENTS = 16
RETRY_SECONDS = 1.0
KEEP_ALIVE_SECONDS = 60  # TCP keep-alive timeout, after which a dead client frees its place
# Any web page can make a browser post commands to a local port, so HTTP clients are dropped.
_HTTP = re.compile(rb"(?:GET|POST|PUT|HEAD|OPTIONS|DELETE|PATCH) /")


class ControlServer:
    def __init__(self, address: tuple[str, int], host: Host, line_timeout: float | None) -> None:
        self._listener = listening_socket(*address)
        self._line_timeout = line_timeout
        self.address: tuple[str, int] = self._listener.getsockname()[:2]
        self._host = host
        self._conversations: list[Conversation] = []
        self._closed = False
        log.info("Taking commands on %s:%d", *self.address)
        start_thread("tcp", self._accept)

    def close(self) -> None:
        self._closed = True
        _hang_up(self._listener)
        for conversation in self._conversations:
            conversation.close()

    def _accept(self) -> None:
        while not self._closed:
            try:
                client = _Client(self._listener.accept()[0])
            except OSError as error:
                if not self._closed and not isinstance(error, ConnectionError):
                    report_failure("tcp", error)  # such as no descriptors left
                    time.sleep(RETRY_SECONDS)
                continue
            self._conversations = [each for each in self._conversations if each.is_open]
            if len(self._conversations) < MAX_CLIENTS:
                self._conversations.append(Conversation(client, self._host, self._line_timeout))
            else:
                client.write(f"ERR {MAX_CLIENTS} clients are connected already\r\n".encode())
                client.close()


class _Client:
    def __init__(self, connection: socket.socket) -> None:
        self._socket = connection
        self._first = True
        keep_alive(connection, KEEP_ALIVE_SECONDS)

    def read(self, seconds: float | None) -> bytes | None:
        if seconds is not None and self._is_silent_for(seconds):
            raise TimeoutError
        try:
            data = self._socket.recv(4096)
        except OSError:
            return None
        first, self._first = self._first, False
        return None if not data or (first and _HTTP.match(data)) else data

    def write(self, data: bytes) -> None:
        try:
            self._socket.sendall(data)
        except OSError:
            self.close()

    def close(self) -> None:
        _hang_up(self._socket)

    def _is_silent_for(self, seconds: float) -> bool:
        poll = select.poll()
        with suppress(ValueError):  # it has been closed
            poll.register(self._socket, select.POLLIN)
        return not poll.poll(1000 * seconds)


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)  # wakes any thread that is blocked on it
    connection.close()
