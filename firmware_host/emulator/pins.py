"""gpiozero's mock pins, with switches and change callbacks added."""

from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin


class Pin(MockPWMPin):  # type: ignore[misc]
    def __init__(self, factory: "Pins", info: Any) -> None:
        super().__init__(factory, info)
        self.on_output: Callable[[], None] = lambda: None
        self._tied_high: bool | None = None

    @property
    def high(self) -> bool:
        """Whether it is an output that drives the line, steadily or with pulses."""
        return bool(self.function == "output" and self.state)

    def drives(self, high: bool) -> bool:
        """Whether it is an output at this level. A line that nothing drives is at neither."""
        return bool(self.function == "output" and bool(self.state) == high)

    def tie(self, high: bool | None) -> None:
        """Close a switch to 3.3 V or ground, or with `None` leave the pin to its pull resistor."""
        self._tied_high = high
        self._set_pull(self.pull)

    def _set_pull(self, value: str) -> None:
        if self._tied_high is None:
            super()._set_pull(value)
            return
        self._pull = value  # a closed switch wins over the resistor
        if self._tied_high:
            self.drive_high()
        else:
            self.drive_low()

    def _set_state(self, value: float) -> None:
        super()._set_state(value)
        self.on_output()

    def _set_frequency(self, value: float | None) -> None:
        super()._set_frequency(value)
        self.on_output()

    def _change_state(self, value: float) -> bool:
        del self.states[:-1]  # the mock would remember every change for ever
        return bool(super()._change_state(value))


class Pins(MockFactory):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(revision="a02082", pin_class=Pin)  # a Pi 3, whatever the environment says
        self._numbered: dict[int, Pin] = {}  # gpiozero would search the whole header each time

    def __getitem__(self, number: int) -> Pin:
        if number not in self._numbered:
            self._numbered[number] = self.pin(number)
        return self._numbered[number]

    def turn_knob(self, leading: int, trailing: int) -> None:
        """One click of a rotary encoder: two switches to ground, a quarter of a cycle apart."""
        for level in (False, None):
            self[leading].tie(level)
            self[trailing].tie(level)
