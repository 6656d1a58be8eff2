"""The league for a running table. A large one would slow presses, so another process does it."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from firmware_host.common.structs import replace
from firmware_host.journal import History
from firmware_host.journal.league import Standing
from firmware_host.journal.state_files import STORE

CHARTED_GAMES = 100
LARGE_STORE_BYTES = 1_000_000  # some 400 games. With fewer, a new process is the greater cost
NICENESS = 10


def standings(history: History) -> list[Standing]:
    """Each with only its newest results. Raises `StorageError`."""
    with suppress(OSError, subprocess.CalledProcessError):  # the try below gives the cause
        if (history.directory / STORE).stat().st_size > LARGE_STORE_BYTES:
            command = sys.executable, "-P", "-m", __name__, history.directory
            found = subprocess.run(command, capture_output=True, check=True).stdout
            return msgspec.json.decode(found, type=list[Standing])
    return _worked_out(history)


def _worked_out(history: History) -> list[Standing]:
    return [replace(it, results=it.results[-CHARTED_GAMES:]) for it in history.league()]


if __name__ == "__main__":
    os.nice(NICENESS)
    sys.stdout.buffer.write(msgspec.json.encode(_worked_out(History(Path(sys.argv[1])))))
