"""`TableFiles`: one table's config file and state directory, and the config that they add up to."""

import socket
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from firmware_host.common.errors import CommandError
from firmware_host.common.files import digest
from firmware_host.common.language_files import name_of
from firmware_host.config import ConfigError
from firmware_host.config.layers import SETTINGS_LAYER, Layer, layer_files
from firmware_host.system.known_choices import KNOWN

UPLOADS = "files"  # in the state directory: files that came from the page or from a backup
MOST_FILE_BYTES = 10_000_000
_OPENING = "# Set at the table or on its settings page. This overrides the config file.\n"

OnFault = Callable[[ConfigError], object]


class MaintenanceError(CommandError):
    """Something that could not be done, and changed nothing. The message is for the owner."""


class BusyError(MaintenanceError):
    def __init__(self) -> None:
        super().__init__("the table is busy; answer what it is asking, or wait a moment")


class TableFiles(NamedTuple):
    config: Path | None
    state: Path

    @property
    def settings(self) -> Path:
        return self.state / SETTINGS_LAYER

    def layers(self, on_fault: OnFault = lambda _: None) -> list[Layer]:
        """Read the config's layers. Only a fault in the config file raises `ConfigError`."""
        from firmware_host.config.loader import read_layers  # a plain start does not need it

        return read_layers(layer_files(self.config, self.state), KNOWN, self.config, on_fault)

    def usable_layers(self, on_fault: OnFault = lambda _: None) -> list[Layer]:
        """Like `layers`, but a config file with a fault is left out."""
        try:
            return self.layers(on_fault)
        except ConfigError as error:
            on_fault(error)
            return self._replace(config=None).layers()

    def settings_text(self, values: Mapping[str, object]) -> str:
        """Write values as `settings.toml`, with relative paths so that the directory can move."""
        from firmware_host.config.writer import layer_text

        inside = f"{self.state.absolute()}/"
        near = {path: path.removeprefix(inside) for path in named_files(values).values()}
        return _OPENING + layer_text(repointed(values, near))

    def identity(self) -> str:
        """An ID that differs between any two tables, even on one machine."""
        machine = socket.gethostname()
        with suppress(OSError):
            machine = Path("/etc/machine-id").read_text().strip() or machine
        return digest(f"{machine} {self.state.resolve()!a}".encode())[:16]


def named_files(values: Mapping[str, Any]) -> dict[str, str]:
    """Return the paths that settings name, each by its slot: its key or, in a list, "key/name"."""
    from firmware_host.config.keys import SETTINGS

    named = {key: it for key, it in values.items() if it and SETTINGS[key].names_file}
    slots = {key: str(it) for key, it in named.items() if not SETTINGS[key].list}
    return slots | {f"{key}/{name_of(it)}": it for key in named.keys() - slots for it in named[key]}


def repointed(values: Mapping[str, Any], moves: Mapping[str, str]) -> dict[str, object]:
    """Return the settings with some paths of their files replaced."""
    changed = dict(values)
    for key in {slot.partition("/")[0] for slot in named_files(values)}:
        old = values[key]
        changed[key] = moves.get(old, old) if isinstance(old, str) else [*map(moves.get, old, old)]
    return changed


def upload_name(data: bytes, slot: str) -> str:
    """Name an upload by its hash, so that it never overwrites one that a rollback would need."""
    # One of a list keeps its own name after that, as this gives its language.
    return ".".join([f"{UPLOADS}/{digest(data)[:16]}", *slot.split("/")[1:]])
