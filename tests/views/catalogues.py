"""Keeps the catalogues in step with the source.

`python -m tests.views.catalogues` refreshes them all. Given a language's code, it also starts one.
"""

import argparse
import io
import re
from functools import cache
from pathlib import Path

import polib
from babel.messages.extract import extract_from_dir, extract_python
from babel.messages.plurals import get_plural

import firmware_host
from firmware_host.views import languages

SOURCE = Path(firmware_host.__file__).parent


def _extract(file, *arguments, **options):
    """Run Babel's extractor, which is slow, only on a file that may hold a message."""
    source = file.read()
    has_call = re.search(rb"say\w*\s*\(", source)
    return extract_python(io.BytesIO(source), *arguments, **options) if has_call else ()


@cache
def template():
    """Every literal that is passed to `say` or `say_plural`.

    It names no line numbers, which would only churn.
    """
    entries = {}
    keywords = {"say": None, "say_plural": (1, 2)}
    methods = [("**.py", _extract)]
    found = extract_from_dir(SOURCE, methods, keywords=keywords, comment_tags=("Translators:",))
    for path, _, message, comments, _ in found:
        text, plural = (message, "") if isinstance(message, str) else message
        entry = entries.setdefault(text, polib.POEntry(msgid=text, msgid_plural=plural))
        assert entry.msgid_plural == plural, f"{text!r} is used with two different plurals"
        if (path, "") not in entry.occurrences:
            entry.occurrences.append((path, ""))
        entry.comment = " ".join(comments) or entry.comment
        entry.flags = ["python-brace-format"] if languages.placeholders(text + plural) else []
    return tuple(entries.values())


def refresh(path):
    """Add the new messages, and drop those that are gone. A translator's own notes are kept."""
    old = polib.pofile(str(path)) if path.exists() else polib.POFile()
    new = polib.POFile(wrapwidth=100)
    new.header = old.header
    new.metadata = old.metadata | {
        "Project-Id-Version": "tableside",
        "Language": path.stem,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
    }
    rule = new.metadata.setdefault("Plural-Forms", f"{get_plural(path.stem)}")
    form_count = int(re.search(r"nplurals\s*=\s*(\d+)", rule)[1])
    known = {entry.msgid: entry for entry in old}
    for wanted in template():
        before = known.get(wanted.msgid, wanted)
        forms = range(form_count if wanted.msgid_plural else 0)
        entry = polib.POEntry(
            msgid=wanted.msgid,
            msgid_plural=wanted.msgid_plural,
            msgstr="" if wanted.msgid_plural else before.msgstr,
            msgstr_plural={n: before.msgstr_plural.get(n, "") for n in forms},
            tcomment=before.tcomment,
            comment=wanted.comment,
            occurrences=wanted.occurrences,
            flags=["fuzzy"] * before.fuzzy + wanted.flags,
        )
        new.append(entry)
    new.save(str(path))


def faults(path):
    """What keeps a catalogue from being complete and up to date."""
    entries = {entry.msgid: entry for entry in polib.pofile(str(path)) if not entry.obsolete}
    wanted = {entry.msgid: entry.msgid_plural for entry in template()}
    usable = languages.read_catalogue(path).messages
    for text, plural in wanted.items():
        if text not in entries or entries[text].msgid_plural != plural:
            yield f"missing, so refresh the catalogues: {text!r}"
        elif not entries[text].translated():
            yield f"not translated: {text!r}"
        elif text not in usable:
            yield f"wrong placeholders, or number of plural forms: {text!r}"
    yield from (f"no longer in the source: {text!r}" for text in entries if text not in wanted)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new", nargs="*", metavar="CODE", help="a language to start, such as pt")
    started = {languages.LOCALES / f"{code}.po" for code in parser.parse_args(arguments).new}
    for path in sorted({*languages.LOCALES.glob("*.po"), *started}):
        refresh(path)
        print(f"{path.name}: {'; '.join(faults(path)) or 'complete'}".replace("; ", "\n    "))


if __name__ == "__main__":
    main()
