"""The settings page's fields: each setting's words as phrases, and all that it depends on."""

from collections.abc import Mapping
from typing import NamedTuple

from firmware_host.config.descriptions import ENTRIES
from firmware_host.table import Phrase, say


class Need(NamedTuple):
    """A setting has an effect only if `key` has one of these values or, with none, any value."""

    key: str
    values: tuple[str | bool, ...] = ()


class Field(NamedTuple):
    key: str
    label: Phrase
    help: Phrase
    example: Phrase
    editor: str
    names: Mapping[str, Phrase]
    needs: tuple[Need, ...]


def _field(key: str) -> Field:
    it = ENTRIES[key]
    label = say(it.label, button=key.rpartition(".")[2].upper())
    names = {value: say(name) for value, name in it.names.items()}
    return Field(key, label, say(it.help), say(it.example), it.editor, names, _needs(key))


def _needs(key: str) -> tuple[Need, ...]:
    """Return what a setting needs, after all that this needs in turn."""
    match ENTRIES[key].needs:
        case str(other), *values:
            return *_needs(other), Need(other, tuple(values))
    return ()


FIELDS = {key: _field(key) for key in ENTRIES}
