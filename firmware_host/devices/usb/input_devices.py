"""The kernel's input devices that can serve as buttons, as sysfs describes them to anybody."""

import struct
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

# From linux/input.h and linux/input-event-codes.h.
BUS_USB, BUS_BLUETOOTH = 0x03, 0x05
MOUSE_BUTTONS, BTN_TOUCH = range(0x110, 0x120), 0x14A
_WORD_BITS = 8 * struct.calcsize("l")


class InputDevice(NamedTuple):
    file: Path
    name: str
    model: str  # its maker's and product's numbers, such as "0079:0006"
    socket: str  # where it is plugged in

    @property
    def identity(self) -> str:
        """The same after a restart, and for each part of a device that the kernel lists twice."""
        return f"{self.model}@{self.socket}"


def button_devices(root: Path, names: Sequence[str] = ()) -> list[InputDevice]:
    """Those on USB or Bluetooth that have keys, or those on any bus with one of these `names`."""
    found = []
    for entry in sorted(root.glob("sys/class/input/event*")):
        with suppress(OSError, ValueError):  # it was unplugged meanwhile
            name, socket, bus, maker, product, keys = (
                (entry / "device" / file).read_text(errors="replace").strip()
                for file in (
                    "name",
                    "phys",
                    "id/bustype",
                    "id/vendor",
                    "id/product",
                    "capabilities/key",
                )
            )
            named = any(word.casefold() in name.casefold() for word in names)
            if (named if names else int(bus, 16) in (BUS_USB, BUS_BLUETOOTH)) and _has_keys(keys):
                file, name = root / "dev/input" / entry.name, "".join(filter(str.isprintable, name))
                found.append(InputDevice(file, name, f"{maker}:{product}", socket.split("/")[0]))
    return found


def _has_keys(bitmap: str) -> bool:
    """Mice and touch screens are left alone, as they may be working the page."""
    keys = sum(int(word, 16) << _WORD_BITS * at for at, word in enumerate(bitmap.split()[::-1]))
    return not keys >> BTN_TOUCH & 1 and bool(keys & ~sum(1 << code for code in MOUSE_BUTTONS))
