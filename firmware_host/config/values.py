"""Parse and validate the value of one setting.

Text that a person typed is read leniently, unless it is ambiguous. Each parser returns the one form
that the program uses, or raises `ValueError` with the cause and the fix.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple, cast

from msgspec import inspect

from firmware_host.common.names import MAX_NAME, NameFlaw, flaw_in, tidy_name

from . import addresses
from .calendar import read_dates, read_special_hours
from .colours import NAMED, read_colour
from .hours import openings
from .keys import SECRET_FILES, Setting
from .look import LONGEST_INVITATION, LONGEST_TITLE, read_any_colour, read_invitation, read_title
from .messages import PathOrSecret, choose, either, shown
from .places import read_country, read_zone

_NAME_FLAWS = {
    NameFlaw.LENGTH: f"cannot be a name; use 1 to {MAX_NAME} characters",
    NameFlaw.UNSHOWABLE: "holds a character that cannot be shown; take it out",
    NameFlaw.SEPARATOR: "would break a game record; leave out commas and #",
    NameFlaw.COLON: "would break a game record; leave out its first colon",
    NameFlaw.NUMBER: "would read as a seat's number; add a letter to it",
}
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[,\s'][0-9]{3})+|[1-9][0-9]{0,2}(?:\.[0-9]{3}){2,}")
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "0": False}
# For these kinds "none" or "off" may be a real value, so only "" leaves them unset.
_VERBATIM = (None, "country", "file", "picture", "title", "topic level", "address or off")
_WITH_TIMES = ("hours", "special hours")  # one entry may hold commas
_COMMAS = ",\u060c\u3001\uff0c\u061b\uff1b"  # with the Arabic and East Asian commas and semicolons
# By kind, a pattern for a # that may be part of the value, and not the start of a comment.
_HASH_IN_VALUE: dict[str | None, str] = {
    **dict.fromkeys(
        (None, "name", "title", "invitation", "topic level"), r"^.?\S#|^[^#]*#[0-9]|^,\s#\S"
    ),
    **dict.fromkeys(("file", "picture", "serial port", "topic", "host"), r"^.?[^\s/]#\S"),
    **dict.fromkeys(("colour", "any colour"), r"(?i)^[^#]*#([0-9a-f]{6}\b|[0-9a-f]{3}\s*(,|$))"),
}
_HASH_IN_LIST = r"""[^[#"']*(,\s*#\S|#\w+,|#[0-9]\w\w\s)"""  # without brackets: 13, #19, 26
_CUT_SHORT = (
    "the # begins a comment, which would cut the value short; "
    'put the value in "quotes", or a space on each side of the #'
)
_UNCLEAR_NAMES = (
    r",.*;.*\w|;.*,.*\w"  # two kinds of separator
    r"|\s[/|]\s|[/|].*[/|]"  # Ana / Bo
    r"|^[(\[{][^)\]}]*[,;]"  # (Ana, Bo)
    r"|^(?:(?! (?:and|und|et|y) ).)*,[^,]* (?:and|und|et|y) [^,]*$"  # Ana, Bo and Cy
)


def takes(setting: Setting) -> str:
    """Describe in words what a setting's value, or one item of its list, may be."""
    match setting.type:
        case _ if setting.kind:
            return KINDS[setting.kind].takes
        case inspect.LiteralType(values=choices):
            return either(map(shown, choices))
        case inspect.BoolType():
            return "true or false"
        case inspect.FloatType(gt=low, le=high) if low is not None:
            return f"over {low:.0f}, up to {high:.0f}"
        case inspect.IntType(ge=low, le=high) | inspect.FloatType(ge=low, le=high):
            return f"{low:.0f} to {high:.0f}"
    return "text"


def check_unquoted(setting: Setting, typed: str) -> None:
    """Refuse unquoted text if it is unclear where the value ends and a comment begins."""
    if setting.list and re.match(_HASH_IN_LIST, typed):
        raise ValueError(_CUT_SHORT)
    is_text = isinstance(setting.type, inspect.StrType)
    for line in typed.splitlines() if is_text else ():
        value, mark, comment = line.partition("#")
        doubtful = _HASH_IN_VALUE.get(setting.kind)
        ended = value.rstrip().endswith(("]", "}", '"'))
        if doubtful and not ended and re.search(doubtful, value[-2:] + mark + comment[:7]):
            raise ValueError(_CUT_SHORT)
        if doubtful and re.search(r"\s(;|//)", value):
            raise ValueError('begin a comment with #, or put the value in "quotes"')
        if doubtful and not setting.list and re.search(r"[,;]\s*$|^\s*`.*`", value):
            raise ValueError('the value ends in a stray mark; take it off, or use "quotes"')
        if setting.kind == "name" and "[" in typed and ";" in value:
            raise ValueError('put commas between the names, such as ["Ana", "Bo"]')
        if setting.kind == "invitation" and "[" in typed and "," in value:
            raise ValueError('put each invitation in quotes, such as ["Come, play!", "de: Spiel!"]')
        if setting.kind in _WITH_TIMES and "[" in typed and re.search(r",\s*[0-9]", value):
            raise ValueError('put each entry in quotes, such as ["sat 10:00-12:00, 14:00-18:00"]')


def items_of(setting: Setting, value: object) -> list[object]:
    """Split a list setting's value into items. It may be a list, one item or a string of them."""
    assert setting.list
    items: list[Any] = [value]
    if isinstance(value, list):
        items = value
    elif isinstance(value, str) and setting.kind != "name" and _says_none(value):
        items = []
    elif isinstance(value, str) and setting.kind not in (*_WITH_TIMES, "invitation"):
        items = _split(setting, value)
    most = setting.list.max_length or 1000
    if len(items) > most:
        raise ValueError(f"the list has {len(items)} items; give at most {most}")
    return items


def _split(setting: Setting, text: str) -> list[str]:
    by_seat = setting.name in ("seats", "names", "colours")
    if by_seat and re.search(rf"(^|[{_COMMAS};])\s*[{_COMMAS};]\s*\w", text):
        raise ValueError("the list has a gap, which would shift the later seats; fill it")
    if setting.kind == "name" and re.search(_UNCLEAR_NAMES, text.strip()):
        raise ValueError('it is unclear where each name ends; write a list, such as ["Ana", "Bo"]')
    has_spaces = setting.kind in ("name", "pin", "dates") or setting.names_file
    spaces = "" if has_spaces or setting.name == "usb_devices" else r"\s"
    return [piece for piece in re.split(f"[{_COMMAS};{spaces}]", text) if piece.strip()]


def read_value(
    setting: Setting, value: object, folder: Path, known: Collection[str] | None, exact: bool
) -> object:
    """Parse one value or list item. With `exact`, a number is a program's, and is taken as is."""
    if exact and type(value) in (int, float) and _is_numeric(setting.type):
        return _exact_number(setting, cast(float, value))
    if setting.kind == "dates" and type(value) is date:  # TOML's own, without quotes
        value = str(value)
    if not isinstance(value, str | int | float):
        raise ValueError(f"{shown(value)} does not fit here; give {takes(setting)}")
    text = str(value).lower() if isinstance(value, bool) else str(value)
    is_text = isinstance(setting.type, inspect.StrType)
    if is_text and any(unicodedata.category(char) in ("Cc", "Zl", "Zp") for char in text):
        raise ValueError(f"{shown(text)} holds a control character; take it out")
    verbatim = is_text and setting.kind in _VERBATIM
    is_truth = isinstance(setting.type, inspect.BoolType) and text.strip().lower() in _TRUTHS
    if setting.optional and not is_truth and (not text.strip() if verbatim else _says_none(text)):
        return None
    if is_text and isinstance(value, bool) and (value or setting.kind != "address or off"):
        raise ValueError(f"{text} does not fit here; give {takes(setting)}, in quotes")
    if known is not None:
        return choose(text, known)
    if is_ambiguous(setting, number := text.strip()):
        raise _ambiguous(number, number)
    try:
        read = KINDS[setting.kind].read(text) if setting.kind else _read_plain(setting.type, text)
    except ValueError as error:
        if setting.optional and setting.kind == "pin":
            raise ValueError(f'{error}, or "none" if it is not wired') from None
        raise
    _check_range(setting, read, value)
    if setting.names_file or (setting.kind == "serial port" and "://" not in text):
        path = _resolved(folder, str(read))
        doubtful = setting.key in SECRET_FILES.values() and not re.match(r"[~.]*/[\w.-]+/", text)
        return PathOrSecret(path) if doubtful else path
    return read


def _is_numeric(shape: inspect.Type) -> bool:
    of_numbers = isinstance(shape, inspect.LiteralType) and isinstance(shape.values[0], int)
    return of_numbers or isinstance(shape, inspect.IntType | inspect.FloatType)


def _exact_number(setting: Setting, number: float) -> float:
    if setting.kind == "I2C address" and number in (0x78, 0x7A):
        return _i2c_address(hex(int(number)))
    _check_range(setting, number, number)
    if isinstance(setting.type, inspect.FloatType):
        return float(number)
    if number != int(number):
        raise ValueError(f"{number} is not a whole number; leave out the fraction")
    return int(number)


def _check_range(setting: Setting, value: object, typed: object) -> None:
    if not _within(setting.type, value):
        raise ValueError(f"{shown(typed)} is out of range; it must be {takes(setting)}")


def is_ambiguous(setting: Setting, text: str) -> bool:
    """Whether it is a number like 10.000: ten in TOML, and ten thousand in much of the world."""
    is_number = isinstance(setting.type, inspect.IntType | inspect.FloatType)
    if not (is_number and re.fullmatch(r"\+?[1-9][0-9]{0,2}\.[0-9]{3}", text)):
        return False
    return _within(setting.type, int(text.replace(".", ""))) or setting.section == "history"


def _ambiguous(typed: str, dotted: str) -> ValueError:
    """The error for such a number. It offers each meaning in a form that is accepted."""
    small = f"{float(dotted):g}" if dotted.endswith("0") else f"{float(dotted):.4f}"
    large = int(dotted.replace(".", ""))
    return ValueError(f"{typed} can be read in two ways; write {large} or {small}")


def _says_none(text: str) -> bool:
    return text.strip().lower() in ("", "none", "off", "no", "false", "null")


def _read_plain(shape: inspect.Type, text: str) -> object:
    match shape:
        case inspect.BoolType():
            if text.strip().lower() not in _TRUTHS:
                raise ValueError(f"{shown(text)} is neither true nor false; write one of the two")
            return _TRUTHS[text.strip().lower()]
        case inspect.LiteralType(values=(int(), *_)) | inspect.IntType():
            return read_integer(text)
        case inspect.LiteralType(values=choices):
            if "none" in choices and text.strip() and _says_none(text):
                return "none"
            return choose(text, map(str, choices))
        case inspect.FloatType():
            return read_number(text)
    return text


def _within(shape: inspect.Type, value: object) -> bool:
    if isinstance(shape, inspect.IntType | inspect.FloatType) and isinstance(value, int | float):
        return (
            (shape.gt is None or value > shape.gt)
            and (shape.ge is None or value >= shape.ge)
            and (shape.le is None or value <= shape.le)
        )
    return not isinstance(shape, inspect.LiteralType) or value in shape.values


def _resolved(folder: Path, name: str) -> str:
    try:
        return str(folder / Path(name).expanduser())
    except RuntimeError:
        raise ValueError(f"{shown(name)} is in nobody's home; give the whole path") from None


def read_number(text: str) -> float:
    plain = re.sub(r"\s*,\s*", ",", text.strip().replace("\u2212", "-"))
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", plain):
        raise _ambiguous(shown(text), plain.replace(",", "."))
    plain = re.sub(r"\D", "", plain) if _GROUPED.fullmatch(plain) else plain.replace(",", ".")
    try:
        number = float(int(plain, 0) if re.match("(?i)0[xob]", plain) else plain)
    except (ValueError, OverflowError):
        raise ValueError(f"{shown(text)} is not a number; write only its digits") from None
    if not math.isfinite(number):
        raise ValueError(f"{shown(text)} is not a finite number; write one in digits")
    return number


def read_integer(text: str) -> int:
    # In an integer, a comma before three digits can only be a thousands separator.
    plain = re.sub(r"\s*,\s*", ",", text.strip())
    number = read_number(plain.replace(",", "") if _GROUPED.fullmatch(plain) else text)
    if not number.is_integer() or re.fullmatch(r"[0-9]+[.,][0-9]{4,}", plain):
        raise ValueError(f"{shown(text)} is not a whole number; leave out the fraction")
    return int(number)


class Kind(NamedTuple):
    takes: str  # in words, for messages and the manual
    read: Callable[[str], object]


def _pin(text: str) -> int:
    with suppress(ValueError):
        text = str(int(text, 0))  # TOML's other spellings, such as 0x11 and +17
    match = re.fullmatch(r"(?i)(?:(?:gpio|bcm|gp)[\s_-]*)?0*([0-9]{1,2})(?:\.0)?", text.strip())
    if match is None or int(match[1]) > 27:
        raise ValueError(
            f"{shown(text)} is not a GPIO pin; give its BCM number (not its place on the header) "
            'from 0 to 27, such as 17 or "GPIO17"'
        )
    return int(match[1])


def _i2c_address(text: str) -> int:
    digits = re.fullmatch(r"(?i)([0-7][a-f])h?", text.strip())
    if text.strip() == "78":
        raise ValueError("78 can be read in two ways; write 0x78 if that is printed on the panel")
    address = int(digits[1], 16) if digits else read_integer(text)
    # Many panels are printed with 0x78 or 0x7A: the address with the write bit after it.
    return address >> 1 if address in (0x78, 0x7A) else address


def _share(text: str) -> float:
    number, percent, rest = text.strip().partition("%")
    return read_number(number) / 100 if percent and not rest else read_number(text)


def _name(text: str) -> str:
    if flaw := flaw_in(name := tidy_name(text)):
        raise ValueError(f"{shown(text)} {_NAME_FLAWS[flaw]}")
    return name


def _checked_by(parse: Callable[[str], object]) -> Callable[[str], str]:
    """Make a reader that keeps the text, with tidy spaces, if `parse` accepts it."""

    def read(text: str) -> str:
        parse(text)
        return " ".join(text.split())

    return read


_address = _checked_by(addresses.parse_address)


def _host_and_port(text: str) -> str:
    """Parse HOST or HOST:PORT. A URL copied from a browser's address bar is accepted too."""
    host = re.sub(r"(?i)^(?:ddp|udp)://|^http://(?=[^:]*$)|/$", "", text.strip())
    addresses.parse_receiver(host, addresses.DDP_PORT)
    return host


def _address_or_off(text: str) -> str:
    return "off" if text.strip().lower() in ("off", "none", "false", "no") else _address(text)


def _topic_level(text: str) -> str:
    if not re.fullmatch(r"[\w.-]{1,64}", text.strip()):
        raise ValueError(
            "the value is not safe in an MQTT topic; use 1 to 64 letters, digits, dots, "
            'dashes and underscores, such as "hall-2"'
        )
    return text.strip()


def _topic(text: str) -> str:
    return "/".join(map(_topic_level, text.strip().removesuffix("/").split("/")))


def _word(text: str) -> str:
    return text.strip().lower()


KINDS: Mapping[str, Kind] = {
    "pin": Kind("a BCM pin, 0 to 27", _pin),
    "I2C address": Kind("0x08 to 0x77", _i2c_address),
    "share": Kind("0 to 1", _share),
    "name": Kind(f"a name of up to {MAX_NAME} characters", _name),
    "colour": Kind(either([*NAMED, '"#rrggbb"']), read_colour),
    "language": Kind("a language's code", str.strip),
    "game": Kind("a game's name", _word),
    "hours": Kind("days and times", _checked_by(openings)),
    "dates": Kind("YYYY-MM-DD or MM-DD, or two with .. between", _checked_by(read_dates)),
    "special hours": Kind("such dates, and times", _checked_by(read_special_hours)),
    "address": Kind("HOST:PORT or PORT", _address),
    "address or off": Kind('HOST:PORT, PORT or "off"', _address_or_off),
    "host": Kind("a host name or an IP address", addresses.parse_host),
    "host and port": Kind("HOST or HOST:PORT", _host_and_port),
    "receiver": Kind("HOST:PORT", _checked_by(addresses.parse_receiver)),
    "country": Kind('two letters, such as "GB"', read_country),
    "time zone": Kind('a zone, such as "Europe/Berlin"', read_zone),
    "file": Kind("a file's path", str),
    "picture": Kind("the path of a PNG or a JPEG", str),
    "catalogue": Kind("a path", str.strip),
    "story": Kind("a path", str.strip),
    "title": Kind(f"up to {LONGEST_TITLE} characters", read_title),
    "invitation": Kind(f"up to {LONGEST_INVITATION} characters", read_invitation),
    "any colour": Kind('"#rrggbb" or a colour\'s name', read_any_colour),
    "origin": Kind("http://HOST:PORT or https://HOST", addresses.parse_origin),
    "serial port": Kind("a device's path or a pyserial URL", addresses.parse_serial_port),
    "topic level": Kind("letters, digits, dots, dashes and underscores", _topic_level),
    "topic": Kind("an MQTT topic, without spaces or wildcards", _topic),
}
