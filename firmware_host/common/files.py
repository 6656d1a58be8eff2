"""Write and remove files atomically, so that they survive a power cut, and hash their contents."""

import os
from pathlib import Path


def replace_file(path: Path, data: str | bytes, mode: int = 0o640) -> None:
    """Write a file atomically: a power cut leaves either the old content or the new."""
    draft = path.with_name(f"{path.name}.new")
    draft.unlink(missing_ok=True)
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
        file.write(data.encode() if isinstance(data, str) else data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    sync(path.parent)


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
