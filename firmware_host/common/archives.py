"""Open an untrusted zip file safely. Its directory is validated before any member is read.

A zip that somebody has unpacked and packed again reads like the original.
"""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import BinaryIO

MAX_FILES = 500
MAX_DIRECTORY_BYTES = 200_000
_PLAIN_PATH = re.compile(r"(?!.{200})(?:\w[\w.+-]*/){0,3}\w[\w.+@-]*", re.ASCII)
# What file managers leave in a folder, or add when they pack one.
_CLUTTER = re.compile(
    r"(?i)(?:^|/)(?:__MACOSX/|(?:\._[^/]*|\.DS_Store|\.directory|Icon\r|Thumbs\.db|desktop\.ini)$)"
)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)


class ArchiveError(Exception):
    """A zip file is truncated, damaged, too large or unsafe. The message says which."""


@contextmanager
def opened(file: BinaryIO, max_bytes: int) -> Iterator[zipfile.ZipFile]:
    """Validate and open a zip file. Damage found later in the block raises `ArchiveError` too.

    What is yielded is safe to extract: it has only regular files, with plain and distinct paths.
    """
    try:
        _check_directory_size(file)
        with zipfile.ZipFile(file) as archive:
            _undo_repacking(archive)
            _check_members(archive.infolist(), max_bytes)
            yield archive
    except _DAMAGE as error:
        raise ArchiveError("it is cut short, damaged or no zip file") from error


def _check_directory_size(file: BinaryIO) -> None:
    """Reject a huge central directory, which `ZipFile` would read into memory whole."""
    file.seek(max(0, file.seek(0, 2) - 2**16 - 22))
    _, found, end = file.read().rpartition(b"PK\x05\x06")
    if found and int.from_bytes(end[8:12], "little") > MAX_DIRECTORY_BYTES:
        raise ArchiveError(f"it holds over {MAX_FILES} files")


def _undo_repacking(archive: zipfile.ZipFile) -> None:
    """List only the real files, by their paths inside any folders that enclose them all."""
    members = [it for it in archive.infolist() if not it.filename.endswith(("/", "\\"))]
    from_windows = all("\\" in it.filename for it in members if "/" in it.filename)
    paths = {it: it.filename.replace("\\", "/" if from_windows else "\\") for it in members}
    files = {member: path for member, path in paths.items() if not _CLUTTER.search(path)}
    levels = zip(*(path.split("/")[:-1] for path in files.values()), strict=False)
    folders = [names[0] for names in takewhile(lambda names: len(set(names)) == 1, levels)]
    leads_out = "" in folders or ".." in folders  # left in place, to be refused as odd
    for member, path in files.items():
        member.filename = path if leads_out else path.split("/", len(folders))[-1]
    archive.filelist = list(files)
    archive.NameToInfo = {member.filename: member for member in files}


def _check_members(members: list[zipfile.ZipInfo], max_bytes: int) -> None:
    """Reject too many or too large members, unsafe or clashing paths, and encryption."""
    if len(members) > MAX_FILES:
        raise ArchiveError(f"it holds over {MAX_FILES} files")
    if sum(member.file_size for member in members) > max_bytes:
        raise ArchiveError(f"it holds over {max_bytes // 10**6} MB")
    names = [member.filename for member in members]
    for member, name in zip(members, names, strict=True):
        clashes = any(other.startswith(f"{name}/") for other in names)
        if not _PLAIN_PATH.fullmatch(name) or names.count(name) > 1 or clashes:
            raise ArchiveError(f"it holds an odd path, {name[:60]!a}")
        if member.header_offset < 0:
            raise zipfile.BadZipFile
        locked = member.flag_bits & 1
        if locked or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ArchiveError("it is encrypted, or packed in an unusual way")
