"""Reads the Pi's config.txt as the firmware does, with its includes and model filters."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from .machine import Machine

MAX_INCLUDES = 4  # limits the nesting, as a file may include itself

# The config.txt filters that apply to each model, its family first. The first match is used.
_FILTERS = {
    "Zero 2": ("pi0", "pi0w", "pi02"),
    "Zero W": ("pi0", "pi0w"),
    "Zero": ("pi0",),
    "500": ("pi5", "pi500"),
    "400": ("pi4", "pi400"),
    "5": ("pi5",),
    "4": ("pi4",),
    "3 Model . Plus": ("pi3", "pi3+"),
    "3": ("pi3",),
    "2": ("pi2",),
    "Compute Module 5": ("pi5", "cm5"),
    "Compute Module 4": ("pi4", "cm4"),
    "Compute Module 3": ("pi3", "cm3"),
    "Model|Compute Module Rev": ("pi1",),
}


def filters(model: str) -> tuple[str, ...]:
    name = model.removeprefix("Raspberry Pi").strip()
    return next((obeyed for start, obeyed in _FILTERS.items() if re.match(start, name)), ())


def boot_file(name: str, machine: Machine) -> Path:
    """Return a boot file's path: in /boot/firmware since Bookworm, and in /boot before that."""
    old = machine.has("/boot/config.txt") and not machine.has("/boot/firmware/config.txt")
    return Path("/boot" if old else "/boot/firmware", name)


def add_to_config(machine: Machine, *lines: str) -> str:
    """Word the advice to add these lines to config.txt."""
    added = " and ".join(f"`{line}`" for line in lines)
    return f"add {added} under [all] at the end of {boot_file('config.txt', machine)}, and reboot"


def boot_lines(model: str, machine: Machine) -> list[str]:
    """The lines of config.txt that apply to this model."""
    return list(_applying(_lines(boot_file("config.txt", machine), machine), filters(model)))


def uses_mini_uart(model: str, machine: Machine) -> bool:
    """Return whether the header has the mini UART, because Bluetooth has taken the full one."""
    obeyed = set(filters(model))
    swaps = re.compile(r"dtoverlay=(pi3-)?(disable|miniuart)-bt")
    has_bluetooth = obeyed & {"pi0w", "pi3", "pi4"} and "cm3" not in obeyed
    return bool(has_bluetooth) and not any(map(swaps.match, boot_lines(model, machine)))


def boot_numbers(model: str, machine: Machine) -> dict[str, int]:
    """The last value of each numeric setting that applies to this model."""
    settings = (re.fullmatch(r"(\w+)=([0-9]{1,9})", line) for line in boot_lines(model, machine))
    return {setting[1]: int(setting[2]) for setting in settings if setting}


def _applying(lines: Iterator[str], obeyed: Collection[str]) -> Iterator[str]:
    """Yield the lines whose [filters] this model meets.

    A model filter replaces the previous one. Any other filter cannot be evaluated here, so it
    counts as not met until the next [all].
    """
    model_fits = rest_fits = True
    for line in lines:
        heading = line[1:-1].lower()
        if not line.startswith("["):
            if model_fits and rest_fits:
                yield line
        elif heading == "all":
            model_fits = rest_fits = True
        elif re.match("(pi|cm)[0-9]", heading):
            model_fits = heading in obeyed
        else:
            rest_fits = False


def _lines(file: Path, machine: Machine, depth: int = 0) -> Iterator[str]:
    """Yield a file's lines without comments, and with its includes expanded."""
    for whole in machine.read(file).splitlines():
        line = whole.partition("#")[0].strip()
        if not line.startswith("include "):
            yield line
        elif depth < MAX_INCLUDES:
            yield from _lines(boot_file(line.split(maxsplit=1)[1], machine), machine, depth + 1)
