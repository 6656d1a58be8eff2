"""The loop's queue of events. Any thread, and a signal handler too, may put one here."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import NamedTuple

from firmware_host.table import Button, Edge, Event, Key, Phrase, Source, Tick, say

Reply = Future[Phrase | None]


class QueuedEvent(NamedTuple):
    event: Event
    at: float
    reply: Reply | None = None


class EventQueue:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self.closed = False
        self._queue: SimpleQueue[QueuedEvent] = SimpleQueue()

    def edge(self, button: str, down: bool, at: float, source: Source = Source.PIN) -> None:
        self._queue.put(QueuedEvent(Edge(Button(button), down, at, source), at))

    def key(self, device: str, name: str, down: bool, at: float) -> None:
        self._queue.put(QueuedEvent(Key(device, name, down, at), at))

    def nudge(self) -> None:
        """Wake the loop, as something outside the table has changed."""
        self._queue.put(QueuedEvent(Tick(), self.clock()))

    def submit(self, event: Event) -> Reply:
        reply = Reply()
        reply.set_running_or_notify_cancel()  # once it is queued, there is no taking it back
        self._queue.put(QueuedEvent(event, self.clock(), reply))
        if self.closed:
            self.refuse_the_rest()
        return reply

    def take(self, seconds: float) -> QueuedEvent | None:
        try:
            return self._queue.get(timeout=max(seconds, 0))
        except Empty:
            return None

    def close(self) -> None:
        self.closed = True
        self.nudge()

    def refuse_the_rest(self) -> None:
        while queued := self.take(0):
            if queued.reply:
                queued.reply.set_result(say("The table is shutting down"))
        self.nudge()  # the loop may still be waiting for the nudge that was just taken
