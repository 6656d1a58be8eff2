"""Install a bundle with its own installer. The installer rolls back if it fails."""

import shutil
from pathlib import Path

from . import bundle
from .client import HelperError
from .paths import RELEASE, STICK, SYSTEM_STATE
from .privileges import as_service_user, run
from .stick import close_stick

INCOMING = RELEASE.with_name("incoming")
ROOM_BYTES = 350_000_000  # for the bundle's files, and the release that is built from them


def update(file: str) -> None:
    path = Path(file).resolve()
    if not any(map(path.is_relative_to, (SYSTEM_STATE.resolve(), STICK))):
        raise HelperError("an update must be in the state directory or on the stick")
    shutil.rmtree(INCOMING, ignore_errors=True)  # a power cut may have left it
    if shutil.disk_usage(INCOMING.parent).free < ROOM_BYTES:
        raise HelperError(f"an update needs {ROOM_BYTES // 10**6} MB free on the card")
    try:
        with as_service_user():
            opened = path.open("rb")
        with opened:
            version = bundle.unpack(opened, INCOMING)
        close_stick()
        installer = "env", f"TABLESIDE_UPDATE={version}", "sh", INCOMING / bundle.INSTALLER
        run(*installer, failure="the update failed, and the release that was there is still in use")
    finally:
        shutil.rmtree(INCOMING, ignore_errors=True)
