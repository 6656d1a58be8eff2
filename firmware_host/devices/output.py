"""When an output is sent what: only the newest frame, and again after a fault until that works.

An output sets itself up inside `send`, and never handles an error: after any, it is disconnected
and sent the newest frame afresh.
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
    dark: Frame
    clock: Callable[[], float] = time.monotonic
    due = NEVER  # when `tend` is next wanted
    busy_until = -NEVER  # it takes no frame before this
    health = OK  # a fault that is no reason to send any less

    @abstractmethod
    def send(self, frame: Frame) -> None: ...

    def tend(self, frame: Frame) -> None:
        """Do what is due. `frame` is the last that was sent."""
        self.send(frame)

    @abstractmethod
    def disconnect(self) -> None:
        """Forget what the device was showing, and let go of whatever may be broken."""

    def close(self) -> None:
        self.disconnect()


class Feed(Generic[Frame]):
    """One thread may `put` while another does the `work`."""

    def __init__(self, output: Output[Frame], status: PartStatus) -> None:
        self.output = output
        self.status = status
        self._newest = 1, output.dark  # starting dark finds a missing device, or clears a stale one
        self._sent = 0  # the number of the frame that the device has
        self._failures = 0
        self._failed_at = -NEVER

    def put(self, frame: Frame) -> bool:
        """Whether the frame is news."""
        number, newest = self._newest
        if frame == newest:
            return False
        self._newest = number + 1, frame
        return True

    @property
    def settled(self) -> bool:
        """Whether the newest frame is out, or the device is known to be at fault."""
        return self._failures > 0 or self._sent == self._newest[0]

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
                self.output.tend(frame)
            else:
                self.output.send(frame)
        except Exception as error:  # luma, gpiozero and termios each have kinds of their own
            self._disconnect()
            self.status.report(cause(error))
            self._sent, self._failed_at = 0, self.output.clock()
            self._failures += 1
        else:
            self.status.report(self.output.health)
            self._sent, self._failures = number, 0

    def close(self) -> None:
        """Leave the device dark, even through a glitch."""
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
