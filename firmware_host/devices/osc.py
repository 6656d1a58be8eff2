"""Sends cues to one OSC receiver, from a thread of its own. A cue that is late is dropped."""

import time
from collections.abc import Sequence
from queue import SimpleQueue

from pythonosc.osc_message_builder import build_msg

from firmware_host.common.background import start_thread
from firmware_host.config.addresses import parse_receiver

from .status import OK, PartStatus
from .udp import UdpSender
from .wires import WiringError

PREFIX = "/tableside/"
LATEST_SECONDS = 5.0
MOST_WAITING = 1000


class OscSender:
    def __init__(self, address: str, status: PartStatus) -> None:
        self.status = status
        self._sender = UdpSender(*parse_receiver(address))
        self._waiting: SimpleQueue[tuple[float, str, Sequence[int]] | None] = SimpleQueue()
        start_thread("osc", self._run)

    def send(self, name: str, numbers: Sequence[int]) -> None:
        if self._waiting.qsize() < MOST_WAITING:
            self._waiting.put((time.monotonic(), name, numbers))

    def close(self) -> None:
        self._waiting.put(None)

    def _run(self) -> None:
        while cue := self._waiting.get():
            at, name, numbers = cue
            if time.monotonic() < at + LATEST_SECONDS:
                try:
                    self._sender.send(build_msg(PREFIX + name, list(numbers)).dgram)
                except WiringError as error:
                    self.status.report(str(error))
                else:
                    self.status.report(OK)
        self._sender.close()
