"""Load the gettext catalogues in locales/. A file `xx.po` there is all that a language needs.

The settings page's texts are apart, in locales/settings/, so that only its owner loads them.
A museum's own catalogue adds a language, or overrides one of these text by text.
"""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from firmware_host.common.language_files import Translations, code_of, read_translations
from firmware_host.table.phrases import ENGLISH, Catalogue, Phrase, say
from firmware_host.table.table_config import SEAT_LABELS

LOCALES = Path(__file__).with_name("locales")
SETTINGS_FOLDER = "settings"
# Translators: the name of your own language, in that language.
OWN_NAME = say("English")
OWN: dict[str, Translations] = {}  # a museum's catalogues, by their codes

log = logging.getLogger(__name__)


def use(paths: Iterable[str]) -> None:
    """Put a museum's catalogues in force, less any broken one: the config's reader warns of it."""
    OWN.clear()
    for path in paths:
        with suppress(ValueError):
            OWN[code_of(path)] = read_translations(path)
    for cached in catalogue, settings_catalogue, seat_labels:
        cached.cache_clear()


def built_in() -> dict[str, str]:
    return {"en": OWN_NAME.text} | {it.stem: _peek(it, OWN_NAME) or it.stem for it in _files()}


def available() -> dict[str, str]:
    """Return each language's code and its own name, English first."""
    names = built_in()
    for code, own in OWN.items():
        names[code] = own.messages.get(OWN_NAME.text, [names.get(code, code)])[0]
    return names


@cache
def seat_labels() -> list[str]:
    """Return what the table calls a seat with no name, in English and in each translation."""
    translated = (_peek(path, label) for path in _files() for label in SEAT_LABELS)
    own = (text for c in OWN.values() for it in SEAT_LABELS for text in c.messages.get(it.text, ()))
    return [*(label.text for label in SEAT_LABELS), *filter(None, translated), *own]


@cache
def catalogue(code: str) -> Catalogue:
    """Load a language's catalogue. An unknown language, or an unreadable file, gives English."""
    return joined(*shipped(code, ""), OWN.get(code))


@cache
def settings_catalogue(code: str) -> Catalogue:
    """Like `catalogue`, with the settings page's texts added."""
    return joined(*shipped(code, "", SETTINGS_FOLDER), OWN.get(code))


def joined(*files: Translations | None) -> Catalogue:
    """Make one catalogue of several files. A later one's texts and plural rule win."""
    found = [file for file in files if file]
    messages = {text: forms for file in found for text, forms in file.messages.items()}
    return Catalogue(messages, found[-1].plural_form) if found else ENGLISH


def shipped(code: str, *folders: str) -> Iterator[Translations]:
    """Read a language's files in locales/. Those of "de" serve "de_AT" too."""
    for path in (it for folder in folders for it in _files(folder) if it.stem in (code, code[:2])):
        try:
            yield read_translations(str(path))
        except ValueError as error:
            log.warning("%s cannot be read, so that language shows in English: %s", path, error)


def translate(phrase: Phrase, code: str) -> str:
    return catalogue(code).translate(phrase)


def _files(folder: str = "") -> list[Path]:
    return sorted((LOCALES / folder).glob("[!.]*.po"))


def _peek(path: Path, phrase: Phrase) -> str | None:
    """Find a one-line translation without parsing its catalogue, which takes time and memory."""
    text = path.read_text(encoding="utf-8", errors="replace")
    found = re.search(rf'\nmsgid "{re.escape(phrase.text)}"\s+msgstr "(.+)"', text)
    return found[1] if found else None
