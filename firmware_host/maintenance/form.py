"""The config's schema and its values now, as the form that the settings page draws."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from msgspec import inspect

from firmware_host.config import Config
from firmware_host.config.keys import SECTIONS, SETTINGS, Setting
from firmware_host.config.layers import CARD_LAYER, Layer, merged
from firmware_host.config.places import countries, zones_in_use
from firmware_host.config.presets import build
from firmware_host.config.values import takes
from firmware_host.config.writer import as_toml
from firmware_host.system.known_choices import KNOWN

from .table_files import TableFiles

# The keys and sections in each group of the form. Any other section is a group of its own.
_GROUPS = {
    "Parts": ("preset", "buttons", "panel", "strip", "leds", "lamps", "buzzer", "speech"),
    "Players": ("seats", "table"),
    "Kiosk": ("kiosk",),
    "Opening hours": ("kiosk.hours", "kiosk.closed", "kiosk.special_hours"),
    "Look": ("look",),
    "Network": ("wifi", "web"),
    "Clock": ("clock",),
    "Other systems": ("control", "cues", "mqtt"),
}
_GROUP_OF = {name: group for group, names in _GROUPS.items() for name in names}
_NEED_ROOT = ("wifi", "clock")
_SECRETS = ("wifi.password", "web.owner_code")


def settings_form(files: TableFiles, installed: bool) -> list[dict[str, Any]]:
    layers = files.layers()
    config = build(merged(layers))
    groups: dict[str, list[Setting]] = {group: [] for group in _GROUPS}
    for key, setting in SETTINGS.items():
        if installed or setting.section not in _NEED_ROOT:
            group = _GROUP_OF.get(key) or _GROUP_OF.get(setting.section, setting.section.title())
            groups.setdefault(group, []).append(setting)
    return [
        {
            "title": title,
            "sections": [
                {
                    "title": SECTIONS.get(section, "The board that it is built on."),
                    "settings": [_field(it, config, layers, files) for it in same_section],
                }
                for section, same_section in groupby(settings, lambda it: it.section)
            ],
        }
        for title, settings in groups.items()
        if settings
    ]


def _field(
    setting: Setting, config: Config, layers: Sequence[Layer], files: TableFiles
) -> dict[str, Any]:
    key, value = setting.key, setting.value_in(config)
    places = {files.config: "config", files.state / CARD_LAYER: "card", files.settings: "settings"}
    origins = [places[layer.path] for layer in layers if key in layer.values]
    choices = _choices(setting, value)
    return {
        "key": key,
        "label": setting.name.replace("_", " ").capitalize(),
        "description": setting.description,
        "takes": takes(setting),
        "control": _control(setting, choices),
        "choices": choices,
        "value": None if key in _SECRETS else _as_typed(setting, value),
        "origin": origins[-1] if origins else "default",
    }


def _control(setting: Setting, choices: list[tuple[str, str]]) -> str:
    if setting.key in _SECRETS:
        return "secret"
    if setting.names_file:
        return "file"
    if setting.list:
        has_commas = setting.kind == "invitation" or _GROUP_OF.get(setting.key) == "Opening hours"
        return "lines" if has_commas else "text"
    if isinstance(setting.type, inspect.BoolType):
        return "switch"
    return "choice" if choices else "text"


def _choices(setting: Setting, value: object) -> list[tuple[str, str]]:
    """List a drop-down's values with their labels, or nothing if the setting has none."""
    named: dict[str, str] = {}
    if isinstance(setting.type, inspect.LiteralType):
        named = {str(it): str(it) for it in setting.type.values}
    elif setting.key in KNOWN:
        named = {it: it for it in KNOWN[setting.key]()}
    elif setting.kind == "country":
        named = {code: name for name, code in sorted(countries().items())}
    elif setting.kind == "time zone":
        named = {zone: zone.replace("_", " ") for zone in zones_in_use()}
    if named and value is not None and not setting.list:
        named.setdefault(str(value), str(value))
    return list(({"": "Not set"} | named if named and setting.optional else named).items())


def _as_typed(setting: Setting, value: object) -> object:
    if isinstance(value, tuple):
        return [_as_typed(setting, item) for item in value]
    if value is None or isinstance(value, str):
        return str(value or "")
    if isinstance(value, bool):
        return value
    return as_toml(setting, value)
