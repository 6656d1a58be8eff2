"""Draws the banner at the top of a card, with a museum's own colours, logo and text."""

import io
from collections.abc import Callable, Iterator

from firmware_host.common.structs import replace
from firmware_host.config import LookConfig
from firmware_host.config.look import invitation_in, logo_fault, stories_of
from firmware_host.imaging.contrast import contrast, readable_on, with_contrast
from firmware_host.imaging.logo import on_background, read_logo
from firmware_host.table import Phrase
from firmware_host.views.languages import translate

from .palette import FAINT, INK, PALE_GOLD, WHITE
from .paper.shapes import ITALIC, PAGE, SERIF, Line, Picture, Shape, Text, Typeface, rectangle
from .paper.typesetting import face_for, fitted, paragraph, printable

LEFT, RIGHT, TOP, HEIGHT = 14.0, PAGE[0] - 14, 12.0, 36.0
MARGIN, WIDEST_LOGO = 7.0, 56.0
Reader = Callable[[Phrase], str]


def reader(language: str) -> Reader:
    """Make a function that translates for print. What no font can print stays in English."""
    return lambda phrase: _printed(translate(phrase, language)) or str(phrase)


def banner(look: LookConfig, language: str, title: str, invitation: str) -> Iterator[Shape]:
    """Draw the banner. `title` and `invitation` are fallbacks for the look's own."""
    ground, right = look.background or INK, RIGHT - MARGIN
    edge = FAINT if contrast(ground, WHITE) < 1.2 else None
    yield Line(rectangle(LEFT, TOP, RIGHT - LEFT, HEIGHT, 4), edge, fill=ground)
    if look.logo and not logo_fault(look.logo):
        yield (logo := _logo(look.logo, ground))
        right = logo.at[0] - MARGIN
    plain = readable_on(ground)
    accent = with_contrast(look.accent or (plain if look.background else PALE_GOLD), ground)
    title = _printed(look.title or "") or title
    invitation = _printed(invitation_in(look, language)) or invitation
    middle, width = TOP + HEIGHT / 2, right - LEFT - MARGIN
    yield from _lines(title, middle - 5.5 * bool(invitation), 13, SERIF, accent, width)
    yield from _lines(invitation, middle + 9.5, 5.6, ITALIC, plain, width)


def unprintable(look: LookConfig) -> list[str]:
    """Return the config keys whose text cannot be printed, because no font has its letters."""
    words = {"look.title": [look.title or ""], "look.invitation": list(look.invitation)}
    words["look.stories"] = [text for story in stories_of(look).values() for text in story]
    return [key for key, texts in words.items() if any(it and not _printed(it) for it in texts)]


def _printed(words: str) -> str:
    """Return the text without emoji, or "" if no font has all its letters."""
    face = face_for(words, SERIF)
    kept = "".join(char for char in words if char.isalnum() or printable(char, face))
    return " ".join(filter(None, printable(kept, face).split(" ")))


def _lines(
    words: str, y: float, size: float, face: Typeface, fill: str, width: float
) -> list[Text]:
    """Set the text on one line, or on two if one would make it too small."""
    line = Text((LEFT + MARGIN, y), words, size, face, fill)
    if fitted(line, width).size >= 0.7 * size:
        return [fitted(line, width)] if words else []
    size = min(0.55 * size + 1.2, 7.5)
    while len(lines := paragraph(replace(line, size=size), width)) > 2:
        size *= 0.95
    top = y - 0.58 * size * (len(lines) - 1)
    rows = (replace(it, at=(it.at[0], top + 1.16 * size * row)) for row, it in enumerate(lines))
    return [fitted(row, width) for row in rows]


def _logo(path: str, ground: str) -> Picture:
    image, file = on_background(read_logo(path), ground), io.BytesIO()
    image.save(file, "PNG")
    scale = min(WIDEST_LOGO / image.width, (HEIGHT - 10) / image.height)
    width, height = scale * image.width, scale * image.height
    corner = RIGHT - MARGIN - width, TOP + (HEIGHT - height) / 2
    return Picture(corner, (width, height), file.getvalue())
