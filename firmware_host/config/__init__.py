"""The config file, from TOML to checked values, and what follows from those values."""

from collections.abc import Callable, Mapping
from pathlib import Path

from .addresses import parse_address, parse_receiver
from .calendar import is_open
from .colours import seat_colours
from .layers import layer_files, merged
from .messages import ConfigError, shown_file
from .schema import (
    ButtonName,
    ButtonsConfig,
    BuzzerConfig,
    Choices,
    Config,
    ControlConfig,
    CueName,
    CuesConfig,
    GeneralConfig,
    HistoryConfig,
    KioskConfig,
    LampsConfig,
    LedsConfig,
    LookConfig,
    MqttConfig,
    PanelConfig,
    SeatsConfig,
    SpeechConfig,
    StripConfig,
    WebConfig,
)
from .wiring import pins_in_use, pixel_map

__all__ = [
    "ButtonName",
    "ButtonsConfig",
    "BuzzerConfig",
    "Config",
    "ConfigError",
    "ControlConfig",
    "CueName",
    "CuesConfig",
    "GeneralConfig",
    "HistoryConfig",
    "KioskConfig",
    "LampsConfig",
    "LedsConfig",
    "LookConfig",
    "MqttConfig",
    "PanelConfig",
    "SeatsConfig",
    "SpeechConfig",
    "StripConfig",
    "WebConfig",
    "is_open",
    "load_config",
    "parse_address",
    "parse_receiver",
    "pins_in_use",
    "pixel_map",
    "seat_colours",
    "shown_file",
]


def load_config(
    path: Path | None = None,
    *,
    known: Mapping[str, Choices] | None = None,
    state: Path | None = None,
    on_fault: Callable[[ConfigError], object] | None = None,
) -> Config:
    """Read a config file over its preset, and the layers in a `state` directory over that.

    All the faults of a file are raised as one `ConfigError`. `known` gives the choices of
    "kiosk.games" and "table.language", which otherwise take any word. A function in place of the
    choices is called only if a file sets its key. With `on_fault`, a fault in one of the state
    directory's layers goes there, and costs only the keys that it is about.
    """
    if not (paths := layer_files(path, state)):
        return Config()
    from .loader import read_layers  # a table without a file starts without the reader
    from .presets import build

    return build(merged(read_layers(paths, known or {}, path and Path(path), on_fault)))
