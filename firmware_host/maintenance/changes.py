"""Change the settings layer: checked first, then on trial until the table has shown that it works.

The trial's file is written before the change, and removed only once the change has passed. So a
start that finds a trial which has already had its one start undoes it, whatever ended that run.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from firmware_host.common.files import remove_file, replace_file
from firmware_host.config import Config, ConfigError
from firmware_host.config.keys import SETTINGS
from firmware_host.config.layers import Layer, merged
from firmware_host.config.loader import layer_from_data, read_layer
from firmware_host.config.presets import build
from firmware_host.config.writer import layer_text
from firmware_host.system.known_choices import KNOWN

from .table_files import TRIAL, UPLOADS, MaintenanceError, TableFiles, named_files

Values = dict[str, Any]
Scalar = str | bool | int | float
Edit = Scalar | list[Scalar] | None  # None goes back to what the other layers say

# After a change of one of these, nobody may be able to reach the table to put it right.
_VITAL = ("buttons.", "panel.", "web.address", "web.invite")
_HARMLESS = ("panel.dim_seconds", "panel.blank_seconds")


class SettingsError(MaintenanceError):
    def __init__(self, faults: Mapping[str, str]) -> None:
        super().__init__("; ".join(f"{key}: {cause}" for key, cause in faults.items()))
        self.faults = dict(faults)


class Change(NamedTuple):
    before: Values  # the settings layer
    after: Values
    password: str | None = None  # of the Wi-Fi, which no layer keeps


class Trial(msgspec.Struct):
    before: Values
    after: Values
    needs_confirming: bool
    working: list[str]  # the parts that did before
    started: bool = False
    spare_starts: int = 0  # that may end early, as by a power cut, before it is undone


def layers_of(files: TableFiles) -> tuple[list[Layer], Values]:
    """The layers below the settings, and what the settings hold."""
    try:
        layers = files.layers()
    except ConfigError as error:
        raise MaintenanceError(f"mend the config file first: {error}") from error
    own = merged(layer for layer in layers if layer.path == files.settings)
    return [layer for layer in layers if layer.path != files.settings], own


def checked(files: TableFiles, edits: Mapping[str, Edit]) -> Change:
    """Each value is read as it would be from a file, so "GPIO17" and "mon-fri 9-17" both do."""
    if unknown := edits.keys() - SETTINGS.keys():
        raise SettingsError({key[:60]: "there is no such key" for key in sorted(unknown)[:10]})
    below, before = layers_of(files)
    wanted = {key: value for key, value in before.items() if key not in edits}
    wanted |= {key: value for key, value in edits.items() if value is not None}
    layer, faults = layer_from_data(files.settings, wanted, KNOWN, below)
    # The file has limits of its own, such as the length of a value.
    saved = layer_text(layer.values)
    if faults := faults or read_layer(files.settings, saved, KNOWN, below, open_logo=False)[1]:
        raise SettingsError({fault.key: fault.message for fault in faults})
    password = layer.values.pop("wifi.password", None)
    old, new = (build({**merged(below), **values}) for values in (before, layer.values))
    if _locks_out(new) and not _locks_out(old):
        way_in = "staff could never open the service menu again; set kiosk.code or buttons.staff"
        raise SettingsError({"kiosk.enabled": way_in})
    return Change(before, layer.values, str(password) if password else None)


def _locks_out(config: Config) -> bool:
    no_menu = config.kiosk.enabled and not config.kiosk.code and config.buttons.staff is None
    return no_menu and not config.web.owner_code


def needs_confirming(old: Config, new: Config) -> bool:
    vital = (it for key, it in SETTINGS.items() if key.startswith(_VITAL) and key not in _HARMLESS)
    return any(setting.value_in(old) != setting.value_in(new) for setting in vital)


def write_trial(files: TableFiles, trial: Trial) -> None:
    replace_file(files.state / TRIAL, msgspec.json.encode(trial, enc_hook=str))


def read_trial(files: TableFiles) -> Trial | None:
    with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
        return msgspec.json.decode((files.state / TRIAL).read_bytes(), type=Trial)
    return None


def write_settings(files: TableFiles, values: Values) -> None:
    if values:
        replace_file(files.settings, files.settings_text(values))
    else:
        remove_file(files.settings)


def keep(files: TableFiles) -> None:
    """End the trial, and remove the uploads that nothing names any more."""
    remove_file(files.state / TRIAL)
    named = {path for layer in files.layers() for path in named_files(layer.values).values()}
    for upload in (files.state / UPLOADS).glob("*"):
        if str(upload) not in named:
            upload.unlink()


def undo(files: TableFiles, trial: Trial) -> None:
    """A key that has been edited on the card meanwhile is no longer here, and is left at that."""
    now: Values = {}
    with suppress(OSError, ValueError):
        now = read_layer(files.settings, files.settings.read_text(), KNOWN)[0].values
    dropped = trial.after.keys() - now.keys() if now else set()
    known = trial.before.keys() & SETTINGS.keys()
    write_settings(files, {key: it for key, it in trial.before.items() if key in known - dropped})
    remove_file(files.state / TRIAL)
