"""Checks the state directory, and the files that the config names."""

import os
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

from firmware_host.config import Config, shown_file

from .findings import Finding, advice, fault, ok
from .machine import Machine

MEGABYTE = 1_000_000
LOW_SPACE = 20 * MEGABYTE
_ELSEWHERE = "choose another directory with --state-dir"
# Raspberry Pi OS's "overlay file system" keeps every change in memory.
_IN_MEMORY = ("tmpfs", "ramfs", "overlayroot")


def check_named_files(config: Config, machine: Machine) -> Iterator[Finding]:
    files = {}
    if config.web.address != "off":
        files["web.token_file"] = config.web.token_file
    if config.mqtt.host:
        files["mqtt.password_file"] = config.mqtt.password_file
        files["mqtt.ca_file"] = config.mqtt.ca_file
    return (_readable(key, file, machine) for key, file in files.items() if file)


def _readable(key: str, file: str, machine: Machine) -> Finding:
    user, path = machine.user.name, machine.path(file)
    if not machine.has(file) or path.is_dir():
        fix = f"create it where {user} can reach it, such as in /etc/tableside, or correct the path"
        return fault(key, f"{user} finds no file at {shown_file(file)}", fix)
    if not machine.access(path, os.R_OK):
        fix = f"if {user} is to run the table, run `sudo chown {user} {shlex.quote(file)}`"
        return fault(key, f"{user} may not read {file}", fix)
    return ok(key, file)


def check_state(directory: Path, machine: Machine) -> Finding:
    # The table creates a missing directory, so check the nearest parent that exists.
    there = next(each for each in (directory, *directory.parents) if machine.has(each))
    path = machine.path(there)
    if not path.is_dir():
        return fault("state", f"{there} is a file, not a directory", f"move it, or {_ELSEWHERE}")
    source, kind, options = _mount(there, machine)
    if "ro" in options.split(","):
        fix = f"mount it for writing (`dmesg` shows if a failing card is why), or {_ELSEWHERE}"
        return fault("state", f"{directory} is on a read-only disk", fix)
    if not machine.access(path, os.W_OK | os.X_OK):
        fix = f"run the table as that directory's owner, or {_ELSEWHERE}"
        return fault("state", f"{machine.user.name} may not write in {there}", fix)
    free = shutil.disk_usage(path).free
    text = f"{directory}, with {free // MEGABYTE:,} MB free"
    if free < LOW_SPACE:
        complain = advice if free >= MEGABYTE else fault
        return complain("state", text, f"make room on that disk, or {_ELSEWHERE}")
    if source in _IN_MEMORY or kind in _IN_MEMORY:
        text = f"{directory} is in memory, so games and counts go with the power"
        return advice("state", text, _ELSEWHERE)
    return ok("state", text)


def _mount(directory: Path, machine: Machine) -> tuple[str, str, str]:
    """The source, type and options of the file system that holds a directory."""
    mounts = {}
    for line in machine.read("/proc/mounts").splitlines():
        source, point, kind, options, *_ = line.split(" ")
        mounts[machine.path(point.replace("\\040", " "))] = source, kind, options
    real = machine.path(directory).resolve()
    return next((mounts[each] for each in (real, *real.parents) if each in mounts), ("", "", ""))
