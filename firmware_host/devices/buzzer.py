"""Pins that play a timed sequence: a passive or an active buzzer, and a relay.

gpiozero's `TonalBuzzer` has no volume, and its `Buzzer` starts a thread for each beep.
"""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from gpiozero import OutputDevice, PWMOutputDevice
from msgspec import Struct

from .output import NEVER, Output
from .wires import driving

Tone = tuple[float, float]  # hertz (0 is a rest), and seconds
GAP_SECONDS = 0.02  # what keeps two beeps apart


# Eq=False, so that the same tune can be played twice.
class BuzzerFrame(Struct, frozen=True, eq=False):
    tones: tuple[Tone, ...]
    volume: float


class SwitchedPin(Output[BuzzerFrame]):
    """Drives a pin high or low in time with a tune: on for each tone, and off for each rest."""

    dark = BuzzerFrame((), 0)

    def __init__(self, pin: int, factory: Any, active_low: bool = False) -> None:
        self._pin = pin
        self._factory = factory
        self._active_low = active_low
        self._device: OutputDevice | None = None
        self._tones: deque[Tone] = deque()
        self._failed = False

    def send(self, frame: BuzzerFrame) -> None:
        # Drop a tune that was delayed by a fault, as it would sound too late to mean anything.
        wanted = frame.volume > 0 and not self._failed
        self._tones = deque(self._with_gaps(frame.tones) if wanted else ())
        self.maintain(frame)
        self._failed = False

    def maintain(self, frame: BuzzerFrame) -> None:
        hz, seconds = self._tones.popleft() if self._tones else (0, NEVER)
        with driving(f"GPIO{self._pin}"):
            self._sound(hz, frame.volume)
        self.due = self.clock() + seconds

    def disconnect(self) -> None:
        self._failed = True
        device, self._device = self._device, None
        if device is not None:
            device.close()

    def _with_gaps(self, tones: tuple[Tone, ...]) -> Iterable[Tone]:
        return tones

    def _sound(self, hz: float, volume: float) -> None:
        if self._device is None:
            high = not self._active_low
            self._device = OutputDevice(self._pin, active_high=high, pin_factory=self._factory)
        self._device.value = hz > 0


class ActiveBuzzer(SwitchedPin):
    """A buzzer with one fixed note and volume. Gaps between its beeps keep the tune's rhythm."""

    def _with_gaps(self, tones: tuple[Tone, ...]) -> Iterator[Tone]:
        for hz, seconds in tones:
            gap = GAP_SECONDS if hz and seconds > 2 * GAP_SECONDS else 0
            yield from [(hz, seconds - gap), (0, gap)] if gap else [(hz, seconds)]


class Buzzer(SwitchedPin):
    """A passive buzzer, driven by PWM."""

    def _sound(self, hz: float, volume: float) -> None:
        if self._device is None:
            self._device = PWMOutputDevice(self._pin, pin_factory=self._factory)
        if hz > 0:
            self._device.frequency = hz
            # The loudness of a pulse wave's fundamental is proportional to sin(pi * duty).
            self._device.value = math.asin(min(volume, 1)) / math.pi
        else:
            self._device.value = 0
