"""Plain LEDs on pins: the seats', the warning, and the lamps in the buttons."""

from collections.abc import Iterable
from typing import Any

from .output import Output
from .wires import OutputPins, WiringError


class Leds(Output[frozenset[int]]):
    """Drives a group of LEDs. A frame is the set of pins that are lit."""

    dark = frozenset()

    def __init__(self, pins: Iterable[int], factory: Any) -> None:
        self._pins = tuple(pins)
        self._outputs = OutputPins(factory)

    def send(self, frame: frozenset[int]) -> None:
        faults = []
        for pin in self._pins:
            try:
                self._outputs.output(f"GPIO{pin}", pin in frame)
            except WiringError as error:
                faults.append(str(error))
        if faults:
            raise WiringError("; ".join(faults))

    def disconnect(self) -> None:
        """Do nothing: releasing the pins would make all the LEDs flicker when one is bad."""

    def close(self) -> None:
        self._outputs.close()
