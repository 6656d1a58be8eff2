"""Keep a Wi-Fi name or password exact. One wrong character, and the table never joins.

Editors replace quotes, dashes and spaces, and pasted text brings invisible characters. A network
may also really have any of these, written as an escape. As typed they raise a doubt, for which the
card and `tableside config` refuse a file. A table only warns, as earlier releases took them.
"""

import re
import unicodedata

KEYS = "wifi.name", "wifi.password"
HOW_TO_QUOTE = (
    r'it cannot be read exactly; put it in straight "quotes", and inside them write \" for a " '
    r'and \\ for a \, as in "say \"hi\""'
)
_DOUBTFUL = re.compile(
    r"""[\xa0\u2000-\u200a\u202f\u205f\u3000]  # spaces
    | [\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffd]  # invisible or undecodable
    | (?<![^ -~])[\u200c\u200d]  # joiners, unless they spell an emoji or another script
    | [\xab\xbb\u2010-\u2015\u2018\u201a-\u201f\u2026\u2212]  # quotes, dashes and dots
    | \u2019(?!s\ iP(?:hone|ad))  # an apostrophe, except where Apple puts one in a hotspot's name
    """,
    re.VERBOSE,
)


def doubt_about(typed: str) -> str | None:
    """Name a character that an editor may have put in, and say how to write either meaning."""
    if found := _DOUBTFUL.search(typed):
        return (
            f"it holds a character that editors put in ({unicodedata.name(found[0]).lower()}); "
            "type it again in a plain editor such as Notepad, or, if the network really has "
            f'that character, write {_escape(found[0])} for it, inside straight "quotes"'
        )
    return None


def escaped(toml: str) -> str:
    """Rewrite the text of a TOML string so that it is read back exactly."""
    if unicodedata.is_normalized("NFC", toml) and not _DOUBTFUL.search(toml):
        return toml
    return "".join(char if char.isascii() else _escape(char) for char in toml)


def _escape(char: str) -> str:
    return f"\\u{ord(char):04x}" if ord(char) < 0x10000 else f"\\U{ord(char):08x}"
