"""Mount a USB stick for the daemon, and unmount it."""

import json
from collections.abc import Iterator
from typing import Any

from .client import NO_STICK, UNREADABLE_STICK, HelperError
from .paths import STICK
from .privileges import run, service_user

# What sticks are sold with, and the driver for each. None has Unix owners or links to abuse.
FILE_SYSTEMS = {"vfat": "vfat", "exfat": "exfat", "ntfs": "ntfs3"}
_UNREADABLE = "this stick cannot be read; format it as FAT32 or exFAT"


def open_stick() -> None:
    close_stick()
    listing = run("lsblk", "--json", "--tree", "--output", "PATH,TRAN,FSTYPE,MOUNTPOINT,SIZE", "-b")
    disks = [disk for disk in json.loads(listing)["blockdevices"] if disk["tran"] == "usb"]
    # The system itself may be on a USB disk.
    free = [disk for disk in disks if not any(part["mountpoint"] for part in _parts(disk))]
    if not free:
        raise HelperError("there is no USB stick; plug one in", NO_STICK)
    usable = [part for disk in free for part in _parts(disk) if part["fstype"] in FILE_SYSTEMS]
    if not usable:
        raise HelperError(_UNREADABLE, UNREADABLE_STICK)
    part = max(usable, key=lambda part: part["size"])  # not the small one that a Mac adds
    options = "nosuid,nodev,noexec,uid={},gid={}".format(*service_user())
    options += ",utf8" if part["fstype"] == "vfat" else ""  # or Köln.zip comes out garbled
    STICK.mkdir(exist_ok=True)
    command = "mount", "-t", FILE_SYSTEMS[part["fstype"]], "-o", options, part["path"], STICK
    run(*command, failure=_UNREADABLE, code=UNREADABLE_STICK)


def close_stick() -> None:
    if STICK.is_mount():
        run("sync", "--file-system", STICK)
        run("umount", "--lazy", STICK)  # even one that was pulled out


def _parts(disk: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield disk
    for child in disk.get("children", ()):
        yield from _parts(child)
