"""The emulated hardware with probes on its wires, which count, take time and fail on demand."""

import errno
import math
import re
import time
from unittest import mock

from firmware_host.common.structs import replace
from firmware_host.config.wiring import SPI_STRIPS
from firmware_host.emulator import pins
from firmware_host.emulator.buses import I2cBus, SpiHandle, os_error
from firmware_host.emulator.strips import DARK, EmulatedWled
from firmware_host.remote import virtual_rig


class FaultInjector:
    """Counts the writes on one wire, and fails those that it is told to."""

    def __init__(self) -> None:
        self.writes = 0
        self._failing = range(0)
        self._code = errno.EIO
        self._share = 0.0

    def fail(
        self, code: int = errno.EIO, *, after: int = 0, times: int | None = 1, share: float = 0.5
    ) -> None:
        """Let `after` writes pass, then cut `times` of them off at `share` of their bytes.

        With `times=None` they fail until `mend`.
        """
        first = self.writes + after
        self._code, self._share = code, share
        self._failing = range(first, 2**62 if times is None else first + times)

    def mend(self) -> None:
        self._failing = range(0)

    def next_write(self, data: bytes) -> tuple[bytes, OSError | None]:
        """Count one write, and return the bytes that get through and the error to raise, if any."""
        failing = self.writes in self._failing
        self.writes += 1
        if failing:
            return data[: int(len(data) * self._share)], os_error(self._code)
        return data, None


class Probe:
    """Counts a bus's bytes and handles. If `timed`, a write takes as long as it would at `hz`."""

    def __init__(self, hz):
        self.hz = hz
        self.timed = False
        self.sleep = time.sleep
        self.enabled = True  # False is a bus that was never switched on: it has no device file
        self.bytes_sent = 0
        self.handles = 0
        self.faults = FaultInjector()

    def open(self):
        if not self.enabled:
            raise os_error(errno.ENOENT)
        self.handles += 1
        return self

    def close(self):
        self.handles -= 1

    def _take_time(self, size):
        if self.timed:
            self.sleep(size * self.clocks_per_byte / self.hz)

    def _carry(self, data, deliver):
        arrived, error = self.faults.next_write(data)
        self.bytes_sent += len(arrived)
        if arrived:
            deliver(arrived)
        if error:
            raise error


class ProbedI2c(Probe, I2cBus):
    """`bytes_sent` includes each transaction's address byte."""

    clocks_per_byte = 9  # with the acknowledge bit

    def __init__(self, chips=()):
        super().__init__(hz=400_000)
        self.chips = dict(chips)

    def write_i2c_block_data(self, address, register, data):
        self._take_time(2 + len(data))
        super().write_i2c_block_data(address, register, data)

    def i2c_rdwr(self, *messages):
        self._take_time(sum(1 + len(bytes(message)) for message in messages))
        super().i2c_rdwr(*messages)

    def _transact(self, address, data):
        deliver = super()._transact
        if address in self.chips:
            self._carry(bytes([address << 1]) + data, lambda sent: deliver(address, sent[1:]))
        else:
            deliver(address, data)


class ProbedSpi(Probe):
    """One chip select, in front of its chip."""

    clocks_per_byte = 8

    def __init__(self, chip):
        super().__init__(hz=500_000)
        self._chip = chip

    def __call__(self, data, hz):
        self.hz = hz
        self._take_time(len(data))
        self._carry(data, lambda arrived: self._chip(arrived, hz))


class ProbedSpiHandle(SpiHandle):
    """A handle on `ProbedSpi`s, which tells them when it is opened and closed."""

    def open(self, port, device):
        if bus := self._chips.get((port, device)):
            bus.open()
        super().open(port, device)

    def close(self):
        if self._chip:
            self._chip.close()
        super().close()


class ProbedPin(pins.Pin):
    def __init__(self, factory, info):
        super().__init__(factory, info)
        self.faults = FaultInjector()

    def _set_state(self, value):
        _, error = self.faults.next_write(b"")
        if error:
            raise error
        super()._set_state(value)


class ProbedRig(virtual_rig.VirtualRig):
    """A rig whose pins take faults, as do its `panel_bus` and `strip_bus`."""

    def __init__(self, config, clock=time.monotonic):
        with mock.patch.object(pins, "Pin", ProbedPin):
            super().__init__(config, clock)
        i2c, panel = ProbedI2c(self._i2c.chips), self._panel_config
        spi = {place: ProbedSpi(chip) for place, chip in self._spi.items()}
        self.panel_bus = i2c if panel.bus == "i2c" else spi[panel.spi_port, panel.spi_device]
        on_spi = config.strip.driver in SPI_STRIPS
        self.strip_bus = spi[config.strip.spi_port, 0] if on_spi else None
        self.wires = replace(
            self.wires,
            i2c=lambda _port: i2c.open(),
            spi=lambda: ProbedSpiHandle(spi, virtual_rig.SPI_BUFFER),
        )


def power_cycle(strip):
    """Take a strip's power away for a moment, so that it comes back dark."""
    strip.pixels = (DARK,) * len(strip.pixels)


class ProbedWled(EmulatedWled):
    """A controller that, like the real one, boots slowly and takes stray bytes as commands."""

    BAUD_RATES = (115200, 230400, 460800, 500000, 576000, 921600, 1000000, 1500000)
    COMMANDS = re.compile(rb"[\xb0-\xb7\xc9{IvlLoO]")
    LIVE_SECONDS = 2.5

    def __init__(self, length, order="rgb", clock=time.monotonic):
        super().__init__(length, order)
        self.baud = self.BAUD_RATES[0]
        self.stray_commands = 0
        self._clock = clock
        self._shown_at = self._deaf_until = -math.inf

    @property
    def live(self):
        """Whether it shows `pixels`, rather than an effect of its own."""
        return self._clock() - self._shown_at < self.LIVE_SECONDS

    def boot(self, seconds):
        """Reboot and ignore input for `seconds`, as many boards do when their port is opened."""
        power_cycle(self)
        self.baud = self.BAUD_RATES[0]
        self._frame.clear()
        self._shown_at, self._deaf_until = -math.inf, self._clock() + seconds

    def receive(self, data):
        for byte in data if self._clock() >= self._deaf_until else ():
            if not self._frame and self.COMMANDS.match(bytes([byte])):
                self._obey(byte)
            super().receive(bytes([byte]))

    def _obey(self, command):
        self.stray_commands += 1
        if 0xB0 <= command <= 0xB7:
            self.baud = self.BAUD_RATES[command - 0xB0]

    def _latch(self, data):
        super()._latch(data)
        self._shown_at = self._clock()
