"""Drivers on emulated wires: on a fake clock, or beside stock luma."""

import gc
import random
import sys
import threading
import warnings
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import luma.oled.device
from luma.core.interface.serial import i2c, spi
from PIL import Image, ImageDraw

from firmware_host.config import Config
from firmware_host.config.schema import PanelConfig, StripConfig
from firmware_host.devices import PartStatus
from firmware_host.devices.output import Feed
from firmware_host.devices.panel.bus_links import Gpio
from tests.support.settling import is_settled

CHIPS = ("ssd1306", "ssd1309", "sh1106")
PANELS = [(chip, bus) for chip in CHIPS for bus in ("i2c", "spi")]
BLACK = bytes(1024)


def with_panel(driver="ssd1306", bus="i2c", **more):
    return Config(
        panel=PanelConfig(driver=driver, bus=bus, **more), strip=StripConfig(driver="none")
    )


def scribble(seed, over=None):
    """A picture with no symmetry, or a few more marks over another."""
    chance = random.Random(seed)
    if over is None:
        return Image.frombytes("1", (128, 64), chance.randbytes(1024))
    image = over.copy()
    for _ in range(3):
        left, top = chance.randrange(128), chance.randrange(64)
        box = left, top, left + chance.randrange(30), top + chance.randrange(20)
        ImageDraw.Draw(image).rectangle(box, fill=chance.choice((0, 255)))
    return image


def spots(colours):
    """All 101 spots, dark but for these."""
    return tuple(colours.get(spot, (0, 0, 0)) for spot in range(101))


def shows(rig, image):
    return rig.picture().tobytes() == image.tobytes()


def stock_luma(rig, panel):
    """luma's own device for a panel's config, on a rig's wires."""
    warnings.filterwarnings("ignore", ".*getdata", DeprecationWarning)
    if panel.bus == "spi":
        wires = rig.wires.spi(), Gpio(rig.pins)
        link = spi(*wires, gpio_DC=panel.dc_pin, gpio_RST=panel.reset_pin)
    else:
        with mock.patch("smbus2.SMBus", rig.wires.i2c):  # given a bus, luma would send in chunks
            link = i2c(port=panel.i2c_port, address=panel.address)
    with mock.patch("atexit.register"):
        turns, options = panel.rotation // 90, {"mode": "1"} if panel.driver == "ssd1322" else {}
        if panel.driver == "sh1107":
            turns, options = turns + (panel.height == 64), {"width": panel.height, "height": 128}
        return getattr(luma.oled.device, panel.driver)(link, rotate=turns, **options)


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


class Bench:
    """One driver with no thread. Time passes only in `wait`, and for the bytes on its `bus`."""

    def __init__(self, output, bus=None, clock=None):
        self.clock = output.clock = clock or Clock()
        self.output = output
        self.feed = Feed(output, PartStatus("device", clock=self.clock))
        self.wakes = 0
        if bus:
            bus.timed, bus.sleep = True, self.clock.sleep

    @property
    def health(self):
        return self.feed.status.text

    def work(self):
        self.clock.now = max(self.clock.now, self.feed.due)
        self.wakes += 1
        self.feed.work()

    def put(self, frame):
        """Hand over a frame, and wait until it is out or has failed."""
        self.feed.put(frame)
        while not is_settled(self.feed):
            self.work()

    def wait(self, seconds):
        end = self.clock.now + seconds
        while max(self.feed.due, self.clock.now) <= end:
            self.work()
        self.clock.now = max(self.clock.now, end)


def descriptors():
    return len(list(Path("/proc/self/fd").iterdir()))


@contextmanager
def no_growth():
    """Fails if threads or descriptors are left over, or an object for half of 1,000 rounds."""
    gc.collect()
    threads, files, blocks = threading.active_count(), descriptors(), sys.getallocatedblocks()
    yield
    gc.collect()
    assert threading.active_count() <= threads
    assert descriptors() <= files
    assert sys.getallocatedblocks() - blocks < 500
