"""Checks whether this user has permission to use a device, and explains how to get it."""

import os

from .findings import Finding, advice, fault, ok
from .machine import Machine

SERVICE_USER = "tableside"
SERVICE_UNIT = "/etc/systemd/system/tableside.service"


def check_user(machine: Machine) -> Finding:
    name = machine.user.name
    if name != SERVICE_USER and machine.has(SERVICE_UNIT):
        text = f"{name}, whose rights and files are not the installed service's"
        return advice("user", text, "to check those, run `sudo tableside doctor`")
    return ok("user", "root, who may use any device" if name == "root" else name)


def no_access(subject: str, device: str, group: str, machine: Machine) -> Finding | None:
    """Return a fault if this user may not use `device`, which should belong to `group`."""
    if machine.access(machine.path(device), os.R_OK | os.W_OK):
        return None
    return fault(subject, f"{machine.user.name} may not use {device}", _fix(device, group, machine))


def _fix(device: str, group: str, machine: Machine) -> str:
    user = machine.user
    join = f"`sudo usermod -aG {group} {user.name}`"
    rule = f'a udev rule that gives {device} GROUP="{group}", MODE="0660"'
    for line in machine.read("/etc/group").splitlines():
        match line.split(":"):
            case [name, _, number, members] if name == group:
                if number in map(str, user.group_ids):
                    return f"the group {group} has no access to it: add {rule}, and reboot"
                if user.name in members.split(","):
                    return (
                        f"log out and in again, as this login is older than your place in {group}"
                    )
                return f"run {join}, then log out and in again"
    return f"run `sudo groupadd --system {group}` and {join}, add {rule}, and reboot"
