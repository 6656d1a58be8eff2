"""Finds the input devices that can serve as buttons, from sysfs, which needs no permissions."""

import struct
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

# From linux/input.h and linux/input-event-codes.h.
BUS_USB, BUS_BLUETOOTH = 0x03, 0x05
MOUSE_BUTTONS, BTN_TOUCH = range(0x110, 0x120), 0x14A
_WORD_BITS = 8 * struct.calcsize("l")
_SYSFS_FILES = "name", "phys", "id/bustype", "id/vendor", "id/product", "capabilities/key"


class InputDevice(NamedTuple):
    file: Path
    name: str
    model: str  # its maker's and product's numbers, such as "0079:0006"
    socket: str  # where it is plugged in

    @property
    def identity(self) -> str:
        """An id that survives a restart, and is shared by all the event files of one device."""
        return f"{self.model}@{self.socket}"


def button_devices(root: Path, names: Sequence[str] = ()) -> list[InputDevice]:
    """List the devices that have keys: those matching `names`, or else all on USB or Bluetooth."""
    found = []
    for entry in sorted(root.glob("sys/class/input/event*")):
        with suppress(OSError, ValueError):  # it was unplugged meanwhile
            name, socket, bus, maker, product, keys = (
                (entry / "device" / file).read_text(errors="replace").strip()
                for file in _SYSFS_FILES
            )
            named = any(word.casefold() in name.casefold() for word in names)
            if (named if names else int(bus, 16) in (BUS_USB, BUS_BLUETOOTH)) and _has_keys(keys):
                file, name = root / "dev/input" / entry.name, "".join(filter(str.isprintable, name))
                found.append(InputDevice(file, name, f"{maker}:{product}", socket.split("/")[0]))
    return found


def _has_keys(bitmap: str) -> bool:
    """Return whether a device has keys other than a mouse's, and is not a touch screen."""
    keys = sum(int(word, 16) << _WORD_BITS * at for at, word in enumerate(bitmap.split()[::-1]))
    return not keys >> BTN_TOUCH & 1 and bool(keys & ~sum(1 << code for code in MOUSE_BUTTONS))
