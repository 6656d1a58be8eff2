"""The daemon's side of the root helper. Each call blocks, so none belongs on the loop's thread."""

import json
import os
import socket
from pathlib import Path
from typing import Any

from firmware_host.common.errors import CommandError

from .paths import HELPER_SOCKET

TIMEOUT_SECONDS = 1800  # an update on a slow card
NOT_INSTALLED = "only a table that is installed on a Pi can do this"
NO_STICK, UNREADABLE_STICK = "no-stick", "unreadable-stick"  # codes of errors that are translated


class HelperError(CommandError):
    """An action that could not be done. The message says why, for the table's owner."""

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code


def _socket_path() -> Path:
    return Path(os.environ.get("TABLESIDE_HELPER", HELPER_SOCKET))


def available() -> bool:
    """Whether this process can reach the helper, which means that the table is installed."""
    return os.access(_socket_path(), os.W_OK)


def ask(action: str, **arguments: object) -> dict[str, Any]:
    """Have root do one of the actions in `helper.ACTIONS`, and return its answer."""
    try:
        with socket.socket(socket.AF_UNIX) as line, line.makefile("rw") as stream:
            line.settimeout(TIMEOUT_SECONDS)
            line.connect(str(_socket_path()))
            print(json.dumps({"action": action, **arguments}), file=stream, flush=True)
            answer: dict[str, Any] = json.loads(stream.readline())
    except ValueError as error:
        raise HelperError("the system gave no answer; its log says why") from error
    except OSError as error:
        raise HelperError(NOT_INSTALLED) from error
    if "error" in answer:
        raise HelperError(answer["error"], answer.get("code"))
    return answer
