"""An SH1107 module. Its RAM is 128 by 128, and its columns are the lines that it scans."""

from PIL import Image, ImageChops

from .panel import PanelModule

SIDE, PAGES = 128, 16
# Commands whose lowest bit is a switch, and those with one argument, with their values at reset.
VERTICAL, REMAP, ALL_ON, INVERT, DISPLAY = SWITCHES = 0x20, 0xA0, 0xA4, 0xA6, 0xAE
CONTRAST, MULTIPLEX, OFFSET, START_LINE = 0x81, 0xA8, 0xD3, 0xDC
VALUES = {CONTRAST: 0x80, MULTIPLEX: 127, OFFSET: 0, START_LINE: 0}
VALUES |= {0xAD: 0x81, 0xD5: 0x50, 0xD9: 0x22, 0xDB: 0x35}  # supplies and timing


class EmulatedSh1107(PanelModule):
    """An SH1107 panel. The oblong version shows the middle 64 lines, and is mounted sideways."""

    def __init__(self, lines: int = 64) -> None:
        self._lines = lines
        super().__init__(SIDE * PAGES)

    @property
    def lit(self) -> bool:
        return self._switches[DISPLAY]

    @property
    def contrast(self) -> int:
        return self._values[CONTRAST]

    def _reset_settings(self) -> None:
        self._switches = dict.fromkeys(SWITCHES, False)
        self._values = dict(VALUES)
        self._scans_back = False
        self._page = self._column = 0
        self._awaited: int | None = None  # the command whose argument comes next

    def _settings(self) -> object:
        return *self._switches.values(), *self._values.values(), self._scans_back

    def _render(self) -> Image.Image:
        if not self.lit or self._switches[ALL_ON]:
            return Image.new("1", (SIDE, self._lines), 255 * self.lit)
        columns = b"".join(self.ram[column::SIDE] for column in range(SIDE))
        bits = "1;IR" if self._switches[INVERT] else "1;R"
        lines = Image.frombytes("1", (SIDE, SIDE), columns, "raw", bits)
        lines = ImageChops.offset(lines, 0, -self._values[START_LINE])
        lines.paste(0, (0, self._values[MULTIPLEX] % SIDE + 1, SIDE, SIDE))
        lines = ImageChops.offset(lines, 0, -self._values[OFFSET])
        if self._switches[REMAP]:
            lines = lines.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if self._scans_back:
            lines = lines.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        if self._lines == SIDE:
            return lines.transpose(Image.Transpose.TRANSPOSE)
        margin = (SIDE - self._lines) // 2
        glass = lines.crop((0, margin, SIDE, SIDE - margin))
        return glass.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def _store(self, data: bytes) -> None:
        for byte in data:
            self.ram[self._page * SIDE + self._column] = byte
            if self._switches[VERTICAL]:
                self._page = (self._page + 1) % PAGES
            else:
                self._column = (self._column + 1) % SIDE

    def _parse(self, byte: int) -> None:
        if self._awaited is not None:
            self._values[self._awaited], self._awaited = byte, None
        elif byte in VALUES:
            self._awaited = byte
        elif byte < 0x10:
            self._column = self._column & 0x70 | byte
        elif byte < 0x18:
            self._column = self._column & 0x0F | (byte & 7) << 4
        elif 0xB0 <= byte < 0xB0 + PAGES:
            self._page = byte - 0xB0
        elif 0xC0 <= byte < 0xD0:
            self._scans_back = bool(byte & 8)
        elif byte & ~1 in SWITCHES:
            self._switches[byte & ~1] = bool(byte & 1)
