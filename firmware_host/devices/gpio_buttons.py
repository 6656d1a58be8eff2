"""Reads buttons and a knob on GPIO pins. Edges are passed on raw, for the table to debounce."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from gpiozero import DigitalInputDevice, RotaryEncoder

from firmware_host.config.schema import ButtonsConfig
from firmware_host.config.wiring import button_pins

from .output import NEVER, Output
from .status import cause
from .wires import OnEdge, WiringError, driving

log = logging.getLogger(__name__)

LATEST_SECONDS = 1.0  # an edge that seems older was stamped by some other clock


class GpioButtons(Output[None]):
    """The wired buttons. It is an `Output` only so that a worker can retry claiming a busy pin."""

    dark = None

    def __init__(
        self,
        config: ButtonsConfig,
        factory: Any,
        on_edge: OnEdge,
        clock: Callable[[], float],
        on_step: Callable[[str], None],
    ) -> None:
        self._config = config
        self._factory = factory
        self._on_edge = on_edge
        self._edge_clock = clock
        self._on_step = on_step
        self._knob: RotaryEncoder | None = None
        self._stamped = -NEVER
        self._inputs: dict[str, DigitalInputDevice] = {}

    def send(self, frame: None) -> None:
        faults, pins = [], button_pins(self._config)
        if self._config.knob:
            try:
                self._claim_knob(pins.pop("back"), pins.pop("forward"))
            except WiringError as error:
                faults.append(str(error))
        for name, pin in pins.items():
            if name not in self._inputs:
                try:
                    self._claim(name, pin)
                except Exception as error:
                    faults.append(f"cannot use GPIO{pin} for {name.upper()}: {cause(error)}")
        if faults:
            raise WiringError("; ".join(faults))

    def held(self) -> frozenset[str]:
        down = set()
        for name, device in list(self._inputs.items()):
            with suppress(Exception):  # treat an unreadable pin as not pressed
                if device.is_active:
                    down.add(name)
        return frozenset(down)

    def disconnect(self) -> None:
        """Do nothing, so that the buttons that work stay claimed."""

    def close(self) -> None:
        for device in [*self._inputs.values(), *([] if self._knob is None else [self._knob])]:
            with suppress(Exception):
                device.close()

    def _claim_knob(self, a: int, b: int) -> None:
        if self._knob is None:
            with driving(f"GPIO{a} and GPIO{b} for the knob", "use"):
                self._knob = RotaryEncoder(a, b, pin_factory=self._factory)
            self._knob.when_rotated_clockwise = partial(self._on_step, "forward")
            self._knob.when_rotated_counter_clockwise = partial(self._on_step, "back")

    def _claim(self, name: str, pin: int) -> None:
        # gpiozero's `Button` polls, and its `bounce_time` loses short taps, so neither is used.
        device = DigitalInputDevice(pin, pull_up=self._config.active_low, pin_factory=self._factory)
        self._inputs[name] = device
        device.when_activated = partial(self._edge, name, True)
        device.when_deactivated = partial(self._edge, name, False)

    def _edge(self, name: str, down: bool) -> None:
        try:
            self._on_edge(name, down, self._stamp(self._inputs[name], down))
        except Exception:  # an exception would end the thread that all pins share
            log.exception("a press of %s was lost", name.upper())

    def _stamp(self, device: DigitalInputDevice, down: bool) -> float:
        """Return when the kernel saw the edge. A busy Pi may deliver a tap's two edges together."""
        age = device.active_time if down else device.inactive_time
        at = self._edge_clock()
        if self._edge_clock is time.monotonic and age and 0 < age < LATEST_SECONDS:
            at -= age
        self._stamped = max(at, self._stamped)  # edges come in order, so their stamps must too
        return self._stamped
