"""`name_key` tells when two spellings are one name, as typed on different keyboards.

Accents on Latin letters count, as Mai and Mài are two people. Only a name that is being entered is
looked up like this. Games hold a person's own spelling, and so two people in an older store stay
apart even if their keys are equal.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from .text import fold

# What one keyboard gives where another gives the key.
_TWINS = {
    "'": "\u2018\u2019\u201b\u02b9\u02bb\u02bc\u2032\u05f3`\xb4",  # a phone curls the apostrophe
    '"': "\u201c\u201d\u201e\u05f4",
    "-": "\u05be",  # Hebrew's hyphen
    "\xb7": "\u30fb\u2027",  # the dot between the parts of a foreign name, in Japanese and Chinese
    "i": "\u0131",  # Turkish has two i's, and other keyboards give them one capital
    "\u0111": "\xf0",  # d with a stroke, and eth, whose capitals look the same
    "\u0219": "\u015f",  # Romanian's s and t, with a comma below or a cedilla
    "\u021b": "\u0163",
    "\u0435": "\u0451",  # Russian's yo is usually typed as ye
    "\u064a": "\u06cc\u0649",  # yeh and kaf, on Arabic and Persian keyboards
    "\u0643": "\u06a9",
}
_AS_ONE = {ord(twin): key for key, twins in _TWINS.items() for twin in twins}
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"  # letters and symbols that show nothing
_LEFT_OUT = (
    "(?<=i)\u0307"  # the dot that a Turkish capital I keeps in lower case
    "|(?<=[\u03b1-\u03c9])[\u0300-\u036f]+"  # Greek drops its accents in capitals
    "|(?<=\u0627)[\u0653-\u0655]"  # the hamza on an alef is often left out
    "|[\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u0652\u0640]"  # vowel signs, and Arabic's stretch
    "|[\u034f\u180b-\u180e\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]"  # joiners and variants
)


@lru_cache(maxsize=512)
def name_key(name: str) -> str:
    # Twice, as folding takes some of the twins apart, and makes others out of capitals.
    text = fold(name.translate(_AS_ONE)).translate(_AS_ONE)
    text = re.sub(_LEFT_OUT, "", unicodedata.normalize("NFD", text))
    # Vietnamese keyboards put the tone on either vowel of oa, oe and uy.
    text = re.sub("(?<=[ou])([\u0300\u0301\u0303\u0309\u0323])([aey])", r"\2\1", text)
    return " ".join(re.sub(f"[{_BLANKS}]", " ", text).split())


def reads_like(name: str, labels: Iterable[str]) -> bool:
    """Whether a name is one of these labels, such as "Computer {seat}", with any number."""
    return re.sub(r" ?\d+$", " {seat}", name_key(name)) in map(name_key, labels)


def is_blank(name: str) -> bool:
    """Whether a name has nothing to see, such as a lone joiner or a filler."""
    # An emoji that is newer than this Python's tables is unassigned there: Cn.
    return all(re.match("M|Z|C[^n]", unicodedata.category(char)) for char in name_key(name))
