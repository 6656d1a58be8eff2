"""Copies a strip controller's frames to its emulator, even while the port or network is down."""

from collections.abc import Callable

from firmware_host.config.schema import StripConfig
from firmware_host.devices.output import Output

from . import adalight, ddp
from .mixer import DARK, Mixer, StripFrame


class StripCopy(Output[StripFrame]):
    dark = DARK

    def __init__(self, config: StripConfig, receive: Callable[[bytes], None]) -> None:
        self._serial = config.driver == "adalight"
        self._mixer = Mixer(config)
        self._receive = receive

    def send(self, frame: StripFrame) -> None:
        data, channels = self._mixer.mix(frame), self._mixer.channels
        for message in [adalight.encode(data)] if self._serial else ddp.datagrams(data, channels):
            self._receive(message)
