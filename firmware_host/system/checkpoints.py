"""Root's copy of the Wi-Fi profiles and the time zone from before a trial of new settings.

The config alone cannot roll these back: it keeps no Wi-Fi password, and an unset network or zone
means "leave the system's as it is".
"""

import json
import os
from pathlib import Path
from typing import Any

from firmware_host.common.files import remove_file, replace_file

from . import clock, network
from .paths import SYSTEM_CONFIG

FILE = SYSTEM_CONFIG.with_name("checkpoint.json")


def save(name: str) -> None:
    """Replace the last checkpoint, unless it has this name already."""
    if not _load(name):
        link = clock.LOCALTIME
        zone = os.path.normpath(link.parent / link.readlink()) if link.is_symlink() else None
        files = {str(file): file.read_text() for file in network.wifi_files()}
        replace_file(FILE, json.dumps({"name": name, "zone": zone, "files": files}), 0o600)


def restore(name: str | None) -> bool:
    """Go back to the checkpoint if it has this name. Returns whether that changed the Wi-Fi."""
    if not (saved := _load(name)):
        return False
    if saved["zone"]:
        clock.set_zone(saved["zone"])
    changed = network.replace_wifi_files({Path(it): text for it, text in saved["files"].items()})
    remove_file(FILE)
    return changed


def _load(name: str | None) -> dict[str, Any]:
    saved: dict[str, Any] = json.loads(FILE.read_text()) if name and FILE.exists() else {}
    return saved if saved.get("name") == name else {}
