"""Open an untrusted zip file safely. Its directory is validated before any member is read."""

import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

MAX_FILES = 500
MAX_DIRECTORY_BYTES = 200_000
_PLAIN_PATH = re.compile(r"(?!.{200})(?:\w[\w.+-]*/){0,3}(?:\w[\w.+@-]*)?", re.ASCII)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)


class ArchiveError(Exception):
    """A zip file is truncated, damaged, too large or unsafe. The message says which."""


@contextmanager
def opened(file: BinaryIO, max_bytes: int) -> Iterator[zipfile.ZipFile]:
    """Validate and open a zip file. Damage found later in the block raises `ArchiveError` too."""
    try:
        _check_directory_size(file)
        with zipfile.ZipFile(file) as archive:
            _check_members(archive.infolist(), max_bytes)
            yield archive
    except _DAMAGE as error:
        raise ArchiveError("it is cut short, damaged or no zip file") from error


def unpack(archive: zipfile.ZipFile, folder: Path) -> None:
    """Extract an archive as regular files only, each no larger than its directory entry says."""
    for member in archive.infolist():
        if not member.is_dir():
            target = folder / member.filename
            target.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(member) as source, target.open("xb") as copy:
                shutil.copyfileobj(source, copy)


def _check_directory_size(file: BinaryIO) -> None:
    """Reject a huge central directory, which `ZipFile` would read into memory whole."""
    file.seek(max(0, file.seek(0, 2) - 2**16 - 22))
    _, found, end = file.read().rpartition(b"PK\x05\x06")
    if found and int.from_bytes(end[8:12], "little") > MAX_DIRECTORY_BYTES:
        raise ArchiveError(f"it holds over {MAX_FILES} files")


def _check_members(members: list[zipfile.ZipInfo], max_bytes: int) -> None:
    """Reject too many or too large members, unsafe or clashing paths, and encryption."""
    if len(members) > MAX_FILES:
        raise ArchiveError(f"it holds over {MAX_FILES} files")
    if sum(member.file_size for member in members) > max_bytes:
        raise ArchiveError(f"it holds over {max_bytes // 10**6} MB")
    names = [member.filename.rstrip("/") for member in members]
    for member, name in zip(members, names, strict=True):
        clashes = not member.is_dir() and any(other.startswith(f"{name}/") for other in names)
        if not _PLAIN_PATH.fullmatch(member.filename) or names.count(name) > 1 or clashes:
            raise ArchiveError(f"it holds an odd path, {member.filename[:60]!a}")
        if member.header_offset < 0:
            raise zipfile.BadZipFile
        locked = member.flag_bits & 1
        if locked or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ArchiveError("it is encrypted, or packed in an unusual way")
