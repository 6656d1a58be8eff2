"""`tableside report`: write a zip of diagnostics to send to whoever helps with a fault."""

import argparse

from firmware_host.maintenance.report import write_report
from firmware_host.maintenance.table_files import TableFiles

from . import archive_options, options

add_arguments = archive_options.add_arguments


def run(args: argparse.Namespace) -> int:
    with archive_options.output_file(args) as out:
        write_report(TableFiles(options.config_path(args), options.state_dir(args).absolute()), out)
    print(f"Wrote {args.file}. It holds no secret and no player's name.")
    return 0
