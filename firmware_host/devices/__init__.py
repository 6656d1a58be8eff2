"""Buttons, panel, strip, LEDs and buzzer. No fault in one of them stops the game."""

from .devices import Devices
from .pi.board import pi_wires
from .status import OK, PartStatus
from .wires import Wires, WiringError
