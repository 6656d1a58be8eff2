"""Read config files into layers of checked values, and collect all of their faults."""

import logging
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from firmware_host.common.language_files import code_of

from .conflicts import conflicts
from .keys import SECTIONS, SETTINGS, Setting, advice_on_key, advice_on_section, find_key
from .layers import Layer, merged
from .look import check_logo, check_one_each, faults_in, split_invitation
from .messages import MAX_FAULTS, ConfigError, Fault, choose, shown
from .presets import build
from .schema import Choices
from .tolerant_toml import Entry, entries, read_file
from .values import check_unquoted, items_of, read_value

log = logging.getLogger(__name__)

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
    """Read files in order. A conflict between two is reported against the later one.

    With `on_fault`, only the `strict` file raises. In the others, only invalid keys are ignored.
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
        if layer.doubts:
            log.warning("%s", ConfigError(path, list(layer.doubts)))
        layers.append(layer)
    return layers


def without(layer: Layer, keys: set[str], layers_below: Sequence[Layer]) -> Layer:
    """Remove these keys from a layer, and any others that then conflict with the layers below."""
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
    open_files: bool = True,
) -> tuple[Layer, list[Fault]]:
    """Parse a file's text into its valid values and its faults.

    A backup's layers are read without `open_files`, as its files are not yet in place.
    """
    return _Reader(path, known, exact=False).read(entries(text), below, open_files)


def layer_from_data(
    path: Path, data: Mapping[str, object], known: Mapping[str, Choices], below: Sequence[Layer]
) -> tuple[Layer, list[Fault]]:
    """Like `read_layer`, for a program's values by dotted key. Only its strings are parsed."""
    given = (Entry(0, (*key.split("."),), "" if it is None else it) for key, it in data.items())
    return _Reader(path, known, exact=True).read(given, below, open_files=True)


def _is_low_panel(key: str | None, entry: Entry) -> bool:
    """Whether a line asks for a 128x32 panel, under whichever key its writer guessed."""
    if find_key(entry.path[:1]) != "panel":
        return False
    sized = re.search(r"(?i)128\s*[x*_\u00d7]\s*32", str(entry.value))
    return bool(sized) or (key == "panel.height" and str(entry.value) == "32")


class _Reader:
    def __init__(self, path: Path, known: Mapping[str, Choices], exact: bool) -> None:
        self.values: dict[str, Any] = {}
        self.faults: list[Fault] = []
        self._path, self._known, self._exact = path, known, exact
        self.lines: dict[str, int] = {}
        self._failed: set[str] = set()  # keys, whose conflicts are not reported
        self._doubts: list[Fault] = []
        self._unknown_sections: set[str] = set()

    def read(
        self, given: Iterable[Entry | Fault], below: Sequence[Layer], open_files: bool
    ) -> tuple[Layer, list[Fault]]:
        layer = Layer(self._path, self.values, self.lines, self._doubts)
        for entry in given:
            if isinstance(entry, Fault):
                # Name only a known key: the text before a broken line's = may be part of a secret.
                self.reject(entry._replace(key=find_key([entry.key]) or ""))
            else:
                self.add(entry)
            if len(self.faults) > MAX_FAULTS:
                return layer, self.faults
        self.check("table.catalogues", lambda it: check_one_each(map(code_of, it), str))
        self.check_languages(merged([*below, layer]).get("table.catalogues", ()))
        if open_files:
            self.check("look.logo", check_logo)
            # These are only doubts, so that a file which has gone bad cannot stop a start.
            for key in self.values.keys() & {"table.catalogues", "look.stories"}:
                found = faults_in(key, self.values[key])
                self._doubts += [Fault(self.lines[key], key, fault) for fault in found]
        self.cross_check(merged([*below, layer]))
        return layer, self.faults

    def reject(self, fault: Fault) -> None:
        self.faults.append(fault)
        self._failed.add(fault.key)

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
            self._doubts += [Fault(entry.line, key, entry.doubt)] if entry.doubt else []

    def check_languages(self, catalogues: Any) -> None:
        """Check the keys that name languages. This comes last, as a catalogue adds one."""

        def known(word: str) -> str:
            built_in = self._choices("table.language") or [word]
            return choose(word, dict.fromkeys([*built_in, *map(code_of, catalogues)]))

        self.check("table.language", known)
        self.check("kiosk.languages", lambda it: [*map(known, it)])
        invited = [split_invitation(it)[0] for it in self.values.get("look.invitation", ())]
        self.check("look.invitation", lambda _: check_one_each(invited, known))
        self.check("look.stories", lambda it: check_one_each(map(code_of, it), known))

    def _choices(self, key: str) -> Collection[str] | None:
        return known() if callable(known := self._known.get(key)) else known

    def check(self, key: str, check: Callable[[Any], object]) -> None:
        """Drop a key's value if `check` raises `ValueError`. Any result takes the value's place."""
        try:
            if value := self.values.get(key):
                self.values[key] = check(value) or value
        except ValueError as error:
            del self.values[key]
            self.reject(Fault(self.lines[key], key, str(error)))

    def cross_check(self, values: Mapping[str, object]) -> None:
        if "preset" in self._failed:
            return
        for involved, message in conflicts(build(values), {*values, *self.lines}):
            if self._failed.isdisjoint(involved):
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
        self._failed.update(meant)
        key = re.sub(r"(?s)[^\w.-].*", "...", ".".join(entry.path))  # "password: a=b" is no key
        self.faults.append(Fault(entry.line, key[:60], advice))

    def _add_value(self, setting: Setting, entry: Entry) -> None:
        try:
            check_unquoted(setting, entry.unquoted)
            items = items_of(setting, entry.value) if setting.list else [entry.value]
        except ValueError as error:
            self.reject(Fault(entry.line, setting.key, str(error)))
            return
        folder = self._path.absolute().parent
        choices = None if setting.kind == "language" else self._choices(setting.key)
        values = []
        for item in items:
            try:
                values.append(read_value(setting, item, folder, choices, self._exact))
            except ValueError as error:
                message = str(error)
                if setting.private:
                    message = message.replace(shown(str(item)), "the value")
                self.reject(Fault(entry.line, setting.key, message))
                if len(self.faults) > MAX_FAULTS:
                    break
        if len(values) == len(items):
            self.values[setting.key] = values if setting.list else values[0]
