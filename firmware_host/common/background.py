"""Starts every background thread and asyncio task, so that none can fail unseen.

A failure is logged, and shows in `health` for a minute. The thread is then run again. If it keeps
failing, or if it is a library's thread, which nobody can run again, the process is told to end.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec import Struct

log = logging.getLogger(__name__)

RESTART_SECONDS = 0.5
MOST_FAILURES = 5  # in a row, each within a minute of the last
REMEMBERED_SECONDS = 60.0


class Supervisor(Struct):
    """What has failed lately. There is one for the process, as there is one set of threads."""

    on_failure: Callable[[], None] = lambda: None
    end_process: Callable[[], None] = lambda: None
    failures: dict[str, tuple[float, str]] = {}  # by name: when, and why
    fatal: str | None = None  # why the process has to end

    def recent(self) -> dict[str, str]:
        since = time.monotonic() - REMEMBERED_SECONDS
        return {name: why for name, (at, why) in self.failures.copy().items() if at > since}

    def health(self) -> str:
        return "; ".join(f"{name} failed: {why}" for name, why in self.recent().items()) or "ok"


_supervisor = Supervisor()


@contextmanager
def supervised(
    on_failure: Callable[[], None], end_process: Callable[[], None]
) -> Iterator[Supervisor]:
    """Watch the process's threads. Both callbacks are made on the thread that failed."""
    global _supervisor

    def uncaught(args: threading.ExceptHookArgs) -> None:
        if isinstance(args.exc_value, Exception):
            report_failure(
                args.thread.name if args.thread else "thread", args.exc_value, fatal=True
            )

    before = _supervisor, threading.excepthook
    _supervisor, threading.excepthook = Supervisor(on_failure, end_process), uncaught
    try:
        yield _supervisor
    finally:
        _supervisor, threading.excepthook = before


def report_failure(name: str, error: BaseException, fatal: bool = False) -> None:
    """Only the first of a run of like failures is logged, so that none can fill the card."""
    supervisor = _supervisor
    # Not the error's own text, which could hold a secret or a name: health goes to the network.
    why = getattr(error, "strerror", None) or type(error).__name__
    if supervisor.recent().get(name) != why:
        log.error("%s failed.%s", name, "" if fatal else " Play goes on.", exc_info=error)
    supervisor.failures[name] = time.monotonic(), why
    if fatal:
        supervisor.fatal = f"the {name} thread has failed for good: {why}"
        supervisor.end_process()
    supervisor.on_failure()


@contextmanager
def reporting(name: str) -> Iterator[None]:
    """Report a failure and carry on. It goes round the body of a task, or any one-off job."""
    try:
        yield
    except Exception as error:
        report_failure(name, error)


def start_thread(name: str, work: Callable[[], object]) -> threading.Thread:
    """Run `work` on a new thread, and again after each failure, until it returns."""

    def run() -> None:
        failures = 0
        while failures < MOST_FAILURES:
            began = time.monotonic()
            try:
                work()
                return
            except Exception as error:
                failures = 1 if time.monotonic() - began > REMEMBERED_SECONDS else failures + 1
                report_failure(name, error, fatal=failures == MOST_FAILURES)
            time.sleep(RESTART_SECONDS)

    thread = threading.Thread(target=run, name=name, daemon=True)
    thread.start()
    return thread
