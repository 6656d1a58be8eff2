"""The health of one part of the table, with a log line when it fails and when it is back."""

import logging
import threading
import time
from collections.abc import Callable

log = logging.getLogger(__name__)

OK = "ok"
RELAPSES = 5  # a flapping fault is logged this many times, then not until HELD_SECONDS pass
HELD_SECONDS = 60.0


class PartStatus:
    """`text` is "ok" or the fault. The log gets one line when it fails, and one when it is back."""

    def __init__(
        self,
        name: str,
        on_change: Callable[[], None] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.name = name
        self.text = OK
        self._on_change = on_change
        self._clock = clock
        self._lock = threading.Lock()
        self._faults = 0  # in a row, each within HELD_SECONDS of the last recovery
        self._mended_at = clock()

    def report(self, text: str) -> None:
        with self._lock:
            before, self.text = self.text, text
            if text == before:
                return
            if before == OK:
                self._log_fault()
            elif text == OK:
                self._mended_at = self._clock()
                if self._faults <= RELAPSES:
                    log.info("%s: working again", self.name)
        try:
            self._on_change()
        except Exception:
            log.exception("%s: could not pass on its health", self.name)

    def _log_fault(self) -> None:
        held = self._clock() - self._mended_at > HELD_SECONDS
        self._faults = 1 if held else self._faults + 1
        if self._faults <= RELAPSES:
            log.warning("%s: %s", self.name, self.text)
        elif self._faults == RELAPSES + 1:
            log.warning("%s: keeps failing and coming back: look for a loose wire", self.name)


def cause(error: BaseException) -> str:
    match error.args:
        case int(), str(text):  # an errno and its meaning, as from the OS and from termios
            return text
    return str(error) or type(error).__name__
