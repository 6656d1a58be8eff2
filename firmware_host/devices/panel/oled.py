"""The OLED driver. It sends only what changed, and does a full refresh between frames.

A panel cannot report that it has lost power, so the periodic set-up and repaint restore it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from luma.core.error import DeviceNotFoundError
from luma.oled.const import ssd1306 as codes
from PIL import Image

from firmware_host.config.schema import PanelConfig
from firmware_host.devices.output import NEVER, Output
from firmware_host.devices.status import cause
from firmware_host.devices.wires import Wires, WiringError

from .bus_links import Gpio, Link, connect
from .chips import CHIPS, NOP, PAGE_ADDRESSING, SSD1306_OR_SH1106, set_up_commands
from .dirty_regions import Pages, Window, changes

REFRESH_SECONDS = 2.0
MAX_DELAY_SECONDS = 0.5  # how long frames and presses may delay a refresh
PRESS_SECONDS = 0.03  # the longest time from a button's edge to the frame that answers it
# A refresh goes in pieces. At 100 kHz, each is sent within the time that a press takes to debounce.
PIECE_COLUMNS = 32


class PanelFrame(NamedTuple):
    pages: Pages
    contrast: int


class Oled(Output[PanelFrame | None]):
    """Drives the panel. The frame `None` switches it off."""

    dark = None

    def __init__(self, config: PanelConfig, wires: Wires, is_guessed: bool = False) -> None:
        self._config = config
        self._wires = wires
        self._chip = CHIPS[config.driver]
        self._set_up = set_up_commands(config.driver, config.height)
        if is_guessed and config.driver == "ssd1306":
            self._chip, self._set_up = SSD1306_OR_SH1106, [*self._set_up, PAGE_ADDRESSING]
        self._gpio = Gpio(wires.pins)
        self._link: Link | None = None
        self._shown: PanelFrame | None = None
        self._refresh_at = NEVER
        self._refresh: Iterator[None] | None = None
        self._pressed_at = -NEVER

    def frame(self, image: Image.Image, brightness: float) -> PanelFrame | None:
        """The frame that shows an image. `brightness` scales the contrast, and 0 is off."""
        if brightness <= 0:
            return None
        config = self._config
        contrast = max(round(config.contrast * min(brightness, 1)), 1)  # 0 blacks some panels out
        return PanelFrame(self._chip.pack(image, config.rotation == 180), contrast)

    def expect_frame(self) -> None:
        """Pause the refresh, as a button has moved and a frame will follow. Safe on any thread."""
        self._pressed_at = self.clock()

    def send(self, frame: PanelFrame | None) -> None:
        began = self.clock()
        with self._connected() as link:
            if frame is None:
                link.send([(NOP,), (NOP,), (codes.DISPLAYOFF,)])
                self._forget()
            else:
                margin = bytes(self._chip.margin)
                pages = [margin + page + margin for page in frame.pages]
                self._show(link, PanelFrame(pages, frame.contrast))
            self._wires.on_frame()
            # Continuous frames must not starve the refresh, but a press still interrupts it.
            while self.clock() > self._refresh_at + MAX_DELAY_SECONDS:
                self._step(link)
                if self._pressed_at + PRESS_SECONDS > began:
                    break

    def maintain(self, frame: PanelFrame | None) -> None:
        resume = min(self._pressed_at + PRESS_SECONDS, self._refresh_at + MAX_DELAY_SECONDS)
        if self.clock() < resume:
            self.due = resume
            return
        with self._connected() as link:
            self._step(link)

    def disconnect(self) -> None:
        link, self._link = self._link, None
        self._forget()
        if link is not None:
            link.cleanup()

    def close(self) -> None:
        self.disconnect()
        self._gpio.close()

    def _forget(self) -> None:
        self._shown = self._refresh = None
        self.due = self._refresh_at = NEVER

    @contextmanager
    def _connected(self) -> Iterator[Link]:
        config = self._config
        if self._link is None:
            self._link = connect(config, self._wires, self._gpio)
        try:
            yield self._link
        except (OSError, DeviceNotFoundError) as error:
            if config.bus == "spi":
                raise WiringError(f"the SPI write failed: {cause(error)}") from error
            raise WiringError(
                f"no answer at I2C address 0x{config.address:02X}: check the wires and the address"
            ) from error

    def _show(self, link: Link, screen: PanelFrame) -> None:
        before, self._shown = self._shown, screen
        if before is None:
            link.send(self._set_up)
            pages, columns = len(screen.pages), len(screen.pages[0])
            height = pages if self._chip.tall else 1
            for top in range(0, pages, height):
                self._paint(link, Window(0, top, columns, top + height))
            self._light(link)
            self.due = self._refresh_at = self.clock() + REFRESH_SECONDS
            return
        overhead = link.overhead + sum(map(len, self._chip.address(Window(0, 0, 1, 1))))
        self._paint(link, *changes(before.pages, screen.pages, overhead, self._chip.tall))
        if screen.contrast != before.contrast:
            self._light(link)

    def _step(self, link: Link) -> None:
        """Send the next small piece of the refresh."""
        self._refresh = self._refresh or self._refresh_in_pieces(link)
        next(self._refresh, None)

    def _refresh_in_pieces(self, link: Link) -> Iterator[None]:
        began = self.clock()
        link.send(self._set_up)
        assert self._shown is not None
        pages, columns = len(self._shown.pages), len(self._shown.pages[0])
        width = columns // (columns // PIECE_COLUMNS)
        height = pages // 8 if self._chip.tall else 1
        for top in range(0, pages, height):
            for left in range(0, columns, width):
                yield
                self._paint(link, Window(left, top, left + width, top + height))
        self._light(link)
        self._refresh = None
        # On a very slow bus the next would be overdue already, and leave no room for frames.
        self.due = self._refresh_at = max(began + REFRESH_SECONDS, self.clock())
        self._wires.on_frame()

    def _paint(self, link: Link, *windows: Window) -> None:
        assert self._shown is not None
        chip, pages = self._chip, self._shown.pages
        link.paint([(chip.address(it), chip.unpack(it.cut(pages))) for it in windows])

    def _light(self, link: Link) -> None:
        """Set the contrast and switch on. Paint first, as the RAM holds noise at power-on."""
        assert self._shown is not None
        link.send([(self._chip.contrast, self._shown.contrast), (codes.DISPLAYON,)])
