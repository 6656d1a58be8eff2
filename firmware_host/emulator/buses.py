"""Emulated I2C and SPI buses, with the calls of smbus2 and spidev that the drivers use."""

import errno
import os
from collections.abc import Callable, Mapping
from typing import Any

SPIDEV_BUFFER = 4096
I2C_MESSAGES = 42  # in one call

SpiChip = Callable[[bytes, int], None]  # it is given the clock rate too, as a WS2812 goes by timing


def os_error(code: int) -> OSError:
    return OSError(code, os.strerror(code))


class I2cBus:
    """Stands in for `smbus2.SMBus`. `chips` has what listens at each address."""

    def __init__(self) -> None:
        self.chips: dict[int, Callable[[bytes], None]] = {}

    def write_i2c_block_data(self, address: int, register: int, data: list[int]) -> None:
        if len(data) > 32:
            raise ValueError("an SMBus block holds 32 bytes")
        self._transact(address, bytes([register, *data]))

    def i2c_rdwr(self, *messages: Any) -> None:
        if len(messages) > I2C_MESSAGES:
            raise os_error(errno.EINVAL)
        for message in messages:
            self._transact(message.addr, bytes(message))

    def close(self) -> None:
        """Do nothing: it holds no file."""

    def _transact(self, address: int, data: bytes) -> None:
        if address not in self.chips:
            raise os_error(errno.EREMOTEIO)  # nobody acknowledged
        self.chips[address](data)


class SpiHandle:
    """Stands in for `spidev.SpiDev`. `buffer` is the kernel's `spidev.bufsiz`."""

    def __init__(
        self, chips: Mapping[tuple[int, int], SpiChip], buffer: int = SPIDEV_BUFFER
    ) -> None:
        self.max_speed_hz = 125_000_000
        self.mode = 0
        self._chips = chips
        self._buffer = buffer
        self._chip: SpiChip | None = None

    def open(self, port: int, device: int) -> None:
        if (port, device) not in self._chips:
            raise os_error(errno.ENOENT)
        self._chip = self._chips[port, device]

    def writebytes(self, data: bytes | list[int]) -> None:
        if len(data) > SPIDEV_BUFFER:
            raise OverflowError(f"a transfer holds {SPIDEV_BUFFER} bytes")
        self.writebytes2(bytes(data))

    def writebytes2(self, data: bytes) -> None:
        if self._chip is None:
            raise os_error(errno.EBADF)
        for start in range(0, len(data), self._buffer):
            self._chip(data[start : start + self._buffer], self.max_speed_hz)

    def close(self) -> None:
        self._chip = None
