"""Sends UDP datagrams to one host. A DNS look-up may block, so use it on a worker thread."""

import socket
import time
from collections.abc import Callable
from contextlib import suppress

from .output import NEVER
from .status import cause
from .wires import WiringError

# Linux's IP_RECVERR and IPV6_RECVERR. Without them, an unreachable host is not reported.
_HEAR_ERRORS = {
    socket.AF_INET: (socket.IPPROTO_IP, 11),
    socket.AF_INET6: (socket.IPPROTO_IPV6, 25),
}
MISSING_SECONDS = 5.0  # a host that is off is reported unreachable about every 3 s


def connected(host: str, port: int) -> socket.socket:
    """Return a UDP socket connected to the host. Prefer IPv4, which every receiver supports."""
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
    """Sends to one host. While that is unreachable, it repeats the DNS look-up in case it moved."""

    def __init__(self, host: str, port: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.host, self.port = host, port
        self._clock = clock
        self._line: socket.socket | None = None
        self._looked_up_at = self._bounced_at = -NEVER

    @property
    def missing(self) -> bool:
        """Whether a recent datagram bounced, which means that an ICMP error came back."""
        return self._clock() < self._bounced_at + MISSING_SECONDS

    def send(self, datagram: bytes) -> None:
        self._note_bounces()
        if self._line is None:
            self._line, self._looked_up_at = connected(self.host, self.port), self._clock()
        elif self.missing and self._clock() > self._looked_up_at + MISSING_SECONDS:
            self._line, self._looked_up_at = self._looked_up_again(self._line), self._clock()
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

    def _looked_up_again(self, old: socket.socket) -> socket.socket:
        """Look the host up again. If it has not moved, keep the old socket and its errors."""
        new = connected(self.host, self.port)
        kept, dropped = (old, new) if new.getpeername() == old.getpeername() else (new, old)
        dropped.close()
        return kept

    def _note_bounces(self) -> None:
        with suppress(BlockingIOError):
            while self._line is not None:
                self._line.recv(1, socket.MSG_ERRQUEUE)
                self._bounced_at = self._clock()
