"""The differences between OLED controllers: addressing, pixel packing and set-up commands."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import luma.oled.device
from luma.oled.const import ssd1306 as codes
from PIL import Image

from .dirty_regions import Pages, Window, pack

Commands = Sequence[tuple[int, ...]]  # each with its arguments

NOP = 0xE3
SET_PAGE = 0xB0
# The SSD1322's commands. Its RAM is 120 cells of four pixels wide, and the display shows the middle
# 64.
SET_COLUMNS, SET_ROWS, WRITE_RAM, ALL_OFF, SET_CURRENT = 0x15, 0x75, 0x5C, 0xA4, 0xC1
FIRST_CELL = 28
_GREYS = str.maketrans(
    {f"{cell:x}": f"{cell:04b}".replace("1", "f") for cell in range(16)}  # a hex digit to a pixel
)


class Chip(NamedTuple):
    address: Callable[[Window], Commands]
    tall: bool  # whether a window may span pages
    margin: int = 0  # columns of RAM on each side of the glass
    pack: Callable[[Image.Image, bool], Pages] = pack
    unpack: Callable[[bytes], bytes] = bytes  # from a window of those pages to the bus's bytes
    contrast: int = codes.SETCONTRAST
    arguments_as_data: bool = False  # if so, a new command also ends one that was cut off


def _by_window(window: Window) -> Commands:
    left, top, right, bottom = window
    return (codes.COLUMNADDR, left, right - 1), (codes.PAGEADDR, top, bottom - 1)


def _by_page(window: Window) -> Commands:
    high, low = divmod(window.left, 16)
    return (SET_PAGE | window.top,), (codes.SETLOWCOLUMN | low,), (codes.SETHIGHCOLUMN | high,)


def _by_cells(window: Window) -> Commands:
    left, top, right, bottom = window
    columns = SET_COLUMNS, FIRST_CELL + left, FIRST_CELL + right - 1
    return columns, (SET_ROWS, top, bottom - 1), (WRITE_RAM,)


def _pack_upright(image: Image.Image, upside_down: bool) -> Pages:
    """Pack an image for an SH1107. The oblong one is mounted sideways, so rotate it."""
    square = image.width == image.height
    return pack(image if square else image.transpose(Image.Transpose.ROTATE_270), upside_down)


def _pack_cells(image: Image.Image, upside_down: bool) -> Pages:
    """Pack an image for an SSD1322: a page for each row, and a hex digit for four pixels."""
    cells, across = image.rotate(180 * upside_down).tobytes().hex().encode(), image.width // 4
    return tuple(cells[start : start + across] for start in range(0, len(cells), across))


def _unpack_cells(cells: bytes) -> bytes:
    return bytes.fromhex(cells.decode().translate(_GREYS))


CHIPS = {
    "ssd1306": Chip(_by_window, tall=True),
    "ssd1309": Chip(_by_window, tall=True),
    "sh1106": Chip(_by_page, tall=False, margin=2),
    "sh1107": Chip(_by_page, tall=False, pack=_pack_upright),
    "ssd1322": Chip(
        _by_cells,
        tall=True,
        pack=_pack_cells,
        unpack=_unpack_cells,
        contrast=SET_CURRENT,
        arguments_as_data=True,
    ),
}
# Probing cannot tell an SH1106 from an SSD1306. With page addressing, both show a readable picture.
SSD1306_OR_SH1106 = Chip(_by_page, tall=False)
PAGE_ADDRESSING = (codes.MEMORYMODE, 2)


@cache
def set_up_commands(driver: str, height: int) -> Commands:
    """Return luma.oled's set-up commands for a chip, made safe to resend to a lit panel.

    luma only sends them while constructing a device object, which also blanks the panel and is
    never freed. So one object is constructed here, and its commands are recorded and cached.
    """
    said: list[tuple[int, ...]] = []

    class Listener(getattr(luma.oled.device, driver)):  # type: ignore[misc]
        def command(self, *command: int) -> None:
            said.append(command)

        def _omitted(self, *_: object) -> None:
            """Do nothing, in place of the calls that luma makes after the set-up and at exit."""

        contrast = clear = show = cleanup = _omitted

    size = {"width": height, "height": 128} if driver == "sh1107" else {}
    Listener(serial_interface=object(), **size).__dict__.clear()  # its tables take 330 KB
    if CHIPS[driver].arguments_as_data:
        return [command for command in said if command != (ALL_OFF,)]
    # Start with no-ops, as a command that was cut off takes the next bytes as its arguments.
    return [(NOP, NOP), said[0][1:] if said[0][0] == codes.DISPLAYOFF else said[0]]
