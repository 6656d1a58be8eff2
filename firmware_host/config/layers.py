"""The files that a config comes from. A later one overrides an earlier one, key by key.

After the config file come two in the state directory: the last good copy of the file on the card,
and what was set at the table or on its settings page.
"""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from .messages import Fault

CARD_LAYER = "card.toml"
SETTINGS_LAYER = "settings.toml"


class Layer(NamedTuple):
    path: Path
    values: dict[str, object]  # by dotted key
    lines: dict[str, int]  # each key's line number
    doubts: Sequence[Fault] = ()  # about values that are in force all the same


def layer_files(config_file: Path | None, state: Path | None) -> list[Path]:
    own = [state / name for name in (CARD_LAYER, SETTINGS_LAYER)] if state else []
    return [*([Path(config_file)] if config_file else []), *filter(os.path.isfile, own)]


def merged(layers: Iterable[Layer]) -> dict[str, object]:
    return {key: value for layer in layers for key, value in layer.values.items()}
