"""Converts the colours of the board's spots to the bytes of a strip's pixels."""

from collections.abc import Sequence
from typing import NamedTuple

from firmware_host.config.schema import StripConfig
from firmware_host.config.wiring import pixel_map

Colour = tuple[int, int, int]

AMPS_PER_STEP = 0.020 / 255  # of one channel
IDLE_AMPS = 0.001  # of a dark pixel
NATURAL_ORDERS = {"spi": "grb", "apa102": "bgr"}
KEEP_ALIVE_SECONDS = 1.0  # after 2.5 s without a frame, WLED starts an effect of its own


class StripFrame(NamedTuple):
    spots: Sequence[Colour]
    brightness: float


DARK = StripFrame((), 0.0)


def colour_order(strip: StripConfig) -> str:
    return strip.order or NATURAL_ORDERS.get(strip.driver, "rgb")


class Mixer:
    """Applies the map, gamma, brightness, the current cap and the colour order."""

    def __init__(self, strip: StripConfig) -> None:
        self._map = pixel_map(strip)
        self.pixels = max(self._map) + 1
        self._order = ["rgbw".index(channel) for channel in colour_order(strip)]
        self.channels = len(self._order)
        self._duty = [255 * (level / 255) ** strip.gamma for level in range(256)]
        self._brightness = strip.brightness
        self._budget = (strip.max_amps - IDLE_AMPS * self.pixels) / AMPS_PER_STEP

    def mix(self, lights: StripFrame) -> bytes:
        data = bytearray(self.channels * self.pixels)
        scale = min(lights.brightness, 1) * self._brightness
        if scale <= 0:
            return bytes(data)
        lit = {
            pixel: self._duties(colour)
            for pixel, colour in zip(self._map, lights.spots, strict=True)
            if any(colour)
        }
        if lit:
            # Rounding adds less than one step to a channel, so that much is held back.
            spare = max(self._budget - self.channels * len(lit), 0)
            scale = min(scale, spare / sum(map(sum, lit.values())))
        for pixel, duties in lit.items():
            # However dim, a lit pixel keeps its strongest channels, and so roughly its hue.
            strong = max(duties) / 2
            data[self.channels * pixel : self.channels * (pixel + 1)] = [
                round(duty * scale) or duty > strong for duty in duties
            ]
        return bytes(data)

    def _duties(self, colour: Colour) -> list[float]:
        """Return a colour's levels in the strip's order. A white LED takes the common part."""
        duties = [self._duty[level] for level in colour]
        if self.channels == 4:
            white = min(duties)
            duties = [*(duty - white for duty in duties), white]
        return [duties[channel] for channel in self._order]
