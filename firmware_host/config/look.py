"""Read the values of [look]: a museum's own title, invitations, stories, colours and logo."""

import logging
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from firmware_host.common.language_files import code_of, name_of, read_story, read_translations

from .messages import MAX_FAULTS, shown
from .schema import Config, LookConfig

LONGEST_TITLE, LONGEST_INVITATION = 60, 100
_LANGUAGE = re.compile(r"([a-z]{2}(?:_[A-Z]{2})?|EN|DE|ES|FR) ?: ?(.*)")

log = logging.getLogger(__name__)


def read_title(text: str) -> str:
    return _within(text, LONGEST_TITLE)


def read_invitation(text: str) -> str:
    code, words = split_invitation(" ".join(text.split()))
    return (f"{code}: " if code else "") + _within(words, LONGEST_INVITATION)


def invitation_in(look: LookConfig, language: str) -> str:
    """Return the invitation for this language, else the one that names no language, else ""."""
    by_language = dict(map(split_invitation, look.invitation))
    return by_language.get(language) or by_language.get("", "")


def stories_of(look: LookConfig) -> dict[str, list[str]]:
    """Return each language's story as paragraphs, less any broken one."""
    stories = {}
    for path in look.stories:
        with suppress(ValueError):
            stories[code_of(path)] = read_story(path)
    return stories


def check_one_each(languages: Iterable[str], known: Callable[[str], str]) -> None:
    """Refuse two for one language, and any language for which `known` raises."""
    codes = [code and known(code) for code in languages]
    if len(set(codes)) < len(codes):
        raise ValueError('two are for one language; give each its own, as in "de: Spiel!" or de.po')


def faults_in(key: str, paths: Iterable[str]) -> Iterator[str]:
    """Yield the faults of the stories or catalogues that a key names, with file and line."""
    for path in paths:
        try:
            code_of(path)
            is_story = key == "look.stories" and read_story(path)
            faults = [] if is_story else read_translations(path).faults
        except ValueError as error:
            faults = [str(error)]
        yield from (f"{name_of(path)}: {fault}" for fault in faults[:MAX_FAULTS])


def read_any_colour(text: str) -> str:
    """Convert a colour in any CSS notation, or as bare hex digits, to "#rrggbb"."""
    from PIL import ImageColor

    word = "".join(text.split())
    try:
        red, green, blue = ImageColor.getrgb(re.sub("(?i)^(?=[0-9a-f]{6}$)", "#", word))  # type: ignore[misc]
        return "#" + bytes((red, green, blue)).hex()
    except ValueError:
        raise ValueError(
            f'{shown(text)} is not a colour; write it as "#1a3c6e", or by a name such as "navy"'
        ) from None


def check_logo(path: str, is_new: bool = False) -> None:
    """Refuse a logo that cannot be read. For one that is in use, a lack of memory only warns."""
    from firmware_host.imaging.logo import NoRoomError, read_logo

    try:
        read_logo(path)
    except ValueError as error:
        name = path.rpartition("/")[2]  # an uploaded file's name is generated, and has no extension
        fault = f"{shown(name) if '.' in name else 'the file'} {error}"
        if is_new or not isinstance(error, NoRoomError):
            raise ValueError(fault) from None
        log.warning("look.logo is not shown: %s", fault)


def logo_fault(path: str) -> str | None:
    """Return why a logo cannot be shown, or None if it can."""
    from firmware_host.imaging.logo import read_logo

    try:
        read_logo(path)
    except ValueError as error:
        return f"look.logo {error}"
    return None


def unusable_files(config: Config) -> dict[str, str]:
    """Say what is wrong with a museum's files, by the name that each kind has in `health`."""
    faults = {
        "logo": config.look.logo and logo_fault(config.look.logo),
        "catalogue": next(faults_in("table.catalogues", config.table.catalogues), None),
        "story": next(faults_in("look.stories", config.look.stories), None),
    }
    return {part: fault for part, fault in faults.items() if fault}


def split_invitation(invitation: str) -> tuple[str, str]:
    """Split "de: Spiel mit!" into its language code, which may be empty, and its text."""
    found = _LANGUAGE.fullmatch(invitation)
    return (found[1][:2].lower() + found[1][2:], found[2]) if found else ("", invitation)


def _within(text: str, most: int) -> str:
    words = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(words) > most:
        raise ValueError(f"the text has {len(words)} characters; shorten it to {most}")
    return words
