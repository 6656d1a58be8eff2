"""`TableFiles`: one table's config file and state directory, and the config that they add up to."""

import socket
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from firmware_host.common.files import digest
from firmware_host.config import ConfigError
from firmware_host.config.layers import SETTINGS_LAYER, Layer, layer_files
from firmware_host.system.known_choices import KNOWN

UPLOADS = "files"  # in the state directory: files that came from the page or from a backup
STAGED = "restore"  # a restore that has been decided, and is yet to be put in place
TRIAL = "trial.json"  # a change of settings that has yet to pass
MOST_FILE_BYTES = 10_000_000
_OPENING = "# Set at the table or on its settings page. This overrides the config file.\n"


class MaintenanceError(Exception):
    """Something that could not be done, and changed nothing. The message is for the owner."""


class TableFiles(NamedTuple):
    config: Path | None
    state: Path

    @property
    def settings(self) -> Path:
        return self.state / SETTINGS_LAYER

    def layers(self, on_fault: Callable[[ConfigError], object] = lambda _: None) -> list[Layer]:
        """As the table reads them. Raises `ConfigError` only for the config file."""
        from firmware_host.config.loader import read_layers  # a start without a file needs none

        return read_layers(layer_files(self.config, self.state), KNOWN, self.config, on_fault)

    def settings_text(self, values: Mapping[str, object]) -> str:
        """Files in the state directory are named from there, so that it can be moved."""
        from firmware_host.config.writer import layer_text

        inside = f"{self.state.absolute()}/"
        near = {key: path.removeprefix(inside) for key, path in named_files(values).items()}
        return _OPENING + layer_text({**values, **near})

    def identity(self) -> str:
        """Differs between any two tables, on two cards or on one machine."""
        machine = socket.gethostname()
        with suppress(OSError):
            machine = Path("/etc/machine-id").read_text().strip() or machine
        return digest(f"{machine} {self.state.resolve()!a}".encode())[:16]


def named_files(values: Mapping[str, object]) -> dict[str, str]:
    from firmware_host.config.keys import SETTINGS

    return {key: str(path) for key, path in values.items() if path and SETTINGS[key].names_file}


def upload_name(data: bytes) -> str:
    """By its content, so that a new file never takes the place of one that is still named."""
    return f"{UPLOADS}/{digest(data)[:16]}"
