"""Hand a museum a catalogue to translate, and say what the one that it hands back still lacks.

`python -m tests.views.catalogues` writes the template, whose notes give each panel text's room.
"""

import json
import re

import polib

from firmware_host.common.language_files import PLACEHOLDER, code_of, name_of, read_translations
from firmware_host.table import Phrase, say

from . import languages
from .graphics.canvas import wrap
from .graphics.fonts import LARGE, SMALL

TEMPLATE = languages.LOCALES / "template" / "messages.po"
PLURAL_RULES = TEMPLATE.with_name("plural-rules.json")


def to_translate(code: str) -> str:
    """Return a PO file with every message, filled in as far as the table has the language."""
    file, rules = polib.pofile(TEMPLATE), json.loads(PLURAL_RULES.read_text())
    rules |= {it: own.plural_rule for it, own in languages.OWN.items()}
    rule = rules.get(code) or rules.get(code[:2], rules["en"])
    file.metadata |= {"Language": code, "Plural-Forms": rule}
    for entry in file:
        forms = [*languages.settings_catalogue(code).messages.get(entry.msgid, ()), *[""] * 9]
        if entry.msgid_plural:
            entry.msgstr_plural = dict(enumerate(forms[: int(re.findall(r"\d", rule)[0])]))
        else:
            entry.msgstr = forms[0]
    return str(file)


def shortcomings(path: str) -> list[Phrase]:
    """Count the texts that do not fit and the missing ones, and list them after any unknown."""
    own, code = read_translations(path).messages, code_of(path)
    known = languages.joined(*languages.shipped(code, "", languages.SETTINGS_FOLDER)).messages
    misfits, missing, template = [], [], {it.msgid: it for it in polib.pofile(TEMPLATE)}
    unknown = [say("Not used: {english}", english=it) for it in own if it not in template]
    for entry in template.values():
        if entry.msgid not in own and entry.msgid not in known and code[:2] != "en":
            missing.append(say("Missing: {english}", english=entry.msgid))
        for text in own.get(entry.msgid, ()) if "On the panel" in entry.comment else ():
            font = LARGE if "large" in entry.comment else SMALL
            if lacks := " ".join(sorted(font.lacks(PLACEHOLDER.sub("", text)))):
                misfits.append(say("The screen lacks {letters}: {own}", letters=lacks, own=text))
            elif not fits(text, entry.comment):
                misfits.append(say("Too long: {own} ({english})", own=text, english=entry.msgid))
    counts = {"file": name_of(path), "missing": len(missing), "misfits": len(misfits)}
    total = say("{file}: {missing} missing, {misfits} that do not fit the screen", **counts)
    return [total, *unknown, *misfits, *missing]


def fits(text: str, note: str) -> bool:
    """Whether a text fits each room in a note, as "100+126 pixels of small type" for two lines."""
    words = PLACEHOLDER.sub("", text).split(" ")  # a room is what the values leave
    for pixels, size in re.findall(r"([\d+]+)\spixels\sof\s(\w+)", note):
        font, widths = LARGE if size == "large" else SMALL, [*map(int, pixels.split("+"))]
        lines = wrap(words, widths, font, most=len(widths))
        if any(font.width(line) > width for line, width in zip(lines, widths, strict=False)):
            return False
    return True
