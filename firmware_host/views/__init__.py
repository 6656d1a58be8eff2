"""The table's state as a picture for the panel, as lights, as tones and in words.

Each view is a pure function of the table and the time, and says `until` when its result holds.
"""

from . import languages
from .game_view import GameView, Glow, Lamp, Prompt, Row
from .graphics.dice_pictures import TUMBLE_SECONDS
from .lighting import Lights, lights
from .screens import Screen, caption, screen
from .tones import Tune, tune

__all__ = [
    "TUMBLE_SECONDS",
    "GameView",
    "Glow",
    "Lamp",
    "Lights",
    "Prompt",
    "Row",
    "Screen",
    "Tune",
    "caption",
    "languages",
    "lights",
    "screen",
    "tune",
]
