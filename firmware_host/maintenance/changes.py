"""Check, write and roll back the settings layer. `daemon.owner.restarts` decides when."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from firmware_host.common.files import remove_file, replace_file
from firmware_host.common.names import is_stand_in
from firmware_host.common.same_name import is_blank, name_key, reads_like
from firmware_host.common.structs import replace
from firmware_host.config import Config, ConfigError
from firmware_host.config.keys import SETTINGS
from firmware_host.config.layers import Layer, merged
from firmware_host.config.loader import layer_from_data, read_layer
from firmware_host.config.look import check_logo, faults_in
from firmware_host.config.presets import BOARD, build
from firmware_host.config.schema import HistoryConfig
from firmware_host.config.tolerant_toml import Entry, entries
from firmware_host.config.writer import layer_text
from firmware_host.system.known_choices import KNOWN
from firmware_host.views.languages import seat_labels

from .table_files import UPLOADS, MaintenanceError, TableFiles, named_files

Values = dict[str, Any]

# After a change of one of these, nobody may be able to reach the table to put it right.
_VITAL = ("buttons.", "panel.", "web.address", "web.invite")
_HARMLESS = ("panel.dim_seconds", "panel.blank_seconds")


class SettingsError(MaintenanceError):
    def __init__(self, faults: Mapping[str, str]) -> None:
        super().__init__("; ".join(f"{key}: {cause}" for key, cause in faults.items()))
        self.causes = dict(faults)


class Change(NamedTuple):
    before: Values  # the settings layer
    after: Values
    password: str | None = None  # of the Wi-Fi, which no layer keeps


def layers_of(files: TableFiles) -> tuple[list[Layer], Values]:
    """Return the layers below the settings layer, and that layer's values."""
    with MaintenanceError.instead_of(ConfigError, "mend the config file first"):
        layers = files.layers()
    own = merged(layer for layer in layers if layer.path == files.settings)
    return [layer for layer in layers if layer.path != files.settings], own


def checked(files: TableFiles, edits: Mapping[str, object], has_page: bool = False) -> Change:
    """Validate edits by key. A string is parsed as in a file, and None removes the key.

    `has_page` tells whether the running table always serves its page.
    """
    if unknown := edits.keys() - SETTINGS.keys():
        raise SettingsError({key[:60]: "there is no such key" for key in sorted(unknown)[:10]})
    below, before = layers_of(files)
    wanted = {key: value for key, value in before.items() if key not in edits}
    wanted |= {key: _unbracketed(key, it) for key, it in edits.items() if it is not None}
    layer, faults = layer_from_data(files.settings, wanted, KNOWN, below)
    # The file has limits of its own, such as the length of a value.
    saved = layer_text(layer.values)
    if faults := faults or read_layer(files.settings, saved, KNOWN, below, open_files=False)[1]:
        raise SettingsError({fault.key: fault.message for fault in faults})
    for slot, path in named_files(layer.values).items():
        if (key := slot.partition("/")[0]) in edits:
            check_file(key, path)
    if "seats.names" in edits:
        _check_names(build(layer.values).seats.names)
    password = layer.values.pop("wifi.password", None)
    old, new = (build({**merged(below), **values}) for values in (before, layer.values))
    page_by_flag = has_page and not old.web.is_always_on  # --web or --virtual
    if _locks_out(new, page_by_flag) and not _locks_out(old, page_by_flag):
        way_in = "staff could never open the service menu again; set kiosk.code"
        raise SettingsError({"kiosk.enabled": way_in})
    return Change(before, layer.values, str(password) if password else None)


def _check_names(names: Sequence[str]) -> None:
    """Hold new names to the rules of the table. A config file may have older ones."""
    keys = [name_key(name) for name in names]
    for seat, (name, key) in enumerate(zip(names, keys, strict=True), 1):
        is_label = not is_stand_in(name) and reads_like(name, seat_labels())
        if is_label or is_blank(name):
            raise SettingsError({"seats.names": f"seat {seat} has no name that a person can have"})
        if (first := keys.index(key) + 1) < seat:
            raise SettingsError({"seats.names": f"seats {first} and {seat} are both one name"})


def _unbracketed(key: str, value: object) -> object:
    """Read a list that was copied from a config file, brackets and all, as that list."""
    if not SETTINGS[key].list:
        return value
    if isinstance(value, list):
        read = (_unbracketed(key, item) for item in value)
        return [item for it in read for item in (it if isinstance(it, list) else [it])]
    if re.fullmatch(r"""\s*\[\s*["'\u201c\u201e].*\]\s*""", str(value)):
        match list(entries(f"list = {value}")):
            case [Entry(value=list(items))]:
                return items
    return value


def check_file(key: str, path: str) -> None:
    """Read a file as its part will, so that it is refused now, and not by a failed trial."""
    from firmware_host.remote.mqtt.broker_connection import read_password, tls_context
    from firmware_host.remote.web.auth import read_token

    readers: dict[str, tuple[Callable[[str], object], str]] = {
        "look.logo": (partial(check_logo, is_new=True), "{}"),
        "web.token_file": (read_token, "{}"),
        "mqtt.password_file": (read_password, "the file has no usable password: {}"),
        "mqtt.ca_file": (tls_context, "the file has no usable certificate: {}"),
    }
    if SETTINGS[key].list:
        if faults := "\n".join(faults_in(key, [path])):
            raise SettingsError({key: faults})
        return
    read, fault = readers[key]
    try:
        read(path)
    except (OSError, ValueError) as error:
        raise SettingsError({key: fault.format(getattr(error, "strerror", error))}) from None


def _locks_out(config: Config, page_by_flag: bool) -> bool:
    has_key = config.buttons.staff is not None and config.preset != BOARD  # its socket may be empty
    no_menu = config.kiosk.enabled and not config.kiosk.code and not has_key
    # A page that is only on request has to be asked for in that menu.
    return no_menu and not (config.web.owner_code and (config.web.is_always_on or page_by_flag))


def needs_confirming(files: TableFiles, before: Values, after: Values) -> bool:
    old, new = config_with(files, before), config_with(files, after)
    vital = (it for key, it in SETTINGS.items() if key.startswith(_VITAL) and key not in _HARMLESS)
    return any(setting.value_in(old) != setting.value_in(new) for setting in vital)


def safe_for_trial(files: TableFiles, new: Config, before: Values) -> Config:
    """Return the new config without the changes whose effects a rollback could not undo.

    Lower caps delete games and counts. A broker retains what it is sent, under whatever name.
    A kiosk that has just been turned on erases the names in the game, and ends it when idle.
    """
    old = config_with(files, before)
    history = HistoryConfig(
        keep_games=max(old.history.keep_games, new.history.keep_games),
        keep_days=max(old.history.keep_days, new.history.keep_days),
    )
    kiosk = replace(new.kiosk, enabled=old.kiosk.enabled and new.kiosk.enabled)
    return replace(new, history=history, mqtt=old.mqtt, kiosk=kiosk)


def config_with(files: TableFiles, settings: Values) -> Config:
    return build({**merged(layers_of(files)[0]), **settings})


def write_settings(files: TableFiles, values: Values) -> None:
    if values:
        replace_file(files.settings, files.settings_text(values))
    else:
        remove_file(files.settings)


def remove_unused_uploads(files: TableFiles, besides: Collection[str] = ()) -> None:
    with suppress(OSError, ConfigError):  # the next change tries again
        named = {path for layer in files.layers() for path in named_files(layer.values).values()}
        for upload in (files.state / UPLOADS).glob("*"):
            if str(upload) not in (*named, *besides):
                upload.unlink()


def roll_back(files: TableFiles, before: Values, after: Values) -> None:
    """Write the old settings back, except for keys that an edit on the card has since removed."""
    now: Values = {}
    with suppress(OSError, ValueError):
        now = read_layer(files.settings, files.settings.read_text(), KNOWN)[0].values
    wanted = SETTINGS.keys() - (after.keys() - now.keys() if now else set())
    write_settings(files, {key: it for key, it in before.items() if key in wanted})
