"""A strip behind a controller on the network that speaks DDP, such as WLED."""

import struct
from collections.abc import Iterator

from firmware_host.config.addresses import DDP_PORT, parse_receiver
from firmware_host.config.schema import StripConfig
from firmware_host.devices.output import Output
from firmware_host.devices.status import OK
from firmware_host.devices.udp import UdpSender

from .mixer import DARK, KEEP_ALIVE_SECONDS, Mixer, StripFrame

VERSION_1, PUSH = 0x40, 0x01
DATA_TYPES = {3: 0x0B, 4: 0x1B}  # by channels: RGB and RGBW, with eight bits to each
DISPLAY = 1
MOST_BYTES = 1440  # of pixels in one datagram, which then fits an Ethernet frame
HEADER = struct.Struct(">BBBBIH")


def datagrams(data: bytes, channels: int, sequence: int = 0) -> Iterator[bytes]:
    """Split a frame into DDP datagrams. The last has the PUSH flag, which displays the frame."""
    for offset in range(0, len(data), MOST_BYTES):
        part = data[offset : offset + MOST_BYTES]
        flags = VERSION_1 | PUSH * (offset + MOST_BYTES >= len(data))
        yield HEADER.pack(flags, sequence, DATA_TYPES[channels], DISPLAY, offset, len(part)) + part


class Ddp(Output[StripFrame]):
    dark = DARK

    def __init__(self, config: StripConfig) -> None:
        self._mixer = Mixer(config)
        self._sender = UdpSender(*parse_receiver(config.host or "", DDP_PORT), lambda: self.clock())
        self._sequence = 0

    def send(self, frame: StripFrame) -> None:
        """Send a frame. DDP's sequence numbers run from 1 to 15."""
        sender, self._sequence = self._sender, self._sequence % 15 + 1
        for datagram in datagrams(self._mixer.mix(frame), self._mixer.channels, self._sequence):
            sender.send(datagram)
        missing = f"nothing listens at {sender.host}:{sender.port}: check the controller"
        self.health = missing if sender.missing else OK
        self.due = self.clock() + KEEP_ALIVE_SECONDS

    def disconnect(self) -> None:
        self._sender.close()
