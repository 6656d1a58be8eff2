"""The table's state as a picture for the panel, as lights, as tones and in words.

Each view is a pure function of the table and the time, and says `until` when its result holds.
"""

from . import languages
from .graphics.dice_pictures import TUMBLE_SECONDS
from .lighting import lights
from .screens import Screen, caption, screen
from .tones import tune

__all__ = ["TUMBLE_SECONDS", "Screen", "caption", "languages", "lights", "screen", "tune"]
