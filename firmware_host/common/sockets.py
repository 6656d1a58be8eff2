"""Socket helpers: listen on a host name, find this machine's address, and set TCP keepalive."""

import fcntl
import socket
import struct
from contextlib import suppress
from pathlib import Path

ROUTES = Path("/proc/net/route")
_SIOCGIFADDR = 0x8915


def listening_socket(host: str, port: int) -> socket.socket:
    """Bind a server socket, preferring IPv4, which every client tries. It may block on DNS."""
    family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    return socket.create_server((str(address[0]), port), family=family)


def local_address() -> str | None:
    """Return this machine's IPv4 address on its network, without sending any packet.

    That is the interface with the default route or, as on a hotspot, any that has a route.
    """
    with suppress(OSError):
        routes = [line.split() for line in ROUTES.read_text().splitlines()[1:]]
        for route in sorted(routes, key=lambda route: (int(route[7], 16) != 0, int(route[6]))):
            with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as any_socket:
                request = struct.pack("40s", route[0].encode())
                return socket.inet_ntoa(fcntl.ioctl(any_socket, _SIOCGIFADDR, request)[20:24])
    return None


def keep_alive(connection: socket.socket, seconds: int) -> None:
    """Turn on TCP keepalive, so that the connection ends once the peer is silent for `seconds`."""
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for option, value in {
        socket.TCP_NODELAY: 1,
        socket.TCP_KEEPIDLE: seconds // 2,
        socket.TCP_KEEPINTVL: seconds // 6,
        socket.TCP_USER_TIMEOUT: seconds * 1000,
    }.items():
        connection.setsockopt(socket.IPPROTO_TCP, option, value)
