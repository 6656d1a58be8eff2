"""The colours of the printed kit."""

import math

INK = "#1d2440"
CREAM = "#fbf5e6"
GOLD = "#c9982f"
PALE_GOLD = "#f3d68a"
RED = "#c8322b"
GREY = "#6b7080"
FAINT = "#d5d7de"
BLACK, WHITE = "#000000", "#ffffff"


def tone(lightness: float, chroma: float, hue: float) -> str:
    """Convert an Oklch colour to hex. Equal lightness looks equal at any hue (in degrees)."""
    a, b = chroma * math.cos(math.radians(hue)), chroma * math.sin(math.radians(hue))
    long = (lightness + 0.3963377774 * a + 0.2158037573 * b) ** 3
    medium = (lightness - 0.1055613458 * a - 0.0638541728 * b) ** 3
    short = (lightness - 0.0894841775 * a - 1.2914855480 * b) ** 3
    linear = (
        4.0767416621 * long - 3.3077115913 * medium + 0.2309699292 * short,
        -1.2684380046 * long + 2.6097574011 * medium - 0.3413193965 * short,
        -0.0041960863 * long - 0.7034186147 * medium + 1.7076147010 * short,
    )
    return "#" + bytes(map(_srgb, linear)).hex()


def _srgb(linear: float) -> int:
    light = min(max(linear, 0), 1)
    return round(255 * (12.92 * light if light < 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055))
