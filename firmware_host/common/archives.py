"""Open a zip file that came from outside. Its list of contents is checked before any is read."""

import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

MOST_FILES = 500
MOST_LIST_BYTES = 200_000
_PLAIN_PATH = re.compile(r"(?!.{200})(?:\w[\w.+-]*/){0,3}(?:\w[\w.+@-]*)?", re.ASCII)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)


class ArchiveError(Exception):
    """A file that is cut, foreign or unsafe. The message says which."""


@contextmanager
def opened(file: BinaryIO, most_bytes: int) -> Iterator[zipfile.ZipFile]:
    """Damage that shows while the archive is being read also becomes an `ArchiveError`."""
    try:
        _check_length_of_list(file)
        with zipfile.ZipFile(file) as archive:
            _check_list(archive.infolist(), most_bytes)
            yield archive
    except _DAMAGE as error:
        raise ArchiveError("it is cut short, damaged or no zip file") from error


def unpack(archive: zipfile.ZipFile, folder: Path) -> None:
    """Only plain files come out, and no more of each than the list said."""
    for member in archive.infolist():
        if not member.is_dir():
            target = folder / member.filename
            target.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(member) as source, target.open("xb") as copy:
                shutil.copyfileobj(source, copy)


def _check_length_of_list(file: BinaryIO) -> None:
    """`ZipFile` would read a list of a million names whole."""
    file.seek(max(0, file.seek(0, 2) - 2**16 - 22))
    _, found, end = file.read().rpartition(b"PK\x05\x06")
    if found and int.from_bytes(end[8:12], "little") > MOST_LIST_BYTES:
        raise ArchiveError(f"it holds over {MOST_FILES} files")


def _check_list(members: list[zipfile.ZipInfo], most_bytes: int) -> None:
    if len(members) > MOST_FILES:
        raise ArchiveError(f"it holds over {MOST_FILES} files")
    if sum(member.file_size for member in members) > most_bytes:
        raise ArchiveError(f"it holds over {most_bytes // 10**6} MB")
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
