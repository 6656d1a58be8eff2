"""Query a store without changing a byte of it, or adding a file beside it.

A read-only connection is not enough: SQLite would still make a log and an index, and delete the
log of an empty file. So how the store is opened depends on which files are there.
"""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TypeVar

from .database import migrate, pending_migrations
from .state_files import INDEX, LOG, STORE, connect, head, size, stamp
from .storage_errors import DamagedError, StorageError, storage_errors

T = TypeVar("T")

ATTEMPTS = 10
REPEATS = 3  # a fault is only raised after this many repeats with the files unchanged
PAUSE = 0.002
BUSY_SECONDS = 0.7
LOG_HEADER = 32
# A log opens with one of two marks, its format, and the page size. See sqlite.org/fileformat.html.
_LOG_HEADERS = tuple(
    bytes.fromhex(f"{mark} 002de218 {1 << power:08x}")
    for mark in ("377f0682", "377f0683")
    for power in range(9, 17)
)


def read(directory: Path, query: Callable[[sqlite3.Connection], T]) -> T:
    """Run a query on a consistent snapshot, migrated if need be. A missing store is empty."""

    def file_states() -> object:
        with storage_errors():
            return stamp(directory / STORE), (directory / INDEX).exists()

    faults = []
    for _ in range(ATTEMPTS):
        before = file_states()
        try:
            with storage_errors(), ExitStack() as stack:
                db, locked = _open_for_reading(directory, stack)
                db.execute("BEGIN")
                answer = query(_migrated(db, stack))
            if locked or file_states() == before:
                return answer
        except StorageError as error:
            # A table that starts, stops or writes its index can fail a reader briefly, so retry.
            faults.append((str(error), before, file_states()))
            if faults[-REPEATS:] == [(str(error), before, before)] * REPEATS:
                raise
        time.sleep(PAUSE)
    raise StorageError("the store keeps changing: try again")


@contextmanager
def scratch_copy(directory: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="tableside-") as scratch:
        for name in (STORE, LOG):
            if size(directory / name):
                shutil.copyfile(directory / name, Path(scratch, name))
        yield Path(scratch, STORE)


def _open_for_reading(directory: Path, stack: ExitStack) -> tuple[sqlite3.Connection, bool]:
    """Open the store, and return the connection and whether SQLite's locks protect it."""
    store = directory / STORE
    logged = size(directory / LOG) > LOG_HEADER
    if logged and not head(directory / LOG, LOG_HEADER).startswith(_LOG_HEADERS):
        raise DamagedError("its log cannot be read")
    if not size(store):
        if logged:
            raise DamagedError("only its log is left")
        return stack.enter_context(closing(sqlite3.connect(":memory:"))), False
    locked = logged and (directory / INDEX).exists()
    if locked:
        db = connect(store, "mode=ro&readonly_shm=1", BUSY_SECONDS)
    elif logged:  # a backup that left the index out
        db = connect(stack.enter_context(scratch_copy(directory)))
    else:
        db = connect(store, "mode=ro&immutable=1")
    return stack.enter_context(closing(db)), locked


def _migrated(db: sqlite3.Connection, stack: ExitStack) -> sqlite3.Connection:
    if not pending_migrations(db):
        return db
    copy = stack.enter_context(closing(sqlite3.connect(":memory:")))
    db.backup(copy)
    migrate(copy)
    return copy
