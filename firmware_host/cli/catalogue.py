"""`tableside catalogue`: print a PO file with every message, to translate."""

import argparse
import sys

from firmware_host.common.errors import UsageError
from firmware_host.common.language_files import code_of
from firmware_host.views.own_catalogues import to_translate

from . import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("code", metavar="CODE", help="the language, such as nl or pt_BR")
    options.add_config(parser)
    options.add_state_dir(parser)


def run(args: argparse.Namespace) -> int:
    options.config(args)  # its own catalogues fill the texts in
    with UsageError.instead_of(ValueError, args.code):
        sys.stdout.buffer.write(to_translate(code_of(f"{args.code}.po")).encode())
    return 0
