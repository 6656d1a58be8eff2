"""Runs slow work on threads, so that the web server goes on answering."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from aiohttp import web

from firmware_host.common.background import start_thread
from firmware_host.journal import Journal, StorageError

T = TypeVar("T")

MOST_WAITING = 8


class JobQueue:
    """Runs reads of the history one at a time, and answers 503 if too many are waiting."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._waiting = 0

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        if self._waiting >= MOST_WAITING:
            raise web.HTTPServiceUnavailable(text="The table is busy. Try again in a moment.\n")
        self._waiting += 1
        try:
            async with self._lock:
                return await on_a_thread(job, *arguments)
        except StorageError as error:
            raise web.HTTPServiceUnavailable(text=f"Cannot read the history: {error}.\n") from error
        finally:
            self._waiting -= 1

    async def after_renamings(self, journal: Journal, job: Callable[..., T], *arguments: Any) -> T:
        """Run a job that reads names, once any changed name has reached the past games."""
        await self.run(journal.wait_for_store)
        return await self.run(job, *arguments)


async def on_a_thread(work: Callable[..., T], *arguments: Any) -> T:
    """Like `asyncio.to_thread`, whose executor would hold up the end of the process."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work(*arguments))
        except Exception as error:
            future.set_exception(error)

    start_thread("web job", run)
    return await asyncio.wrap_future(future)
