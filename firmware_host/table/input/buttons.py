"""The buttons, the sources of input, and the gestures that a button can make."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple


class Button(StrEnum):
    ROLL = "roll"
    STOP = "stop"
    BACK = "back"
    FORWARD = "forward"
    NEXT = "next"
    UNDO = "undo"
    STAFF = "staff"


SIX_BUTTONS = tuple(button for button in Button if button is not Button.STAFF)
DIRECTIONS = {Button.BACK: -1, Button.FORWARD: +1}
# A hold gives these another meaning, so their tap has to wait for the release.
HOLD_BUTTONS = (Button.NEXT, Button.UNDO)


class Source(StrEnum):
    """Where an input came from. Each source has its own set of buttons."""

    PIN = "pin"
    KNOB = "knob"
    USB = "usb"
    PAGE = "page"
    PROTOCOL = "protocol"
    COMPUTER = "computer"

    @property
    def by_hand(self) -> bool:
        """Whether a person presses, who may tap twice, or only mean to wake the panel."""
        return self not in (Source.PROTOCOL, Source.COMPUTER)

    @property
    def wired(self) -> bool:
        """Whether its buttons are the table's own, which can bounce and wear out."""
        return self in (Source.PIN, Source.KNOB, Source.USB)


class Touch(Enum):
    TAP = auto()
    HOLD = auto()  # NEXT or UNDO, instead of the tap
    REPEAT = auto()  # BACK or FORWARD, still down after the tap
    TURN_OFF = auto()  # STAFF, let go after so long that it must be a key switch


class Gesture(NamedTuple):
    button: Button
    touch: Touch = Touch.TAP
    source: Source = Source.PIN

    @property
    def by_hand(self) -> bool:
        """A script's press gets none of the guards against slips."""
        return self.source.by_hand

    def holds(self, button: Button) -> bool:
        return self.button is button and self.touch is Touch.HOLD
