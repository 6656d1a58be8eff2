"""Checks the serial ports without opening them, as opening resets many boards."""

import os
import re
from collections.abc import Iterator

from firmware_host.config import Config
from firmware_host.config.wiring import UART_PORTS

from .access import no_access
from .boot import add_to_config, boot_lines, boot_numbers, filters, uses_mini_uart
from .findings import Finding, advice, fault, ok
from .machine import Machine

_NUMBERED = re.compile(r"/dev/tty(USB|ACM)[0-9]+")
_PI_5_DEBUG = "/dev/ttyAMA10"
_NO_CONSOLE = "run the installer again, or `sudo raspi-config nonint do_serial_cons 1`, and reboot"


def check_serial_ports(config: Config, model: str | None, machine: Machine) -> Iterator[Finding]:
    strip_port = config.strip.port if config.strip.driver == "adalight" else None
    for key, port in ("strip.port", strip_port), ("control.port", config.control.port):
        if model and port in UART_PORTS and (found := _header_fault(key, port, model, machine)):
            yield found
        elif port:
            yield _port(key, port, machine)


def _header_fault(key: str, port: str, model: str, machine: Machine) -> Finding | None:
    """Check that `port` is the header's UART, whose name differs by model, and that it is on."""
    if "pi5" in filters(model):
        header = right = "/dev/ttyAMA0"
        switch, switched = "dtparam=uart0=on", "dtparam=uart0=on" in boot_lines(model, machine)
        is_debug = _device(port, machine) == _device(_PI_5_DEBUG, machine)
        other = "the debug connector" if is_debug else "another port"
    else:
        right = "/dev/serial0"
        header = "/dev/ttyS0" if uses_mini_uart(model, machine) else "/dev/ttyAMA0"
        switch, switched = "enable_uart=1", bool(boot_numbers(model, machine).get("enable_uart"))
        other = "Bluetooth's" if port == "/dev/ttyAMA0" else "another port"
    if port != right and _device(port, machine) != _device(header, machine):
        text = f"on this Pi, {port} is {other}, and not the header's UART on GPIO 14 and 15"
        return fault(key, text, f'set {key} = "{right}"')
    if not machine.has(port):
        fix = "reboot, as config.txt turns it on" if switched else add_to_config(machine, switch)
        return fault(key, f"the header's UART is off, so there is no {port}", fix)
    return None


def _port(key: str, port: str, machine: Machine) -> Finding:
    if "://" in port:
        return ok(key, f"{port} is a URL, and was not tried")
    if not machine.has(port) or machine.path(port).is_dir():
        return fault(key, f"there is no port at {port}", _find_it(key, port, machine))
    device = _device(port, machine)
    consoles = re.findall(r"\bconsole=(\w+)", machine.read("/proc/cmdline"))
    if device in (_device(f"/dev/{console}", machine) for console in consoles):
        return fault(key, f"{port} is also the system's console", _NO_CONSOLE)
    if denied := no_access(key, port, "dialout", machine):
        return denied
    if _NUMBERED.fullmatch(port):
        for lasting in machine.find("/dev/serial/by-id/*") + machine.find("/dev/serial/by-path/*"):
            if _device(lasting, machine) == device:
                text = f"{port} may have another number after a reboot"
                return advice(key, text, f'set {key} = "{lasting}"')
    return ok(key, port)


def _device(port: str, machine: Machine) -> str:
    return os.path.realpath(machine.path(port))


def _find_it(key: str, port: str, machine: Machine) -> str:
    present = machine.find("/dev/serial/by-id/*") or [
        *filter(_NUMBERED.fullmatch, machine.find("/dev/tty*"))
    ]
    if present:
        return f"plug it in, or set {key} to a port that is here: {', '.join(present)}"
    return "plug it in, with a cable that carries data and not only power"
