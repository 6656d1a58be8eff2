"""Emulated I2C and SPI buses, with the calls of smbus2 and spidev that the drivers use."""

import errno
import time
from collections.abc import Callable, Mapping
from typing import Protocol, Self

from .faults import FaultInjector, os_error

SPIDEV_BUFFER = 4096
I2C_MESSAGES = 42  # in one call


class I2cMessage(Protocol):
    addr: int

    def __bytes__(self) -> bytes: ...


class Bus:
    """An emulated bus that counts bytes. If `timed`, a write takes as long as it would at `hz`."""

    clocks_per_byte: int

    def __init__(self, hz: int) -> None:
        self.hz = hz
        self.timed = False
        self.sleep: Callable[[float], None] = time.sleep
        self.enabled = True  # False is a bus that was never switched on: it has no device file
        self.bytes_sent = 0
        self.handles = 0
        self.faults = FaultInjector()

    def open(self) -> Self:
        if not self.enabled:
            raise os_error(errno.ENOENT)
        self.handles += 1
        return self

    def close(self) -> None:
        self.handles -= 1

    def _take_time(self, size: int) -> None:
        """Sleep for as long as `size` bytes take on the wire, if the bus is `timed`."""
        if self.timed:
            self.sleep(size * self.clocks_per_byte / self.hz)

    def _carry(self, data: bytes, deliver: Callable[[bytes], None]) -> None:
        arrived, error = self.faults.next_write(data)
        self.bytes_sent += len(arrived)
        if arrived:
            deliver(arrived)
        if error:
            raise error


class I2cBus(Bus):
    """An emulated I2C bus. `bytes_sent` includes each transaction's address byte."""

    clocks_per_byte = 9  # with the acknowledge bit

    def __init__(self, hz: int = 400_000) -> None:
        super().__init__(hz)
        self.chips: dict[int, Callable[[bytes], None]] = {}

    def write_i2c_block_data(self, address: int, register: int, data: list[int]) -> None:
        if len(data) > 32:
            raise ValueError("an SMBus block holds 32 bytes")
        self._take_time(2 + len(data))
        self._transact(address, bytes([register, *data]))

    def i2c_rdwr(self, *messages: I2cMessage) -> None:
        if len(messages) > I2C_MESSAGES:
            raise os_error(errno.EINVAL)
        self._take_time(sum(1 + len(bytes(message)) for message in messages))
        for message in messages:
            self._transact(message.addr, bytes(message))

    def _transact(self, address: int, data: bytes) -> None:
        chip = self.chips.get(address)
        if chip is None:
            raise os_error(errno.EREMOTEIO)  # nobody acknowledged
        self._carry(bytes([address << 1]) + data, lambda arrived: chip(arrived[1:]))


class SpiBus(Bus):
    """One SPI chip select. The chip is given the clock rate too, as a WS2812 decodes by timing."""

    clocks_per_byte = 8

    def __init__(self, chip: Callable[[bytes, int], None]) -> None:
        super().__init__(hz=500_000)
        self._chip = chip

    def transfer(self, data: bytes, hz: int) -> None:
        self.hz = hz
        self._take_time(len(data))
        self._carry(data, lambda arrived: self._chip(arrived, hz))


class SpiHandle:
    """Stands in for `spidev.SpiDev`. `buffer` is the kernel's `spidev.bufsiz`."""

    def __init__(
        self, buses: Mapping[tuple[int, int], SpiBus], buffer: int = SPIDEV_BUFFER
    ) -> None:
        self.max_speed_hz = 125_000_000
        self.mode = 0
        self._buses = buses
        self._buffer = buffer
        self._bus: SpiBus | None = None

    def open(self, port: int, device: int) -> None:
        if (port, device) not in self._buses:
            raise os_error(errno.ENOENT)
        self._bus = self._buses[port, device].open()

    def writebytes(self, data: bytes | list[int]) -> None:
        if len(data) > SPIDEV_BUFFER:
            raise OverflowError(f"a transfer holds {SPIDEV_BUFFER} bytes")
        self.writebytes2(bytes(data))

    def writebytes2(self, data: bytes) -> None:
        if self._bus is None:
            raise os_error(errno.EBADF)
        for start in range(0, len(data), self._buffer):
            self._bus.transfer(data[start : start + self._buffer], self.max_speed_hz)

    def close(self) -> None:
        if self._bus is not None:
            self._bus.close()
            self._bus = None
