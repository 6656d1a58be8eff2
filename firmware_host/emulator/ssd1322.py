"""A 256x64 SSD1322 module. Its RAM is 480 by 128, with four bits to a pixel."""

from PIL import Image, ImageChops

from .panel import PanelModule

WIDTH, HEIGHT = 256, 64
CELLS, ROWS = 120, 128  # a column address is a cell: four pixels, in two bytes
COLUMNS, WRITE_RAM, ROW_RANGE, REMAP, START_LINE, OFFSET = 0x15, 0x5C, 0x75, 0xA0, 0xA1, 0xA2
ALL_OFF, ALL_ON, NORMAL, INVERSE = MODES = 0xA4, 0xA5, 0xA6, 0xA7
SLEEP, WAKE, CURRENT, MULTIPLEX, LOCK = 0xAE, 0xAF, 0xC1, 0xCA, 0xFD
# The arguments, at reset, of the commands that bear on the picture.
VALUES = {
    COLUMNS: (0, CELLS - 1),
    ROW_RANGE: (0, ROWS - 1),
    REMAP: (0x00, 0x01),
    START_LINE: (0,),
    OFFSET: (0,),
    CURRENT: (0x7F,),
    MULTIPLEX: (ROWS - 1,),
    LOCK: (0x12,),
}
DOWNWARDS, MIRRORED, HIGH_NIBBLE_FIRST, SCANS_UP = 0x01, 0x02, 0x04, 0x10  # in REMAP's first byte
DUAL_COM = 0x10  # in its second: the glass is wired for it
LOCKED = 0x04


class EmulatedSsd1322(PanelModule):
    """An SSD1322 panel. Arguments arrive as data, and a new command ends an incomplete one."""

    def __init__(self) -> None:
        super().__init__(2 * CELLS * ROWS)

    @property
    def lit(self) -> bool:
        return self._awake and self._mode != ALL_OFF

    @property
    def contrast(self) -> int:
        return self._values[CURRENT][0]

    def _reset_settings(self) -> None:
        self._values: dict[int, tuple[int, ...]] = dict(VALUES)
        self._awake, self._mode = False, NORMAL
        self._command: int | None = None
        self._taken = b""  # the bytes received so far of its arguments, or of a cell
        self._cell = self._row = 0

    def _settings(self) -> object:
        shaping = (REMAP, START_LINE, OFFSET, CURRENT, MULTIPLEX)
        return self._mode, *(self._values[code] for code in shaping)

    def _render(self) -> Image.Image:
        if not self.lit or self._mode == ALL_ON:
            return Image.new("1", (WIDTH, HEIGHT), 255 * self.lit)
        remap, wiring = self._values[REMAP]
        ram = Image.frombytes("L", (4 * CELLS, ROWS), bytes(self.ram), "raw", "L;4")
        ram = ImageChops.offset(ram, 0, -self._values[START_LINE][0] - self._values[OFFSET][0])
        margin = (ram.width - WIDTH) // 2
        greys = ram.crop((margin, 0, margin + WIDTH, HEIGHT))
        glass = greys.point(lambda grey: 255 * ((grey > 127) != (self._mode == INVERSE)), "1")
        # Without dual COM, or with another count of rows, a real one is scrambled in its own way.
        if self._values[MULTIPLEX][0] != HEIGHT - 1 or not wiring & DUAL_COM:
            glass.paste(0, (0, HEIGHT // 2, WIDTH, HEIGHT))
        return glass if remap & SCANS_UP else glass.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def _parse(self, byte: int) -> None:
        locked = self._values[LOCK][0] & LOCKED and byte != LOCK
        self._command, self._taken = None if locked else byte, b""
        if self._command in MODES:
            self._mode = byte
        elif self._command in (SLEEP, WAKE):
            self._awake = byte == WAKE

    def _store(self, data: bytes) -> None:
        code, self._taken = self._command, self._taken + data
        if code == WRITE_RAM:
            whole = len(self._taken) // 2 * 2
            for at in range(0, whole, 2):
                self._write(self._taken[at : at + 2])
            self._taken = self._taken[whole:]
        elif code in VALUES and len(self._taken) >= len(VALUES[code]):
            self._values[code], self._command = tuple(self._taken[: len(VALUES[code])]), None
            if code == COLUMNS:
                self._cell = self._taken[0] % CELLS
            elif code == ROW_RANGE:
                self._row = self._taken[0] % ROWS

    def _write(self, cell: bytes) -> None:
        remap = self._values[REMAP][0]
        if not remap & HIGH_NIBBLE_FIRST:
            cell = bytes.fromhex(cell.hex()[::-1])
        at = 2 * (self._row * CELLS + (CELLS - 1 - self._cell if remap & MIRRORED else self._cell))
        self.ram[at : at + 2] = cell
        (left, right), (top, bottom) = self._values[COLUMNS], self._values[ROW_RANGE]
        across = not remap & DOWNWARDS or self._row == bottom
        down = remap & DOWNWARDS or self._cell == right
        if across:
            self._cell = (left if self._cell == right else self._cell + 1) % CELLS
        if down:
            self._row = (top if self._row == bottom else self._row + 1) % ROWS
