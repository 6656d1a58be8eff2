"""TCP sockets: listening on a name, this machine's address, and noticing a vanished peer."""

import fcntl
import socket
import struct
from contextlib import suppress
from pathlib import Path

ROUTES = Path("/proc/net/route")
_SIOCGIFADDR = 0x8915


def listening_socket(host: str, port: int) -> socket.socket:
    """It may wait for a name server. A name gets its IPv4 address, which every client tries."""
    family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    return socket.create_server((str(address[0]), port), family=family)


def local_address() -> str | None:
    """This machine's IPv4 address for others on its network. It asks only the kernel.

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
    """Have the kernel end the connection once the peer has answered nothing for `seconds`."""
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for option, value in {
        socket.TCP_NODELAY: 1,
        socket.TCP_KEEPIDLE: seconds // 2,
        socket.TCP_KEEPINTVL: seconds // 6,
        socket.TCP_USER_TIMEOUT: seconds * 1000,
    }.items():
        connection.setsockopt(socket.IPPROTO_TCP, option, value)
