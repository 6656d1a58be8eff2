"""A thread for each output, so that a slow or broken one holds nothing else up."""

import threading
from typing import Generic

from firmware_host.common.background import start_thread

from .output import NEVER, Feed, Frame, Output
from .status import PartStatus

HAND_OVER_SECONDS = 0.001


class Worker(Generic[Frame]):
    """Runs one output on a thread, which sleeps until a new frame, a refresh or a retry is due."""

    def __init__(self, output: Output[Frame], status: PartStatus) -> None:
        self._feed = Feed(output, status)
        self._closing, self._goes_dark = False, True
        lock = threading.Lock()
        self._work, self._taken = threading.Condition(lock), threading.Condition(lock)
        self._thread = start_thread(status.name, self._run)

    def put(self, frame: Frame, urgent: bool = False) -> None:
        """Hand over a frame. If it is `urgent`, wait briefly so that the worker gets the GIL."""
        with self._work:
            if not self._closing and self._feed.put(frame):
                self._work.notify()
                if urgent:
                    self._taken.wait(HAND_OVER_SECONDS)

    def stop(self, go_dark: bool = True) -> None:
        with self._work:
            self._closing, self._goes_dark = True, go_dark
            self._work.notify()

    def join(self, timeout: float) -> None:
        self._thread.join(timeout)

    def _run(self) -> None:
        while self._await_work():
            self._feed.work()
        if self._goes_dark:
            self._feed.close()

    def _await_work(self) -> bool:
        with self._work:
            while not self._closing:
                delay = self._feed.due - self._feed.output.clock()
                if delay <= 0:
                    self._taken.notify_all()
                    return True
                self._work.wait(None if delay == NEVER else delay)
            return False
