"""The wiring as tables: the header as it lies on the Pi, and every wire to tick off."""

from firmware_host.config import Config
from firmware_host.config.presets import SPARE_SWITCHES
from firmware_host.config.wiring import pins_in_use

from ..markdown import page, table
from .build import SOCKET
from .model import NAMES, POSITIONS, Circuit, End, position

ORIENTATION = (
    "Seen from above, with the header along the right-hand edge and the SD card at the top. "
    "Pin 1 has the square pad. The config names pins by GPIO number."
)


def header_table(config: Config, wired: Circuit) -> str:
    held = {POSITIONS[pin]: f"keep free ({use})" for pin, use in pins_in_use(config).items()}
    spare = SPARE_SWITCHES.get(config.preset, ())
    held = {POSITIONS[pin]: "keep free (a spare switch)" for pin in spare} | held
    uses = {at: _uses(wired, position(at)) or held.get(at, "") for at in NAMES}
    rows = [
        (uses[left], NAMES[left], f"**{left}**", f"**{left + 1}**", NAMES[left + 1], uses[left + 1])
        for left in range(1, len(NAMES), 2)
    ]
    blocks = [ORIENTATION, table(("Goes to", "Name", "Pin", "Pin", "Name", "Goes to"), rows)]
    loose = [wire for wire in wired.wires if wire.kind != SOCKET]
    if loose:
        runs = [(w.start, w.end, ", ".join(filter(None, (w.colour, w.kind)))) for w in loose]
        notes = [(name, part.note.replace("\n", ". ")) for name, part in wired.parts.items()]
        blocks += [
            "## Every wire",
            table(("From", "To", "Wire"), runs),
            "\n".join(f"- **{name}.** {note}." for name, note in notes if note),
        ]
    return page("The 40-pin header", *blocks)


def _uses(wired: Circuit, start: End) -> str:
    return "; ".join(_onward(wired, wire.end) for wire in wired.wires if wire.start == start)


def _onward(wired: Circuit, end: End) -> str:
    """Name a wire's destination. For a resistor, name the part behind it."""
    if end in wired.resistors:
        return f"{_uses(wired, end)}, through its resistor"
    return str(end)
