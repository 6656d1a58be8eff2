"""The seats' colours: their names, their sRGB values and the defaults."""

import math
import re

from .messages import either, nearest, same, shown
from .schema import SEATS, SeatsConfig

Rgb = tuple[int, int, int]

NAMED: dict[str, Rgb] = {
    "red": (255, 0, 0),
    "blue": (0, 80, 255),
    "white": (255, 255, 255),
    "magenta": (255, 0, 200),
    "green": (0, 255, 0),
    "cyan": (0, 255, 255),
    "violet": (150, 70, 255),
    "yellow": (255, 255, 0),
    "orange": (255, 100, 0),
    "pink": (255, 150, 180),
    "purple": (150, 0, 220),
}
_AMBER = (255, 176, 0)
# Distances in sRGB: below _SAME two lights look identical, and below _ALIKE they are easily
# confused.
_SAME, _ALIKE = 20, 130
_DARKEST = 48


def seat_colours(seats: SeatsConfig) -> tuple[Rgb, ...]:
    """Return the sRGB colour of each of the seven seats.

    A seat with no configured colour keeps its default, unless an earlier seat has that colour or a
    similar one. It then gets a default that an earlier seat no longer uses.
    """
    given = [rgb(colour) for colour in seats.colours]
    defaults = [rgb(colour) for colour in SeatsConfig().colours]
    free = list(defaults)
    for colour in given:
        closest = min(free, key=lambda default: math.dist(default, colour))
        if math.dist(closest, colour) < _ALIKE:
            free.remove(closest)
    spare = (colour for colour in defaults[: len(given)] if colour in free)
    rest = [colour if colour in free else next(spare) for colour in defaults[len(given) :]]
    return (*given, *rest)[:SEATS]


def rgb(colour: str) -> Rgb:
    if colour in NAMED:
        return NAMED[colour]
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return red, green, blue


def colour_name(colour: Rgb) -> str:
    return next((name for name in NAMED if NAMED[name] == colour), f"#{bytes(colour).hex()}")


def read_colour(text: str) -> str:
    """Normalise a seat's colour to a name or "#rrggbb". Raises `ValueError` if it is unusable."""
    word = text.strip().lower()
    if re.fullmatch("#[0-9a-f]{3}", word):
        word = "#" + "".join(digit * 2 for digit in word[1:])
    colour = f"#{word[-6:]}" if re.fullmatch("#?[0-9a-f]{6}", word) else same(word, NAMED)
    if word == "amber" or (colour and math.dist(rgb(colour), _AMBER) < _SAME):
        raise ValueError(
            f'{shown(text)} is kept for the pieces of no seat; use "yellow" or "orange"'
        )
    if word == "black" or (colour and max(rgb(colour)) < _DARKEST):
        raise ValueError(f'a light cannot show {shown(text)}; use a bright colour, such as "white"')
    if colour is None:
        guess = nearest(word, NAMED)
        fix = f'did you mean "{guess}"?' if guess else f'use "#rrggbb", {either(NAMED)}'
        raise ValueError(f"{shown(text)} is not a known colour; {fix}")
    return colour
