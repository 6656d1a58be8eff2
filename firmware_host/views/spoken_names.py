"""Puts the names in a text into a form that a voice can say, or else says the seat.

A voice spells out the letters of any other script: "Cyrillic O, Cyrillic El".
"""

import re
import unicodedata

from firmware_host.table import Table, say, seating

from .graphics.canvas import short_name
from .languages import translate

_LAST_PLAIN_LATIN = "\u024f"  # espeak-ng spells out a word with a later one, as Vietnamese has


def with_speakable_names(text: str, table: Table) -> str:
    """Replace each name in a text, even one that the panel has cut short, by its spoken form."""
    people = enumerate(table.people, 1)
    instead = {person.name: say("Person {number}", number=number) for number, person in people}
    written = {name: name for name in instead}
    for number, seat in enumerate(seating.seats_of(table), 1):
        for name, shown in (seat.name, short_name(seat.name)), (f"{number} {seat.name}", ""):
            instead[name] = say("Seat {seat}", seat=number)
            written |= {shown: name, name: name}
    found = [it for it in written if not it.isascii() and it in text]
    if not found:
        return text

    def spoken(match: re.Match[str]) -> str:
        name = written[match[0]]
        return _spoken(name, translate(instead[name], table.language))

    longest_first = sorted(found, key=len, reverse=True)
    return re.sub(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)", spoken, text)


def _spoken(name: str, instead: str) -> str:
    """Return a name's words that are in the same script as `instead`, or failing any, that."""
    words = "".join(map(_plain, unicodedata.normalize("NFKC", name))).split()
    speakable = " ".join(word for word in words if _scripts(word) <= _scripts(instead))
    return speakable if _scripts(speakable) else instead


def _plain(char: str) -> str:
    """Drop an emoji, which a voice would describe, and the accents of a rare Latin letter."""
    if char <= _LAST_PLAIN_LATIN or unicodedata.category(char)[0] in "PZ":
        return char
    if _scripts(char) == {"LATIN"}:
        return unicodedata.normalize("NFD", char)[0]
    return char if unicodedata.category(char) in ("Ll", "Lu", "Lo") else ""


def _scripts(text: str) -> set[str]:
    return {unicodedata.name(char, "").partition(" ")[0] for char in text if char.isalpha()}
