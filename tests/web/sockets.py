"""Clients that do only what they are told, so that a test can make one slow or make it vanish."""

import json
import socket
import struct
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.support.daemon_process import PATIENCE

TEXT, CLOSE = 1, 8
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGFibGVzaWRlLXRlc3RzIQ==",
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def dial(url):
    """Always on loopback, whatever name the table gives itself."""
    return socket.create_connection(("127.0.0.1", urlsplit(url).port), PATIENCE)


def get(url, path="/", headers=()):
    with closing(HTTPConnection("127.0.0.1", urlsplit(url).port, timeout=PATIENCE)) as connection:
        connection.request("GET", path, headers=dict(headers))
        response = connection.getresponse()
        response.body = response.read()
        response.text = response.body.decode(errors="replace")
    return response


class ClosedError(Exception):
    """The table hung up, with this code."""


class Socket:
    """The page's live socket. `frame` is all that it has been shown."""

    def __init__(self, url):
        self.frame, self._socket = {}, dial(url)
        self._file = self._socket.makefile("rb")
        headers = "".join(f"{name}: {value}\r\n" for name, value in UPGRADE.items())
        self._socket.sendall(
            f"GET /page/live HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n".encode()
        )
        assert b" 101 " in self._file.readline()
        while self._file.readline().strip():
            pass

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._file.close()
        self._socket.close()

    def reset(self):
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.close()

    def send(self, *lines):
        for data in map(str.encode, lines):
            size = len(data)
            length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0xFE, size)
            self._socket.sendall(bytes([0x80 | TEXT]) + length + bytes(4) + data)  # a mask of 0

    def read(self):
        """The next news, with no word that it has been seen."""
        while True:
            kind, size = self._file.read(2)
            if size == 126:
                size = int.from_bytes(self._file.read(2))
            data = self._file.read(size)
            if kind & 0xF == CLOSE:
                raise ClosedError(int.from_bytes(data[:2]))
            if kind & 0xF == TEXT:
                self.frame |= (news := json.loads(data))
                return news

    def take(self, line):
        """An offer, for the position that it was last shown."""
        self.send(f"act {self.frame['turn']['id']} {line}")

    def refusal_of(self, line):
        before = self.frame.get("refusal")
        self.send(line)
        self.until(lambda frame: frame.get("refusal") != before)
        return self.frame["refusal"][1]

    def until(self, condition):
        while not (self.frame and condition(self.frame)):
            self.read()
            self.send("seen")
