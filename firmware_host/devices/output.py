"""The base class of output drivers, and the `Feed` that sends them frames and retries faults.

A driver connects inside `send`, and never handles an error. After any error, the feed disconnects
it, and later sends it the newest frame again. Older frames are dropped.
"""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from .status import OK, PartStatus, cause

Frame = TypeVar("Frame")

NEVER = math.inf
FIRST_RETRY_SECONDS = 0.02  # most faults are one glitch
RETRY_SECONDS = 0.5
DARK_RETRY_SECONDS = 2.5  # with nothing to show, a missing device is no reason to stay awake


class Output(ABC, Generic[Frame]):
    dark: Frame  # the frame that switches it off
    clock: Callable[[], float] = time.monotonic
    due = NEVER  # when `maintain` should next be called
    busy_until = -NEVER  # it accepts no frame before this time
    health = OK  # may name a fault to report while frames are still sent

    @abstractmethod
    def send(self, frame: Frame) -> None: ...

    def maintain(self, frame: Frame) -> None:
        """Do periodic work, such as a refresh, when `due` comes. `frame` is the last one sent."""
        self.send(frame)

    def disconnect(self) -> None:
        """Release any connection after an error, and forget what the device was showing."""

    def close(self) -> None:
        self.disconnect()


class Feed(Generic[Frame]):
    """An output's newest frame and retry state. `put` and `work` may run on different threads."""

    def __init__(self, output: Output[Frame], status: PartStatus) -> None:
        self.output = output
        self.status = status
        # A dark first frame finds a missing device, or clears a lit one.
        self._newest = 1, output.dark
        self._sent = 0  # the number of the frame that the device has
        self._failures = 0
        self._failed_at = -NEVER

    def put(self, frame: Frame) -> bool:
        """Store the newest frame, and return whether it differs from the previous one."""
        number, newest = self._newest
        if frame == newest:
            return False
        self._newest = number + 1, frame
        return True

    @property
    def due(self) -> float:
        number, frame = self._newest
        if self._failures == 1:
            return self._failed_at + FIRST_RETRY_SECONDS
        if self._failures:
            dark = frame == self.output.dark
            return self._failed_at + (DARK_RETRY_SECONDS if dark else RETRY_SECONDS)
        return self.output.due if number == self._sent else self.output.busy_until

    def work(self) -> None:
        number, frame = self._newest
        try:
            if number == self._sent:
                self.output.maintain(frame)
            else:
                self.output.send(frame)
        except Exception as error:  # luma, gpiozero and termios each raise their own types
            self._disconnect()
            self.status.report(cause(error))
            self._sent, self._failed_at = 0, self.output.clock()
            self._failures += 1
        else:
            self.status.report(self.output.health)
            self._sent, self._failures = number, 0

    def close(self) -> None:
        """Switch the device off, with one retry, and close it."""
        for _ in range(1 if self._failures else 2):
            with suppress(Exception):
                self.output.send(self.output.dark)
                break
            self._disconnect()
        with suppress(Exception):
            self.output.close()

    def _disconnect(self) -> None:
        with suppress(Exception):
            self.output.disconnect()
