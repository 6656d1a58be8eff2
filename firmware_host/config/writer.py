"""Write settings as TOML: a commented template, a layer's file, or the changed keys."""

import json
import re
import textwrap
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from . import wifi_text
from .keys import SETTINGS, Setting
from .layers import Layer, merged
from .messages import HIDDEN, shown_file
from .presets import build
from .schema import Config
from .values import is_ambiguous, takes

_OPENING = """\
## Tableside's settings. Every key is shown with its default, behind a "#".
## To change one, remove that "#". Check the result with: tableside config FILE
## Pins go by their BCM (GPIO) numbers, and relative paths start at this file's folder.
"""


def starting_file(preset: str = "reference") -> str:
    """A template with every key commented out. Prose has "##", so uncommenting all is harmless."""
    from .descriptions import HEADINGS, description

    config = build({"preset": preset})
    lines = [_OPENING]
    section = ""
    for setting in SETTINGS.values():
        if setting.section != section:
            section = setting.section
            lines += ["", f"## {HEADINGS[section]}", f"[{section}]", ""]
        prose = f"{description(setting.key)} Takes {allowed(setting)}."
        lines += [f"## {line}" for line in textwrap.wrap(prose, 97, break_on_hyphens=False)]
        off = "" if setting.key == "preset" else "# "
        lines += [f"{off}{setting.name} = {as_toml(setting, setting.value_in(config))}", ""]
    return "\n".join(lines)


def layer_text(values: Mapping[str, object]) -> str:
    """The text of a TOML file that reads back as exactly these values."""
    return "".join(f"{key} = {as_toml(SETTINGS[key], value)}\n" for key, value in values.items())


def changes(config: Config) -> list[str]:
    """A line of TOML for each setting that differs from the reference build."""
    return [
        f"{key} = {as_toml(setting, _without_secret(key, setting.value_in(config)))}"
        for key, setting in SETTINGS.items()
        if setting.value_in(config) != setting.value_in(Config())
    ]


def origins(layers: Sequence[Layer], hidden: Collection[str] = ()) -> list[str]:
    """A line of TOML for each key that is set, ending with the file and line that set it."""
    config, lines = build(merged(layers)), []
    for key, setting in SETTINGS.items():
        value = setting.value_in(config)
        places = [f"{it.path}:{it.lines[key]}" for it in layers if key in it.values]
        if places or value != setting.value_in(Config()):
            shown = HIDDEN if key in hidden else value and _without_secret(key, value)
            origin = places[-1] if places else f"the preset {config.preset}"
            lines.append(f"{key} = {as_toml(setting, shown)}  # from {origin}")
    return lines


def _without_secret(key: str, value: Any) -> object:
    match key:
        case "kiosk.code":
            return f"{HIDDEN}, {len(value)} presses"
        case "mqtt.password_file" | "web.token_file":
            return value if shown_file(value) == value else f"{HIDDEN}, as there is no such file"
        case "wifi.password" | "web.owner_code":
            return HIDDEN
        case "mqtt.username":
            return re.sub(":.+", f":{HIDDEN}", value)
    return value


def allowed(setting: Setting) -> str:
    if setting.list:
        most = f" of up to {setting.list.max_length}" if setting.list.max_length else ""
        return f"a list{most}, each {takes(setting)}"
    return f"{takes(setting)}, or {as_toml(setting, None)}" if setting.optional else takes(setting)


def as_toml(setting: Setting, value: object) -> str:
    if value is None:
        return '"none"' if setting.kind == "pin" else '""'
    if setting.kind == "I2C address":
        return f"0x{value:02X}"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = json.dumps(value, ensure_ascii=False)
    if setting.key in wifi_text.KEYS:
        return wifi_text.escaped(text)
    # A person may edit the file, so its reader refuses 12.125 as ambiguous. It accepts 12.1250.
    return f"{text}0" if is_ambiguous(setting, text) else text
