"""Arguments, file access and output shared by `backup`, `restore` and `report`."""

import argparse
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from firmware_host.common.errors import CommandError
from firmware_host.common.files import sync
from firmware_host.config.layers import CARD_LAYER, SETTINGS_LAYER
from firmware_host.journal.state_files import STORE
from firmware_host.maintenance.table_files import TableFiles
from firmware_host.system.paths import SYSTEM_STATE

from . import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the zip file")
    options.add_config(parser)
    options.add_state_dir(parser)


@contextmanager
def table_files(args: argparse.Namespace) -> Iterator[TableFiles]:
    """Yield the table's files. Root switches to the service's user while it works on that user's.

    The service can write to its state directory, so a symlink there could lead root anywhere.
    """
    files = TableFiles(options.config_path(args), options.state_dir(args).absolute())
    user, group = os.geteuid(), os.getegid()
    try:
        if user == 0 and files.state == SYSTEM_STATE:
            os.setegid(files.state.stat().st_gid)
            os.seteuid(files.state.stat().st_uid)
        yield files
    finally:
        os.seteuid(user)
        os.setegid(group)


@contextmanager
def output_file(args: argparse.Namespace) -> Iterator[BinaryIO]:
    """Open FILE for an atomic write, with permissions for its owner only."""
    path, config = args.file.resolve(), options.config_path(args)
    if path.exists() and not path.is_file():
        raise CommandError(f"{args.file} is not a file; name one, such as {args.file}/table.zip")
    own = path.name.startswith(STORE) or path.name in (CARD_LAYER, SETTINGS_LAYER)
    if own or (config and path == config.resolve()):
        raise CommandError(f"{args.file} is one of the table's own files; name another")
    try:
        descriptor, draft = tempfile.mkstemp(".part", dir=path.parent)
    except OSError as error:
        raise CommandError(f"cannot write {args.file}: {error.strerror}") from error
    try:
        with os.fdopen(descriptor, "wb") as file:
            with suppress(KeyError, ValueError, OSError):
                os.fchown(descriptor, int(os.environ["SUDO_UID"]), int(os.environ["SUDO_GID"]))
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
        sync(path.parent)
    finally:
        Path(draft).unlink(missing_ok=True)
