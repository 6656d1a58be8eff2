"""The daemon's side of the root helper. Each call blocks, so none belongs on the loop's thread."""

import json
import os
import socket
from pathlib import Path
from typing import Any

from .paths import HELPER_SOCKET

PATIENCE_SECONDS = 1800  # an update on a slow card


class HelperError(Exception):
    """An action that could not be done. The message says why, for the table's owner."""


def _socket_path() -> Path:
    return Path(os.environ.get("TABLESIDE_HELPER", HELPER_SOCKET))


def available() -> bool:
    """Whether this process is an installed table's, and so may ask."""
    return os.access(_socket_path(), os.W_OK)


def ask(action: str, **arguments: object) -> dict[str, Any]:
    """Have root do one of the actions in `helper.ACTIONS`, and return its answer."""
    try:
        with socket.socket(socket.AF_UNIX) as line, line.makefile("rw") as stream:
            line.settimeout(PATIENCE_SECONDS)
            line.connect(str(_socket_path()))
            print(json.dumps({"action": action, **arguments}), file=stream, flush=True)
            answer: dict[str, Any] = json.loads(stream.readline())
    except ValueError as error:
        raise HelperError("the system gave no answer; its log says why") from error
    except OSError as error:
        raise HelperError("only a table that is installed on a Pi can do this") from error
    if "error" in answer:
        raise HelperError(answer["error"])
    return answer
