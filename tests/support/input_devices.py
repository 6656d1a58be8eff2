"""Linux's input devices, as files under a directory: sysfs entries, and a pipe for the events."""

import errno
import os
import shutil
import struct
import time
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

from firmware_host.emulator.buses import os_error

EV_SYN, EV_KEY, EV_ABS = 0, 1, 3
GRAB, SET_CLOCK, GET_AXIS = 0x90, 0xA0, 0x40  # the numbers of evdev's ioctls


class EmulatedInput:
    def __init__(self, file: Path, entry: Path, axes: Mapping[int, tuple[int, ...]]) -> None:
        """An axis is its lowest and highest value, and then any other than 0 that it has now."""
        self.file, self.axes = file, axes
        self.grabbed = False
        self.clock = time.CLOCK_REALTIME
        self._entry = entry
        # Open it before it is visible: a pipe with no writer reads as unplugged.
        unseen = entry / "events"
        os.mkfifo(unseen)
        self._pipe = os.open(unseen, os.O_RDWR)
        self.inode = os.fstat(self._pipe).st_ino

    def appear(self) -> None:
        self.file.parent.mkdir(exist_ok=True)
        self.file.hardlink_to(self._entry / "events")

    def report(self, kind: int, code: int, value: int) -> None:
        stamp = divmod(time.clock_gettime_ns(self.clock) // 1000, 10**6)
        events = (kind, code, value), (EV_SYN, 0, 0)
        os.write(self._pipe, b"".join(struct.pack("llHHi", *stamp, *event) for event in events))

    def tap(self, *keys: int) -> None:
        for key in keys:
            self.report(EV_KEY, key, 1)
            self.report(EV_KEY, key, 0)

    def unplug(self) -> None:
        self.file.unlink()
        shutil.rmtree(self._entry)
        os.close(self._pipe)


class EmulatedInputs:
    """A set of emulated USB input devices. Pass its `root` and `ioctl` to the driver."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._plugged: dict[int, EmulatedInput] = {}
        (root / "dev").mkdir(parents=True, exist_ok=True)

    def plug(
        self,
        name: str,
        keys: Iterable[int],
        axes: Mapping[int, tuple[int, ...]] | None = None,
        *,
        product: int = 1,
        socket: int = 1,
        bus: int = 3,
        grabbed: bool = False,
    ) -> EmulatedInput:
        entries = (self.root / f"sys/class/input/event{number}" for number in count())
        entry = next(entry for entry in entries if not entry.exists())
        bits, word = sum(1 << key for key in keys), 8 * struct.calcsize("l")
        words = [f"{bits >> at & 2**word - 1:x}" for at in range(0, bits.bit_length() or 1, word)]
        for file, text in {
            "name": name,
            "phys": f"usb-0000:01:00.0-1.{socket}/input0",
            "id/bustype": f"{bus:04x}",
            "id/vendor": "1209",
            "id/product": f"{product:04x}",
            "capabilities/key": " ".join(reversed(words)),
        }.items():
            (entry / "device" / file).parent.mkdir(parents=True, exist_ok=True)
            (entry / "device" / file).write_text(f"{text}\n")
        device = EmulatedInput(self.root / "dev/input" / entry.name, entry, axes or {})
        device.grabbed, self._plugged[device.inode] = grabbed, device
        device.appear()
        return device

    def ioctl(self, descriptor: int, request: int, argument: int | bytes) -> bytes:
        device = self._plugged[os.fstat(descriptor).st_ino]
        family, number = request >> 8 & 0xFF, request & 0xFF
        if family != ord("E"):
            raise os_error(errno.ENOTTY)
        if number == GRAB:
            if argument and device.grabbed:
                raise os_error(errno.EBUSY)
            device.grabbed = bool(argument)
        elif number == SET_CLOCK and isinstance(argument, bytes):
            (device.clock,) = struct.unpack("i", argument)
        elif number & ~0x3F == GET_AXIS and device.axes:
            low, high, value = (*device.axes.get(number & 0x3F, (0, 0)), 0)[:3]
            return struct.pack("6i", value, low, high, 0, 0, 0)
        else:
            raise os_error(errno.EINVAL)
        return b""
