"""Buttons, panel, strip, LEDs and buzzer. No fault in one of them stops the game."""

from .devices import Devices
from .pi.board import pi_model, pi_wires
from .serial.port import SerialPort
from .status import OK, PartStatus
from .wires import Wires, WiringError

__all__ = [
    "OK",
    "Devices",
    "PartStatus",
    "SerialPort",
    "Wires",
    "WiringError",
    "pi_model",
    "pi_wires",
]
