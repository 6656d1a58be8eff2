"""A circuit: parts, the Pi's header, and the wires between their pins."""

from typing import Literal, NamedTuple

from msgspec import Struct

# The Pi's 40-pin header. Its positions count from 1, and are not the GPIO numbers.
# fmt: off
_ROWS: tuple[tuple[int | str, int | str], ...] = (
    ("3.3 V", "5 V"), (2, "5 V"),    (3, "GND"),  (4, 14),     ("GND", 15),
    (17, 18),         (27, "GND"),   (22, 23),    ("3.3 V", 24), (10, "GND"),
    (9, 25),          (11, 8),       ("GND", 7),  (0, 1),      (5, "GND"),
    (6, 12),          (13, "GND"),   (19, 16),    (26, 20),    ("GND", 21),
)
# fmt: on
_PINS = dict(enumerate((pin for row in _ROWS for pin in row), 1))

NAMES = {at: f"GPIO{pin}" if isinstance(pin, int) else pin for at, pin in _PINS.items()}
POSITIONS = {pin: at for at, pin in _PINS.items() if isinstance(pin, int)}

PI, USB = "Pi", "Pi USB"
SERIES_OHMS = 330  # holds a GPIO pin to 10 mA, even into a short
Colour = Literal["black", "red", "orange", "yellow", "green", "blue", "violet", "grey", "white"]


class End(NamedTuple):
    part: str
    pin: str
    number: int | None = None  # where the part's pins go by numbers

    def __str__(self) -> str:
        return f"{self.part}: " + (f"pin {self.number} ({self.pin})" if self.number else self.pin)


class Wire(NamedTuple):
    start: End  # the end nearer to the Pi or to the supply
    end: End
    colour: Colour
    kind: str = ""  # anything but an ordinary thin wire


class Part(NamedTuple):
    kind: str
    note: str = ""


class Circuit(Struct):
    parts: dict[str, Part] = {}
    wires: list[Wire] = []
    resistors: list[End] = []

    def join(self, start: End, end: End, colour: Colour, kind: str = "") -> None:
        self.wires.append(Wire(start, end, colour, kind))

    def join_through_resistor(self, start: End, part: str, end: End, colour: Colour) -> None:
        resistor = End(part, f"R{len(self.resistors) + 1}")
        self.resistors.append(resistor)
        self.parts[part] = Part(f"{SERIES_OHMS} Ω, in series")
        self.join(start, resistor, colour)
        self.join(resistor, end, colour)

    def join_by_usb(self, part: str) -> None:
        self.parts[USB] = Part("Any USB socket")
        socket = End(USB, f"USB {len(self.ends(USB)) + 1}")
        self.join(socket, End(part, "USB"), "grey", "USB data cable")

    def ends(self, part: str) -> list[End]:
        """The pins of a part that have a wire, in the wires' order, so that few of them cross."""
        ends = (end for wire in self.wires for end in (wire.start, wire.end) if end.part == part)
        return list(dict.fromkeys(ends))


def position(number: int) -> End:
    return End(PI, NAMES[number], number)


def gpio(pin: int) -> End:
    return position(POSITIONS[pin])
