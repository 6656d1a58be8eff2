"""The flags that several commands share, and the config and history that they name."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from firmware_host.common.errors import CommandError
from firmware_host.config import Config, ConfigError, load_config
from firmware_host.system.known_choices import KNOWN
from firmware_host.system.paths import SYSTEM_CONFIG, SYSTEM_STATE

if TYPE_CHECKING:
    from firmware_host.journal import History


def add_config(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config",
        type=Path,
        metavar="FILE",
        help=f"a TOML file of what differs from the defaults (default: {SYSTEM_CONFIG}, if there)",
    )


def add_excel(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument(
        "--excel", action="store_true", help="with semicolons, as a German or French Excel needs"
    )


def add_state_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--state-dir", type=Path, metavar="DIR", help="where games, settings and counts are kept"
    )


def config_path(args: argparse.Namespace) -> Path | None:
    return args.config or (SYSTEM_CONFIG if os.access(SYSTEM_CONFIG, os.F_OK) else None)


def config(args: argparse.Namespace, faults: list[ConfigError] | None = None) -> Config:
    """A fault in a layer of the state directory stops nothing. It is added to `faults`."""

    def note(error: ConfigError) -> None:
        warn(error)
        if faults is not None:
            faults.append(error)

    try:
        return load_config(config_path(args), known=KNOWN, state=layers_dir(args), on_fault=note)
    except ConfigError as error:
        raise CommandError(str(error)) from error


def layers_dir(args: argparse.Namespace) -> Path | None:
    """The command's state directory. The service's goes with its config file."""
    if config_path(args) == SYSTEM_CONFIG and not getattr(args, "state_dir", None):
        return SYSTEM_STATE
    return state_dir(args) if "state_dir" in args else None


def warn(error: ConfigError) -> None:
    print(f"tableside: going on without part of a file: {error}", file=sys.stderr)


def state_dir(args: argparse.Namespace) -> Path:
    """The flag, else the installed service's directory if this user may use it, else their own."""
    if args.state_dir:
        return Path(args.state_dir)
    # Its owner keeps to it even when the card has turned read-only.
    if os.access(SYSTEM_STATE, os.W_OK) or _is_mine(SYSTEM_STATE):
        return SYSTEM_STATE
    from platformdirs import user_state_path

    return user_state_path("tableside")


def _is_mine(path: Path) -> bool:
    return os.access(path, os.F_OK) and path.stat().st_uid == os.geteuid()


@contextmanager
def history(args: argparse.Namespace) -> Iterator["History"]:
    """The history that a command is asked about. Any fault in reading it becomes a message."""
    from firmware_host.journal import History, StorageError

    history = History(_history_dir(args))
    try:
        if args.state_dir:  # a mistyped path must not pass for a table with no games
            os.scandir(history.directory).close()
    except OSError as error:
        raise CommandError(f"cannot read {history.directory}: {error.strerror}") from error
    try:
        yield history
    except StorageError as error:
        raise CommandError(f"cannot read {history.directory}: {error}") from error


def _history_dir(args: argparse.Namespace) -> Path:
    """To read needs no right to write, so the service's games stand in for having none."""
    directory = state_dir(args)
    if args.state_dir or os.access(directory, os.F_OK):
        return directory
    return SYSTEM_STATE if os.access(SYSTEM_STATE, os.F_OK) else directory
