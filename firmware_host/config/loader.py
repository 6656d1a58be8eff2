"""Read config files, each over the last, into a `Config`, gathering every fault on the way."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from .conflicts import conflicts
from .keys import SECTIONS, SETTINGS, Setting, advice_on_key, advice_on_section, find_key
from .layers import Layer, merged
from .look import check_invitations, check_logo
from .messages import MAX_FAULTS, ConfigError, Fault, shown
from .presets import build
from .schema import Choices
from .tolerant_toml import Entry, entries, read_file
from .values import check_unquoted, items_of, read_value

LOW_PANEL = (
    "a 128x32 panel will not do, as the die, the standings and the menus need 64 rows; "
    'use a 128x64 one, or set driver = "none" and show the page on a monitor'
)


def read_layers(
    paths: Sequence[Path],
    known: Mapping[str, Choices],
    strict: Path | None = None,
    on_fault: Callable[[ConfigError], object] | None = None,
) -> list[Layer]:
    """Each file must fit those before it, so a conflict is blamed on the one that brought it.

    With `on_fault`, only the `strict` file raises. Any other counts for as much as is sound in it.
    """
    layers: list[Layer] = []
    for path in paths:
        layer = Layer(path, {}, {})
        try:
            layer, faults = read_layer(path, read_file(path), known, layers)
            if faults:
                raise ConfigError(path, faults)
        except ConfigError as error:
            if on_fault is None or path == strict:
                raise
            on_fault(error)
            layer = without(layer, {fault.key for fault in error.faults}, layers)
        layers.append(layer)
    return layers


def without(layer: Layer, keys: set[str], layers_below: Sequence[Layer]) -> Layer:
    """A layer less these keys, and less whatever then conflicts with the layers below it."""
    values = {key: value for key, value in layer.values.items() if key not in keys}
    below = merged(layers_below)
    while found := list(conflicts(build({**below, **values}), {*below, *values})):
        blamed = {key for conflict in found for key in conflict.keys} & values.keys()
        if not blamed:
            return layer._replace(values={})
        values = {key: value for key, value in values.items() if key not in blamed}
    return layer._replace(values=values)


def read_layer(
    path: Path,
    text: str,
    known: Mapping[str, Choices],
    below: Sequence[Layer] = (),
    *,
    open_logo: bool = True,
) -> tuple[Layer, list[Fault]]:
    """The values that could be read from a file's text, and its faults.

    A backup's is read without `open_logo`, as its logo is not yet in its place.
    """
    reader = _Reader(path.absolute().parent, known)
    layer = Layer(path, reader.values, reader.lines)
    for entry in entries(text):
        if isinstance(entry, Fault):
            # What stands before the = of a broken line may be part of a secret.
            reader.reject(entry._replace(key=find_key([entry.key]) or ""))
        else:
            reader.add(entry)
        if len(reader.faults) > MAX_FAULTS:
            return layer, reader.faults
    reader.check("look.invitation", lambda it: check_invitations(it, known.get("table.language")))
    if open_logo:
        reader.check("look.logo", check_logo)
    reader.cross_check(merged([*below, layer]))
    return layer, reader.faults


def _is_low_panel(key: str | None, entry: Entry) -> bool:
    """Whether a line asks for a 128x32 panel, under whichever key its writer guessed."""
    if find_key(entry.path[:1]) != "panel":
        return False
    sized = re.search(r"(?i)128\s*[x*_\u00d7]\s*32", str(entry.value))
    return bool(sized) or (key == "panel.height" and str(entry.value) == "32")


class _Reader:
    def __init__(self, folder: Path, known: Mapping[str, Choices]) -> None:
        self.values: dict[str, object] = {}
        self.faults: list[Fault] = []
        self._folder = folder
        self._known = known
        self.lines: dict[str, int] = {}
        self._doubtful: set[str] = set()  # keys whose defaults may stand in for what was meant
        self._unknown_sections: set[str] = set()

    def reject(self, fault: Fault) -> None:
        self.faults.append(fault)
        self._doubtful.add(fault.key)

    def add(self, entry: Entry) -> None:
        key = find_key(entry.path)
        if _is_low_panel(key, entry):
            self.reject(Fault(entry.line, key or "panel", LOW_PANEL))
        elif key is None:
            self._add_unknown(entry)
        elif key in SECTIONS:
            if entry.value != {}:
                first = next(s.name for s in SETTINGS.values() if s.section == key)
                fix = f"write [{key}] on a line, and its keys, such as {first}, below"
                self.reject(Fault(entry.line, key, f"this is a section; {fix}"))
        elif key in self.lines:
            message = f"line {self.lines[key]} sets this already; keep one of the two"
            self.reject(Fault(entry.line, key, message))
        else:
            self.lines[key] = entry.line
            self._add_value(SETTINGS[key], entry)

    def check(self, key: str, check: Callable[[Any], None]) -> None:
        """Drop a key's whole value, if `check` raises `ValueError` for it."""
        try:
            if self.values.get(key):
                check(self.values[key])
        except ValueError as error:
            del self.values[key]
            self.reject(Fault(self.lines[key], key, str(error)))

    def cross_check(self, values: Mapping[str, object]) -> None:
        if "preset" in self._doubtful:
            return
        for involved, message in conflicts(build(values), {*values, *self.lines}):
            if self._doubtful.isdisjoint(involved):
                key = next((key for key in involved if key in self.lines), involved[0])
                self.faults.append(Fault(self.lines.get(key, 0), key, message))

    def _add_unknown(self, entry: Entry) -> None:
        if entry.path[0] in self._unknown_sections:
            return
        if entry.value == {} and len(entry.path) == 1:
            self._unknown_sections.add(entry.path[0])
            meant, advice = advice_on_section(entry.path[0])
        else:
            meant, advice = advice_on_key(entry.path)
        self._doubtful.update(meant)
        key = re.sub(r"(?s)[^\w.-].*", "...", ".".join(entry.path))  # "password: a=b" is no key
        self.faults.append(Fault(entry.line, key[:60], advice))

    def _add_value(self, setting: Setting, entry: Entry) -> None:
        try:
            check_unquoted(setting, entry.unquoted)
            items = items_of(setting, entry.value) if setting.list else [entry.value]
        except ValueError as error:
            self.reject(Fault(entry.line, setting.key, str(error)))
            return
        known = self._known.get(setting.key)
        choices = known() if callable(known) else known
        values = []
        for item in items:
            try:
                values.append(read_value(setting, item, self._folder, choices))
            except ValueError as error:
                message = str(error)
                if setting.private:
                    message = message.replace(shown(str(item)), "the value")
                self.reject(Fault(entry.line, setting.key, message))
                if len(self.faults) > MAX_FAULTS:
                    break
        if len(values) == len(items):
            self.values[setting.key] = values if setting.list else values[0]
