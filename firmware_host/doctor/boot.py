"""The Pi's boot settings: config.txt, read as the firmware of one model reads it."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from .machine import Machine

MAX_INCLUDES = 4  # deep; a file may include itself

# The filters that each model obeys, its family first. The first model that matches counts.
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
    """Since Bookworm, the files in /boot are only notes that point to /boot/firmware."""
    old = machine.has("/boot/config.txt") and not machine.has("/boot/firmware/config.txt")
    return Path("/boot" if old else "/boot/firmware", name)


def add_to_config(machine: Machine, *lines: str) -> str:
    added = " and ".join(f"`{line}`" for line in lines)
    return f"add {added} under [all] at the end of {boot_file('config.txt', machine)}, and reboot"


def boot_lines(model: str, machine: Machine) -> list[str]:
    """The lines of config.txt that apply to this model."""
    return list(_applying(_lines(boot_file("config.txt", machine), machine), filters(model)))


def uses_mini_uart(model: str, machine: Machine) -> bool:
    """Whether the header has the lesser UART, as Bluetooth has the full one."""
    obeyed = set(filters(model))
    swaps = re.compile(r"dtoverlay=(pi3-)?(disable|miniuart)-bt")
    has_bluetooth = obeyed & {"pi0w", "pi3", "pi4"} and "cm3" not in obeyed
    return bool(has_bluetooth) and not any(map(swaps.match, boot_lines(model, machine)))


def boot_numbers(model: str, machine: Machine) -> dict[str, int]:
    """The last value of each numeric setting that applies to this model."""
    numbers = {}
    for line in boot_lines(model, machine):
        if setting := re.fullmatch(r"(\w+)=([0-9]{1,9})", line):
            numbers[setting[1]] = int(setting[2])
    return numbers


def _applying(lines: Iterator[str], obeyed: Collection[str]) -> Iterator[str]:
    """A model's filter replaces the last. Any other cannot be judged here, and counts as unmet."""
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
    for whole in machine.read(file).splitlines():
        line = whole.partition("#")[0].strip()
        if not line.startswith("include "):
            yield line
        elif depth < MAX_INCLUDES:
            yield from _lines(boot_file(line.split(maxsplit=1)[1], machine), machine, depth + 1)
