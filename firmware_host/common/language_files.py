"""Read the files that hold one language's words: a gettext catalogue, or a museum's story."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .text import clean_text, decode

MOST_BYTES, LONGEST_STORY, MOST_PARAGRAPHS = 1_000_000, 1500, 12
PLACEHOLDER = re.compile(r"\{[^{}]*\}|[{}]")
_NAME = re.compile(r"(?ai)[./]([a-z]{2})(?:[_-]([a-z]{2}))?(?:\.po|\.txt){1,2}$")
_NEEDS_A_CODE = "needs a language's two-letter code, as in nl.po, pt_BR.po or story.nl.txt"
# polib takes a line with a missing quote, and silently drops a letter.
_BAD_LINE = re.compile(r'(?m)^(?! *(#.*|(msg\w+(\[\d\])? +)?"(\\.|[^"\\\n])*+" *)?$)')
_HOW_TO_QUOTE = 'write it as msgstr "text", with \\" for a "'


class Translations(NamedTuple):
    messages: dict[str, list[str]]  # by English text: one text, or one per plural form
    plural_form: Callable[[int], int]
    plural_rule: str  # as its header has it
    faults: list[str]  # each names a line, whose message is left out


def code_of(path: str) -> str:
    """Return the language that a file is named after: "pt_BR" for story.pt-br.txt."""
    if not (found := _NAME.search(f"/{path}")):
        raise ValueError(f"{name_of(path)!r} {_NEEDS_A_CODE}")
    return found[1].lower() + (f"_{found[2].upper()}" if found[2] else "")


def name_of(path: str) -> str:
    """Return a file's name, without the hash that the table puts before an upload's."""
    return re.sub(r"^[0-9a-f]{16}\.", "", Path(path).name)


def read_story(path: str) -> list[str]:
    """Return a story's paragraphs, or raise a `ValueError` that names the line and the cause."""
    text, story = _text_of(path), list[str]()
    for found in re.finditer(r"\S.*(\n *\S.*)*", text):
        words = re.split(r"[ \n]|\s(?=\w)", found[0])  # French keeps a no-break space before "!"
        story.append(" ".join(filter(None, words)))
        if sum(map(len, story)) > LONGEST_STORY or len(story) > MOST_PARAGRAPHS:
            fix = f"keep to {LONGEST_STORY} characters and {MOST_PARAGRAPHS} paragraphs"
            raise ValueError(f"{_place(text, found.start())}: the story is too long; {fix}")
    if not story:
        raise ValueError("the file is empty")
    return story


def read_translations(path: str) -> Translations:
    """Parse a PO file once, or raise a `ValueError` that names the line and the cause."""
    return _parsed(path, Path(path).is_file() and Path(path).stat().st_mtime_ns)


@cache
def _parsed(path: str, _changed_at: int) -> Translations:
    import polib

    text = re.sub(r"(?m)^ *#(?!~|,.*fuzzy).*", "", _text_of(path))  # comments are slow to parse
    if bad := _BAD_LINE.search(text):
        raise ValueError(f"{_place(text, bad.start())}: {_HOW_TO_QUOTE}")
    if bad := re.search(r'(?m)^(.{2000}| *+".*\n(\s*+".*\n){99})', text):  # polib would crawl
        raise ValueError(f"{_place(text, bad.start())}: this text is far too long")
    try:  # polib only misses a msgstr when another entry follows, so one is added
        file = polib.pofile(f'{text.rstrip()}\nmsgid "end"\nmsgstr ""', encoding="utf-8")
    except OSError as error:
        line = re.sub(r"\D", "", str(error))
        raise ValueError(f"line {line}: each msgid needs one msgstr after it") from None
    if len(file) < 2:
        raise ValueError("there is no msgid in the file")
    rule = file.metadata.get("Plural-Forms") or "nplurals=2; plural=(n != 1);"
    forms = _plural_forms(rule, _place(text, text.find("Plural-Forms")))
    read = Translations({}, lambda n: forms[n if 0 <= n < 100 else 100 + n % 100], rule, [])
    for entry in file:
        count = 1 + max(forms) if entry.msgid_plural else 0  # a form for millions may stay empty
        texts = [it for _, it in sorted(entry.msgstr_plural.items())][:count] or [entry.msgstr]
        if entry.fuzzy or entry.obsolete or not all(map(str.strip, texts)):
            continue
        if fault := _fault_in(texts, entry.msgid, count):
            read.faults.append(f"line {entry.linenum or 1}: {entry.msgid[:60]!r} {fault}")
        else:
            read.messages[entry.msgid] = [re.sub("[\0-\x1f]", " ", it) for it in texts]
    file.clear()  # polib's parser is in a reference cycle, and would keep all the entries alive
    return read


def _plural_forms(rule: str, place: str) -> bytes:
    """Return the form for each count below 200. From 100 on, they repeat every 100."""
    import gettext

    try:
        return bytes(map(gettext.c2py(re.findall(r"plural *= *([^;]*)", rule)[0]), range(200)))
    except (ValueError, ArithmeticError, SyntaxError, IndexError):
        raise ValueError(f"{place}: Plural-Forms has no rule such as plural=(n != 1);") from None


def _fault_in(texts: list[str], english: str, plural_forms: int) -> str | None:
    wanted = set(PLACEHOLDER.findall(english))
    optional = {"{count}"} if plural_forms else set()  # it may be spelt out, as in "one second"
    if any(set(PLACEHOLDER.findall(it)) | optional != wanted | optional for it in texts):
        return f"must keep its placeholders, and add none: {' '.join(sorted(wanted)) or 'none'}"
    if max(map(len, texts)) > (most := 200 + 3 * len(english)):
        return f"has a translation of over {most} characters"
    return f"needs {plural_forms} plural forms" if len(texts) < plural_forms else None


def _text_of(path: str) -> str:
    try:
        if not Path(path).is_file() or Path(path).stat().st_size > MOST_BYTES:
            raise ValueError("the file is over 1 MB" if Path(path).is_file() else "no such file")
        text = clean_text(decode(Path(path).read_bytes()))
    except OSError as error:
        raise ValueError(error.strerror) from None
    if bad := re.search(r"[\0-\x08\x0e-\x1f\ufffd]|^\{\\rtf", text):
        raise ValueError(f"{_place(text, bad.start())}: this is not plain text; save it as UTF-8")
    return unicodedata.normalize("NFC", re.sub("[\t\v\f\x85\u2028\u2029]", " ", text))


def _place(text: str, offset: int) -> str:
    return "line " + str(1 + text.count("\n", 0, offset))
