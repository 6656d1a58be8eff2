"""Write the settings page's address on the card, for an owner whose panel stays dark."""

import re
import socket
from contextlib import suppress
from pathlib import Path

from firmware_host.common.files import replace_file
from firmware_host.config import WebConfig, parse_address

NOTE = "tableside-address.txt"
NO_ADDRESS = 'The settings page has no fixed address. Set invite = "0.0.0.0:8643" under [web].'


def write_address(boot: Path, web: WebConfig) -> None:
    """Bring the note beside the card's file up to date. A read-only card goes without."""
    note, text = boot / NOTE, f"{_address(web) or NO_ADDRESS}\n".encode()
    with suppress(OSError):
        if any(boot.glob("tableside.toml*")) and not (note.exists() and note.read_bytes() == text):
            replace_file(note, text)


def _address(web: WebConfig) -> str | None:
    """Return the lasting page's address if other devices can reach it, or else the phones' one."""
    for address in web.address, web.address_for_phones:
        if address and address != "off":
            host, port = parse_address(address)
            if host in ("0.0.0.0", "::"):
                host = f"{socket.gethostname().partition('.')[0]}.local"
            if port and not re.fullmatch(r"localhost|127\.[\d.]+|::1", host):
                return f"http://{f'[{host}]' if ':' in host else host}:{port}/settings"
    return None
