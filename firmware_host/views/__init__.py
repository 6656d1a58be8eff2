"""Render the table's state as a picture for the panel, as lights, as tones and as speech.

Each view is a pure function of the table and the time. Its `until` says when to render it again.
"""

from . import languages
from .graphics.dice_pictures import TUMBLE_SECONDS
from .lighting import lights
from .screens import Screen, caption, screen
from .tones import tune
