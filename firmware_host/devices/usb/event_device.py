"""Reads one /dev/input/event file, and turns its evdev events into key presses and releases."""

import errno
import math
import os
import struct
import time
from collections.abc import Iterator
from contextlib import suppress

from firmware_host.devices.wires import Ioctl

from .input_devices import MOUSE_BUTTONS, InputDevice

EVENT = struct.Struct("llHHi")  # seconds, microseconds, type, code and value
EV_SYN, EV_KEY, EV_ABS, SYN_DROPPED = 0, 1, 3, 3
EVIOCGRAB, EVIOCSCLOCKID, EVIOCGABS = 0x40044590, 0x400445A0, 0x80184540
AXES = range(0x28)  # sticks, triggers and hats
FIRST_STICK, HATS = (0, 1), range(0x10, 0x18)
PRESSED, RELEASED, CENTRED = 0.6, 0.4, 0.25  # shares of the way from an axis's centre to its end
DWELL_SECONDS = 0.5  # a trigger passes its centre in less

KeyChange = tuple[str, bool, float]  # a key's name, whether it is down, and the kernel's time


class EventDevice:
    """An input device, grabbed so no other program gets its keys. Each end of an axis is a key.

    An axis is measured from where it rests. A trigger rests at one end, which is then no key.
    """

    def __init__(self, device: InputDevice, ioctl: Ioctl) -> None:
        self.device = device
        self.descriptor = os.open(device.file, os.O_RDONLY | os.O_NONBLOCK)
        self._down: set[str] = set()
        self._ranges: dict[int, tuple[int, int]] = {}
        self._rests: dict[int, float] = {}
        try:
            ioctl(self.descriptor, EVIOCGRAB, 1)
            ioctl(self.descriptor, EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))
        except OSError:
            self.close()
            raise
        for axis in AXES:
            with suppress(OSError):  # it has no axes
                state = ioctl(self.descriptor, EVIOCGABS + axis, bytes(24))
                value, low, high = struct.unpack("6i", state)[:3]
                if high > low:
                    self._ranges[axis] = low, high
                    self._rests[axis] = 0 if axis in HATS else self._lean(axis, value)
        # An axis at one end may also be a stick: one that is held, or whose pad has yet to report.
        # For each, this has since when it has been at its centre, and its last value.
        self._undecided = {
            it: (math.inf, math.nan) for it, at in self._rests.items() if abs(at) >= PRESSED
        }

    def read(self) -> Iterator[KeyChange]:
        """Yield the key changes that are waiting. Raises `OSError` once the device is unplugged."""
        try:
            data = os.read(self.descriptor, 64 * EVENT.size)
        except BlockingIOError:
            return
        if not data:
            raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))
        for seconds, microseconds, kind, code, value in EVENT.iter_unpack(data):
            at = seconds + microseconds / 1e6
            if kind == EV_KEY and value < 2 and code not in MOUSE_BUTTONS:  # 2 is a repeat
                yield from self._set(f"key {code}", bool(value), at)
            elif kind == EV_ABS and code in self._ranges:
                yield from self._move(code, value, at)
            elif (kind, code) == (EV_SYN, SYN_DROPPED):  # a release may be among what was lost
                yield from self.let_go(at)

    def let_go(self, at: float) -> Iterator[KeyChange]:
        for key in sorted(self._down):
            yield from self._set(key, False, at)

    def close(self) -> None:
        os.close(self.descriptor)

    def _move(self, axis: int, value: int, at: float) -> Iterator[KeyChange]:
        """Treat an axis as two keys: pressed beyond 60% of the travel, and released within 40%."""
        lean = self._lean(axis, value)
        if axis in self._undecided:
            self._find_rest(axis, lean, at)
        rest = self._rests[axis]
        centre = rest if abs(rest) < PRESSED else 0  # further out, it is a trigger
        ends = [
            ((lean - centre) / (end - centre), f"axis {axis}{sign}")
            for end, sign in ((1, "+"), (-1, "-"))
            if rest * end < PRESSED
        ]
        for travel, key in sorted(ends):  # the release comes before the press
            yield from self._set(key, travel > (RELEASED if key in self._down else PRESSED), at)

    def _find_rest(self, axis: int, lean: float, at: float) -> None:
        """Take an axis for a stick once it has dwelt at its centre, or else for a trigger."""
        since, last = self._undecided.pop(axis)
        if at - since >= DWELL_SECONDS:
            self._rests[axis] = last
        elif abs(lean) < CENTRED and axis in FIRST_STICK and math.isnan(last):
            self._rests[axis] = lean  # the pad's first report
        elif abs(lean) < CENTRED:
            self._undecided[axis] = min(since, at), lean
        elif lean != self._rests[axis] or axis in FIRST_STICK:
            self._undecided[axis] = math.inf, lean

    def _lean(self, axis: int, value: int) -> float:
        """Scale an axis's value to the range from -1 to 1."""
        low, high = self._ranges[axis]
        return (2 * value - low - high) / (high - low)

    def _set(self, key: str, down: bool, at: float) -> Iterator[KeyChange]:
        if down != (key in self._down):
            self._down ^= {key}
            yield key, down, at
