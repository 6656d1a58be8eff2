"""Loads the words for every setting. Only the starting file and the settings page need them."""

from pathlib import Path

import msgspec


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One setting's words. The top of descriptions.toml explains each."""

    label: str
    help: str
    in_file: str = ""
    example: str = ""
    editor: str = ""
    names: dict[str, str] = {}
    needs: tuple[str | bool, ...] = ()


class PageSection(msgspec.Struct, frozen=True):
    title: str
    group: str
    keys: dict[str, Entry]


_FILE = msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes())
HEADINGS, SECTIONS = _FILE["headings"], msgspec.convert(_FILE["page"], dict[str, PageSection])
ENTRIES = {key: entry for section in SECTIONS.values() for key, entry in section.keys.items()}


def description(key: str) -> str:
    """Describe a setting to somebody who edits a config file."""
    return ENTRIES[key].in_file or ENTRIES[key].help
