"""What sits at the far end of the wires, written from the chips' protocols."""

from .buses import Bus, I2cBus, SpiBus, SpiHandle
from .faults import FaultInjector
from .panel import PanelModule
from .panel_chip import CHIPS, EmulatedPanel
from .pins import Pin, Pins
from .strips import EmulatedApa102, EmulatedStrip, EmulatedWled, EmulatedWs2812

__all__ = [
    "CHIPS",
    "Bus",
    "EmulatedApa102",
    "EmulatedPanel",
    "EmulatedStrip",
    "EmulatedWled",
    "EmulatedWs2812",
    "FaultInjector",
    "I2cBus",
    "PanelModule",
    "Pin",
    "Pins",
    "SpiBus",
    "SpiHandle",
]
