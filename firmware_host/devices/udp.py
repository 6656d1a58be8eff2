"""Sends datagrams to one host. It may wait for a name server, so it belongs on a worker."""

import socket
import time
from collections.abc import Callable
from contextlib import suppress

from .output import NEVER
from .status import cause
from .wires import WiringError

# Linux's IP_RECVERR and IPV6_RECVERR. Without them, it keeps quiet about a host that is off.
_HEAR_ERRORS = {
    socket.AF_INET: (socket.IPPROTO_IP, 11),
    socket.AF_INET6: (socket.IPPROTO_IPV6, 25),
}
MISSING_SECONDS = 5.0  # the network says every 3 s that a host is off


def connected(host: str, port: int) -> socket.socket:
    """A socket that sends there. A name gets its IPv4 address, on which every receiver listens."""
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_DGRAM))
    except (OSError, UnicodeError) as error:
        raise WiringError(
            f"cannot find {host}", "check the name, or give its IP address instead"
        ) from error
    line = socket.socket(family, socket.SOCK_DGRAM)
    try:
        line.setblocking(False)
        line.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        line.setsockopt(*_HEAR_ERRORS[family], 1)
        line.connect(address)
    except OSError as error:
        line.close()
        raise WiringError(f"cannot reach {host} ({cause(error)})", "check the network") from error
    return line


class UdpSender:
    """While the far end is missing, its name is looked up again now and then, as it may move."""

    def __init__(self, host: str, port: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.host, self.port = host, port
        self._clock = clock
        self._line: socket.socket | None = None
        self._looked_up_at = self._bounced_at = -NEVER

    @property
    def missing(self) -> bool:
        """Whether the network has lately sent a datagram back."""
        return self._clock() < self._bounced_at + MISSING_SECONDS

    def send(self, datagram: bytes) -> None:
        self._note_bounces()
        if self._line is None:
            self._line, self._looked_up_at = connected(self.host, self.port), self._clock()
        elif self.missing and self._clock() > self._looked_up_at + MISSING_SECONDS:
            self._line, self._looked_up_at = self._followed(self._line), self._clock()
        with suppress(OSError):  # an earlier one may have bounced just now, which fails this call
            self._line.send(datagram)
            return
        self._note_bounces()
        try:
            self._line.send(datagram)
        except OSError as error:
            self.close()
            raise WiringError(f"cannot send to {self.host}: {cause(error)}") from error

    def close(self) -> None:
        line, self._line = self._line, None
        if line is not None:
            line.close()

    def _followed(self, old: socket.socket) -> socket.socket:
        """The old socket is kept if the address is the same, as bounces are still on their way."""
        new = connected(self.host, self.port)
        kept, dropped = (old, new) if new.getpeername() == old.getpeername() else (new, old)
        dropped.close()
        return kept

    def _note_bounces(self) -> None:
        with suppress(BlockingIOError):
            while self._line is not None:
                self._line.recv(1, socket.MSG_ERRQUEUE)
                self._bounced_at = self._clock()
