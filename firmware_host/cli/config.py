"""`tableside config`: print a starting file, or check one."""

import argparse
from contextlib import suppress
from pathlib import Path

from firmware_host.common.errors import UsageError
from firmware_host.common.text import plain
from firmware_host.config import Config, ConfigError, load_config
from firmware_host.config.layers import layer_files, merged
from firmware_host.config.loader import read_layer
from firmware_host.config.messages import choose
from firmware_host.config.presets import PRESETS, build
from firmware_host.config.tolerant_toml import read_file
from firmware_host.config.writer import changes, origins, starting_file
from firmware_host.maintenance.table_files import TableFiles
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
        files = TableFiles(options.config_path(args), state)
        layers = files.layers(options.warn_of_fault)
        _print_verdict(files.config, build(merged(layers)), origins(layers))
    elif args.config:
        if args.config != SYSTEM_CONFIG:  # or an update would fail for a config that is in use
            _refuse_doubts(args.config)
        config = load_config(args.config, known=KNOWN)
        _print_verdict(args.config, config, changes(config))
    else:
        with UsageError.instead_of(ValueError, "--preset"):
            preset = choose(args.preset or "reference", PRESETS)
        print(starting_file(preset), end="")
    return 0


def _refuse_doubts(file: Path) -> None:
    """Refuse a broken catalogue or story, and Wi-Fi keys that may not be read as they are meant."""
    layer, faults = read_layer(file, text := read_file(file), KNOWN)
    is_exact = str(layer.values.get("wifi.name")) in text
    if doubts := [it for it in layer.doubts if it.key != "wifi.name" or not is_exact]:
        raise ConfigError(file, [*faults, *doubts])


def _print_verdict(config_file: Path | None, config: Config, lines: list[str]) -> None:
    verdict = "It differs from the reference build in:" if lines else "It is the reference build."
    print(f"{config_file or 'The config'} is good. {verdict}", *lines, sep="\n")
    for path in config.table.catalogues:
        from firmware_host.views.own_catalogues import shortcomings

        with suppress(ValueError):  # a broken one has been warned of
            print(*(plain(str(line)) for line in shortcomings(path)), sep="\n")
