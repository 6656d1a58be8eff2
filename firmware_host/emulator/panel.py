"""The base class of emulated OLED modules: RAM with power-on noise, and the visible picture."""

import random
import threading
import time
from abc import ABC, abstractmethod

from PIL import Image

CONTINUES, IS_DATA = 0x80, 0x40  # the bits of an I2C control byte


class PanelModule(ABC):
    def __init__(self, ram_bytes: int) -> None:
        self.changed_at = 0.0  # when, by time.monotonic, a write last changed what it shows
        self.ram = bytearray(ram_bytes)
        self._noise = random.Random(0)
        self._lock = threading.RLock()
        self.power_cycle()

    def power_cycle(self) -> None:
        """Lose power and get it back: the settings are gone and the RAM is full of noise."""
        with self._lock:
            self.ram[:] = self._noise.randbytes(len(self.ram))
            self.reset()

    def reset(self) -> None:
        with self._lock:
            self._reset_settings()
            self.changed_at = time.monotonic()

    def picture(self) -> Image.Image:
        with self._lock:
            return self._render()

    def receive_i2c(self, data: bytes) -> None:
        """Decode one I2C transaction. Each control byte covers the next byte, or all the rest."""
        while data:
            end = 2 if data[0] & CONTINUES else len(data)
            self.receive(data[1:end], is_data=bool(data[0] & IS_DATA))
            data = data[end:]

    def receive(self, data: bytes, is_data: bool) -> None:
        with self._lock:
            before = self._visible_state()
            if is_data:
                self._store(data)
            else:
                for byte in data:
                    self._parse(byte)
            if self._visible_state() != before:
                self.changed_at = time.monotonic()

    def _visible_state(self) -> object:
        return self.lit and (bytes(self.ram), self._settings())

    @property
    @abstractmethod
    def lit(self) -> bool: ...

    @property
    @abstractmethod
    def contrast(self) -> int: ...

    @abstractmethod
    def _reset_settings(self) -> None: ...

    @abstractmethod
    def _settings(self) -> object:
        """Return the state, apart from the RAM, that affects the picture."""

    @abstractmethod
    def _render(self) -> Image.Image: ...

    @abstractmethod
    def _store(self, data: bytes) -> None: ...

    @abstractmethod
    def _parse(self, byte: int) -> None: ...
