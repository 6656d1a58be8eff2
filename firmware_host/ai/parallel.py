"""Run numbered jobs in several processes, and yield their results in order."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import TypeVar

T = TypeVar("T")


class WorkerError(Exception):
    """A process could not start, or ended before its work was done."""


def cores() -> int:
    return len(os.sched_getaffinity(0))


@contextmanager
def in_parallel(work: Callable[[int], T], count: int, processes: int) -> Iterator[Iterator[T]]:
    """Yield an iterator over `work(0)` to `work(count - 1)`, computed in forked processes.

    No worker outlives the block or its parent. A `Pool` would hang on a worker that was killed, and
    an `Executor`'s workers on a parent that was. With a pipe each, either end notices.
    """
    processes = min(processes, count)
    pipes: list[Connection] = []
    workers: list[BaseProcess] = []
    try:
        # Ctrl-C reaches the whole group. The workers inherit this mask and leave it to the parent.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            for first in range(processes):
                workers.append(_start(work, range(first, count, processes), pipes))
        except OSError as error:
            raise WorkerError(f"cannot start {processes} processes: {error.strerror}") from error
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        yield _answers(pipes, count)
    finally:
        for worker in workers:
            worker.kill()
            worker.join()
        for pipe in pipes:
            pipe.close()


def _start(work: Callable[[int], object], numbers: range, pipes: list[Connection]) -> BaseProcess:
    ours, theirs = multiprocessing.Pipe(duplex=False)
    pipes.append(ours)

    def serve() -> None:
        for pipe in pipes:
            pipe.close()
        with suppress(BrokenPipeError):  # the parent is gone
            for number in numbers:
                theirs.send(work(number))

    worker = multiprocessing.get_context("fork").Process(target=serve)
    with theirs:
        worker.start()
    return worker


def _answers(pipes: Sequence[Connection], count: int) -> Iterator[T]:
    try:
        for number in range(count):
            yield pipes[number % len(pipes)].recv()
    except EOFError:
        raise WorkerError("a worker process died, perhaps for lack of memory") from None
