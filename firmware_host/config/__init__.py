"""The config file, from TOML to checked values, and what follows from those values."""

from collections.abc import Callable, Mapping
from pathlib import Path

from .addresses import parse_address
from .colours import seat_colours
from .layers import layer_files, merged
from .messages import ConfigError, shown_file
from .schema import Choices, Config, KioskConfig, LookConfig, SeatsConfig, WebConfig


def load_config(
    path: Path | None = None,
    *,
    known: Mapping[str, Choices] | None = None,
    state: Path | None = None,
    on_fault: Callable[[ConfigError], object] | None = None,
) -> Config:
    """Load a config: the preset, then the file at `path`, then the layers in the `state` directory.

    All of a file's faults are raised together, as one `ConfigError`. If `on_fault` is given, it
    gets the faults of the state directory's layers instead: each invalid key there is ignored, and
    the other keys still apply.

    `known` gives the choices for "kiosk.games" and "table.language", which otherwise accept any
    word. A function in place of the choices is called only if a file sets that key.
    """
    if not (paths := layer_files(path, state)):
        return Config()
    from .loader import read_layers  # not needed by a table with no config file
    from .presets import build

    return build(merged(read_layers(paths, known or {}, path and Path(path), on_fault)))
