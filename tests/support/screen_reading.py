"""Reading an emulated panel and strip as a player would: words, pips and colours."""

import numpy

from firmware_host.config import SeatsConfig, seat_colours
from firmware_host.views.graphics.bitmap import to_image
from firmware_host.views.graphics.fonts import LARGE, SMALL

AMBER = "amber"
_COLOURS = {**dict(enumerate(seat_colours(SeatsConfig()), 1)), AMBER: (255, 176, 0)}


def reads(picture, text, faces=(SMALL, LARGE)):
    """Whether these words stand anywhere on the panel, lit on dark."""
    panel = _rows(picture)
    for face in faces:
        words = to_image(face.render(text).bits)
        rows = _rows(words.crop(words.getbbox()))
        for top in range(len(panel) - len(rows) + 1):
            left = -1
            while (left := panel[top].find(rows[0], left + 1)) >= 0:
                if all(panel[top + at].startswith(row, left) for at, row in enumerate(rows)):
                    return True
    return False


def _rows(picture):
    """Each row of pixels as bytes, which are quick to search."""
    pixels, width = picture.convert("L").tobytes(), picture.width
    return [pixels[at : at + width] for at in range(0, len(pixels), width)]


def owner(colour):
    """The seat whose colour a light has at any brightness, or AMBER, or None if it is dark."""
    if not any(colour):
        return None

    def likeness(name):
        return numpy.dot(colour, _COLOURS[name]) / numpy.linalg.norm(_COLOURS[name])

    return max(_COLOURS, key=likeness)


def watch_the_lights(harness, seconds):
    """For each spot that is lit in this time, the brightnesses at which each owner showed there."""
    seen = {}
    for _ in range(round(seconds * 4)):
        for spot, colour in enumerate(harness.spots()):
            if any(colour):
                seen.setdefault(spot, {}).setdefault(owner(colour), set()).add(max(colour))
        harness.wait(0.25)
    return seen
