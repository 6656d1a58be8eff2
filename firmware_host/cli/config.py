"""`tableside config`: print a starting file, or check one."""

import argparse
from pathlib import Path

from firmware_host.common.errors import WRONG_CALL, CommandError
from firmware_host.config.layers import layer_files
from firmware_host.config.loader import read_layers
from firmware_host.config.messages import choose
from firmware_host.config.presets import PRESETS
from firmware_host.config.writer import changes, origins, starting_file
from firmware_host.system.known_choices import KNOWN
from firmware_host.system.paths import SYSTEM_CONFIG, SYSTEM_STATE

from . import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "config",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="check this file, and show what it sets",
    )
    either.add_argument("--config", dest="flagged", type=Path, help=argparse.SUPPRESS)
    either.add_argument(
        "--preset", metavar="NAME", help=f"print the starting file for: {', '.join(PRESETS)}"
    )
    parser.add_argument(
        "--state-dir",
        type=Path,
        metavar="DIR",
        help="add what was set on the card and at the table, and say where each value came from",
    )


def run(args: argparse.Namespace) -> int:
    args.config = args.config or args.flagged  # other commands take --config, so this one does too
    installed = args.config == SYSTEM_CONFIG and layer_files(None, SYSTEM_STATE)
    if state := args.state_dir or (installed and SYSTEM_STATE):
        return _explain(options.config_path(args), state)
    del args.state_dir  # a file is checked by itself
    if args.config is None:
        try:
            preset = choose(args.preset or "reference", PRESETS)
        except ValueError as error:
            raise CommandError(f"--preset: {error}", WRONG_CALL) from error
        print(starting_file(preset), end="")
    elif lines := changes(options.config(args)):
        print(f"{args.config} is good. It differs from the reference build in:", *lines, sep="\n")
    else:
        print(f"{args.config} is good. It is the reference build.")
    return 0


def _explain(config_file: Path | None, state: Path) -> int:
    """Print the config's layers merged, with the file that each value came from."""
    layers = read_layers(layer_files(config_file, state), KNOWN, config_file, options.warn_of_fault)
    lines = origins(layers)
    verdict = "It differs from the reference build in:" if lines else "It is the reference build."
    print(f"{config_file or 'The config'} is good. {verdict}", *lines, sep="\n")
    return 0
