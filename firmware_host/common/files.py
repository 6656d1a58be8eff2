"""Write and remove files atomically, so that they survive a power cut, and hash their contents."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def atomic_write(path: Path, draft_name: str, mode: int) -> Iterator[BinaryIO]:
    """Open a draft beside `path`, which takes its place if the block succeeds."""
    draft = path.with_name(draft_name)
    draft.unlink(missing_ok=True)
    try:
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync(path.parent)


def replace_file(path: Path, data: str | bytes, mode: int = 0o640) -> None:
    """Write a file atomically: a power cut leaves either the old content or the new."""
    with atomic_write(path, f"{path.name}.new", mode) as file:
        file.write(data.encode() if isinstance(data, str) else data)


def remove_file(path: Path) -> None:
    if os.path.lexists(path):
        path.unlink()
        sync(path.parent)


def sync(path: Path) -> None:
    """Flush a file or a directory to the disk, with fsync."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def digest(data: bytes) -> str:
    import hashlib  # it loads OpenSSL, which is a tenth of a plain table's memory

    return hashlib.sha256(data).hexdigest()
