"""The control protocol with one far end, over anything that reads and writes bytes.

One thread reads and obeys, and another writes. A far end that stops listening therefore holds up
only its own replies, and never the table.
"""

import json
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Protocol

from firmware_host.common.background import reporting, start_thread
from firmware_host.table import Actor, Press, Request, Role
from firmware_host.table.commands.game import Pause

from .cues import cues_of
from .host import Change, Host, state_of
from .line_reader import LineReader
from .protocol import ProtocolError, Query, has_verb, is_echo, parse

MAX_BACKLOG = 256 * 1024  # bytes
CLOSING_SECONDS = 0.3
MOST_REPEATS = 100  # of one unknown line. More are another device's answers to our ERR


class Port(Protocol):
    def read(self, seconds: float | None, /) -> bytes | None:
        """Wait for bytes, or raise `TimeoutError`. `b""` voids a half-read line; `None` ends."""

    def write(self, data: bytes, /) -> object: ...

    def close(self) -> None: ...


class Conversation:
    """Serves one client. `line_timeout` seconds of silence end a command with no line ending."""

    def __init__(self, port: Port, host: Host, line_timeout: float | None = None) -> None:
        self._port = port
        self._host = host
        self._line_timeout = line_timeout
        self._outbox = _Outbox()
        self._unwatch: Callable[[], None] | None = None
        self._watched: set[Query] = set()
        self._heard: deque[bytes] = deque(maxlen=3 * MOST_REPEATS)  # the last line of each read
        self._writer = start_thread("control", self._write)
        start_thread("control", self._read)

    @property
    def is_open(self) -> bool:
        return self._writer.is_alive()

    def close(self) -> None:
        self._outbox.close()
        self._writer.join(CLOSING_SECONDS)
        self._port.close()

    def _read(self) -> None:
        reader = LineReader(self._line_timeout)
        while True:
            try:
                data = self._port.read(reader.read_timeout)
            except TimeoutError:
                data = b"\n"
            if data is None:
                break
            reader = reader if data else LineReader(self._line_timeout)
            self._answer(reader.feed(data, time.monotonic()))
        if reader.read_timeout:  # it sent one command, and hung up
            self._answer(reader.feed(b"\n", time.monotonic()))
        if self._unwatch:
            self._unwatch()
        self._outbox.close()

    def _write(self) -> None:
        while data := self._outbox.take():
            self._port.write(data)
        self._port.close()

    def _answer(self, lines: list[bytes]) -> None:
        self._heard.extend(lines[-1:])
        for line in lines:
            repeated = self._heard.count(line) > MOST_REPEATS and not has_verb(line)
            if not (repeated or is_echo(line)):
                reply = "ERR the table failed at that: see its log"
                with reporting("control"):
                    reply = self._obey(line)
                self._outbox.reply(reply)

    def _obey(self, line: bytes) -> str:
        host, table = self._host, self._host.table
        try:
            command = parse(line, table)
        except ProtocolError as error:
            return f"ERR {error}"
        if command is Query.STATE:
            return f"OK {json.dumps(state_of(host))}"
        if command is Query.RECORD:
            return f"OK {json.dumps(table.match.record.lines() if table.match else [])}"
        if command is Query.WATCH or command is Query.WATCH_CUES:
            self._watched.add(command)
            self._unwatch = self._unwatch or host.subscribe(self._send_events)
            return "OK"
        event = command if isinstance(command, Press) else Request(Actor(Role.SCRIPT), command)
        if refusal := host.submit(event).result():
            return f"ERR {refusal}"
        if isinstance(command, Pause):
            numbers = [None, *(game.number for game in host.table.paused)]
            return f"OK {json.dumps({'number': numbers[-1]})}"
        return "OK"

    def _send_events(self, change: Change) -> None:
        for line in change.lines if Query.WATCH in self._watched else ():
            self._outbox.announce(f"EVENT {line}")
        for cue in cues_of(change) if Query.WATCH_CUES in self._watched else ():
            self._outbox.announce(f"CUE {cue}")


class _Outbox:
    """A bounded buffer of lines to send. If it is full, replies wait and events are dropped."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting = bytearray()
        self._lost = self._closed = False

    def reply(self, line: str) -> None:
        with self._changed:
            self._changed.wait_for(lambda: len(self._waiting) < MAX_BACKLOG or self._closed)
            self._add(line)

    def announce(self, line: str) -> None:
        with self._changed:
            if len(self._waiting) < MAX_BACKLOG:
                self._add(line)
            elif not self._lost:
                self._lost = True
                self._add("EVENT lost")

    def take(self) -> bytes:
        """Wait for bytes to send, and return them. Return none once it is closed."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closed)
            data, self._lost = bytes(self._waiting), False
            self._waiting.clear()
            self._changed.notify_all()
        return data

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _add(self, line: str) -> None:
        if not self._closed:
            self._waiting += f"{line}\r\n".encode()
            self._changed.notify_all()
