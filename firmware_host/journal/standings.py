"""Computes the league's standings, in a subprocess if the store is large enough to slow presses."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from firmware_host.common.structs import replace

from .history import History
from .league import Standing
from .state_files import STORE

CHARTED_GAMES = 100
LARGE_STORE_BYTES = 1_000_000  # about 400 games. Below that, a subprocess costs more than it saves
NICENESS = 10


def standings(history: History) -> list[Standing]:
    """Return the standings, each with only its newest results. Raises `StorageError`."""
    # On failure, the fallback gives the cause.
    with suppress(OSError, subprocess.CalledProcessError):
        if (history.directory / STORE).stat().st_size > LARGE_STORE_BYTES:
            command = sys.executable, "-P", "-m", __name__, history.directory
            found = subprocess.run(command, capture_output=True, check=True).stdout
            return msgspec.json.decode(found, type=list[Standing])
    return _compute(history)


def _compute(history: History) -> list[Standing]:
    return [replace(it, results=it.results[-CHARTED_GAMES:]) for it in history.league()]


if __name__ == "__main__":
    os.nice(NICENESS)
    sys.stdout.buffer.write(msgspec.json.encode(_compute(History(Path(sys.argv[1])))))
