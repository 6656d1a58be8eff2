"""Load the gettext catalogues in locales/. A file `xx.po` there is all that a language needs.

The settings page's texts are apart, in locales/settings/, so that only its owner loads them.
"""

import logging
import re
from functools import cache
from pathlib import Path

from firmware_host.table.phrases import ENGLISH, Catalogue, Phrase, say
from firmware_host.table.table_config import SEAT_LABELS

LOCALES = Path(__file__).with_name("locales")
SETTINGS_FOLDER = "settings"
# Translators: the name of your own language, in that language.
OWN_NAME = say("English")
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|[{}]")

log = logging.getLogger(__name__)


def available() -> dict[str, str]:
    """Return each language's code and its own name, English first."""
    return {"en": OWN_NAME.text} | {
        path.stem: _peek(path, OWN_NAME) or path.stem for path in _files()
    }


@cache
def seat_labels() -> list[str]:
    """Return what the table calls a seat with no name, in English and in each translation."""
    translated = (_peek(path, label) for path in _files() for label in SEAT_LABELS)
    return [*(label.text for label in SEAT_LABELS), *filter(None, translated)]


@cache
def catalogue(code: str) -> Catalogue:
    """Load a language's catalogue. An unknown language, or an unreadable file, gives English."""
    return _load(code)


@cache
def settings_catalogue(code: str) -> Catalogue:
    """Like `catalogue`, with the settings page's texts added."""
    players, own = catalogue(code), _load(code, SETTINGS_FOLDER)
    return Catalogue({**players.messages, **own.messages}, players.plural_form)


def _load(code: str, folder: str = "") -> Catalogue:
    path = next((path for path in _files(folder) if path.stem == code), None)
    try:
        return read_catalogue(path) if path else ENGLISH
    except (OSError, ValueError, ArithmeticError) as error:
        log.warning("%s cannot be read, so that language shows in English: %s", path, error)
        return ENGLISH


def read_catalogue(path: Path) -> Catalogue:
    """Parse a PO file, leaving out each translation with a wrong placeholder or number of forms."""
    import gettext

    import polib

    text = path.read_text(polib.detect_encoding(str(path)))
    file = polib.pofile(re.sub(r"\n#:.*", "", text))  # source references are slow to parse
    rule = re.search(r"plural\s*=([^;]*)", file.metadata.get("Plural-Forms", ""))
    plural_form = gettext.c2py(rule[1].strip()) if rule else ENGLISH.plural_form
    form_count = 1 + max(map(plural_form, range(200)))
    messages = {}
    for entry in file.translated_entries():
        forms = entry.msgstr_plural or {0: entry.msgstr}
        # A plural form may spell its number out, as in "one second".
        optional = {"{count}"} if entry.msgid_plural else set()
        wanted = placeholders(entry.msgid) | optional
        complete = sorted(forms) == list(range(form_count if entry.msgid_plural else 1))
        if complete and all(placeholders(form) | optional == wanted for form in forms.values()):
            messages[entry.msgid] = [forms[number] for number in sorted(forms)]
    file.clear()  # polib's parser is in a reference cycle, and would keep all the entries alive
    return Catalogue(messages, plural_form)


def translate(phrase: Phrase, code: str) -> str:
    return catalogue(code).translate(phrase)


def placeholders(text: str) -> set[str]:
    return set(_PLACEHOLDER.findall(text))


def _files(folder: str = "") -> list[Path]:
    return sorted((LOCALES / folder).glob("[!.]*.po"))


def _peek(path: Path, phrase: Phrase) -> str | None:
    """Find a one-line translation without parsing its catalogue, which takes time and memory."""
    text = path.read_text(encoding="utf-8", errors="replace")
    found = re.search(rf'\nmsgid "{re.escape(phrase.text)}"\s+msgstr "(.+)"', text)
    return found[1] if found else None
