"""The doctor's access to the machine, which tests replace with a file tree and an emulated bus."""

import importlib
import os
import pwd
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import gpiod
from msgspec import Struct, field
from smbus2 import SMBus

from firmware_host.devices.wires import I2c


class User(NamedTuple):
    name: str
    group_ids: frozenset[int]  # of this login session, so without any group joined since


def this_user() -> User:
    try:
        name = pwd.getpwuid(os.geteuid()).pw_name
    except KeyError:  # as in many containers
        name = str(os.geteuid())
    return User(name, frozenset({os.getegid(), *os.getgroups()}))


def pin_holder(chip: Path, pin: int) -> str:
    """The label of the driver or program that has claimed a pin, or "" if none has."""
    with gpiod.Chip(str(chip)) as opened:
        return opened.get_line_info(pin).consumer or ""


class Machine(Struct, frozen=True):
    root: Path = Path("/")
    user: User = field(default_factory=this_user)
    access: Callable[[Path, int], bool] = os.access
    chip_label: Callable[[Path], str] | None = None  # None asks the kernel
    pin_holder: Callable[[Path, int], str] = pin_holder
    open_i2c: Callable[[int], I2c] = SMBus
    import_module: Callable[[str], ModuleType] = importlib.import_module

    def path(self, name: str | Path) -> Path:
        return self.root / str(name).lstrip("/")

    def name(self, path: Path) -> str:
        """Convert a path under `root` to the name that the machine's user sees."""
        return str("/" / path.relative_to(self.root))

    def has(self, name: str | Path) -> bool:
        return os.access(self.path(name), os.F_OK)

    def find(self, pattern: str) -> list[str]:
        return sorted(map(self.name, self.root.glob(pattern.lstrip("/"))))

    def read_bytes(self, name: str | Path) -> bytes:
        """Return a file's bytes, or none if it is missing or unreadable."""
        try:
            return self.path(name).read_bytes()
        except OSError:
            return b""

    def read(self, name: str | Path) -> str:
        return self.read_bytes(name).decode("utf-8-sig", "replace")
