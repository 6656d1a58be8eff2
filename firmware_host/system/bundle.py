"""An update's bundle: a zip of a release's wheels, its lock file and its installer."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile

from firmware_host.common import archives
from firmware_host.common.archives import ArchiveError

from .client import HelperError

SUFFIX = ".tableside"
MANIFEST = "bundle.json"  # {"version": "1.1.0", "pythons": ["3.11", "3.13"]}
INSTALLER = "systemd/install.sh"
MOST_BYTES = 300_000_000


def version_of(path: Path) -> str:
    """Check a whole bundle and return its version, or raise `HelperError`."""
    with path.open("rb") as file, _opened(file) as (archive, version):
        if archive.testzip():
            raise BadZipFile
        return version


def unpack(file: BinaryIO, folder: Path) -> str:
    """Unpack a bundle and return its version, or raise `HelperError`."""
    with _opened(file) as (archive, version):
        archive.extractall(folder)
        return version


@contextmanager
def _opened(file: BinaryIO) -> Iterator[tuple[ZipFile, str]]:
    refusal = HelperError.instead_of(ArchiveError, "this file cannot be installed")
    with refusal, archives.opened(file, MOST_BYTES) as archive:
        yield archive, _version(archive)


def _version(archive: ZipFile) -> str:
    try:
        archive.getinfo(INSTALLER)
        with archive.open(MANIFEST) as manifest:
            facts = json.loads(manifest.read(1000))
        version, pythons = facts["version"], list(facts["pythons"])
        if not re.fullmatch(r"[\w.+-]{1,40}", version):
            raise ValueError
    except (KeyError, TypeError, ValueError):
        raise ArchiveError("it is not a Tableside update") from None
    if (python := "{}.{}".format(*sys.version_info)) not in pythons:
        raise ArchiveError(f"it was not made for this system, which has Python {python}")
    return str(version)
