"""`tableside backup`: one zip of the store and the config, also while the table runs."""

import argparse
import sys

from firmware_host.common.errors import CommandError
from firmware_host.maintenance.backup import write_backup

from . import archive_options

add_arguments = archive_options.add_arguments


def run(args: argparse.Namespace) -> int:
    with archive_options.output_file(args) as out, archive_options.table_files(args) as files:
        if not files.state.is_dir():  # a mistyped path must not look like a table with no games
            raise CommandError(f"there is no table's state directory at {files.state}")
        for line in write_backup(files, out):
            print(line, file=sys.stderr)
    print(f"Backed up {files.state} to {args.file}. It holds names and passwords: keep it safe.")
    return 0
