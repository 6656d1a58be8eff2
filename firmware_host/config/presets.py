"""Ready-made boards, each as the settings in which it differs from the reference build."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from .schema import Config
from .wiring import SPI_STRIPS

BOARD = "tableside-board"
# The board's signature: the level at which a 1 kΩ resistor holds each of these pins.
BOARD_STRAPS = {4: False, 13: True, 26: True}
BOARD_AMPS = 1.0  # past this, its current limiter overheats and the lights flicker
BOARD_FIRST_PIXEL = 100  # on its silkscreen, so D137 is spot 37
FOUND_BOARD = Path("/run/tableside-board")  # systemd/find_board.py leaves it, for this boot only

_NOTHING_SOLDERED = {"strip.driver": "none", "buzzer.pin": None}

# On the Bonnet and the HAT, the joystick is BACK and FORWARD sideways, NEXT down and UNDO up.
PRESETS: Mapping[str, Mapping[str, object]] = {
    "reference": {},
    # The reference build has its buttons and panel where the Bonnet has them.
    "adafruit-bonnet": _NOTHING_SOLDERED,
    "waveshare-hat": {
        **_NOTHING_SOLDERED,
        # KEY1 and KEY3: the key between them does nothing, as a roll cannot be undone.
        "buttons.roll": 21,
        "buttons.stop": 16,
        "buttons.back": 5,
        "buttons.forward": 26,
        "buttons.next": 19,
        "buttons.undo": 6,
        "panel.driver": "sh1106",
        "panel.bus": "spi",
        "panel.dc_pin": 24,
        "panel.reset_pin": 25,
        "panel.rotation": 180,
    },
    BOARD: {
        "buttons.staff": 16,
        "panel.driver": "ssd1309",
        "panel.bus": "spi",
        "panel.spi_port": 1,
        "panel.dc_pin": 24,
        "panel.reset_pin": 25,
        "strip.max_amps": BOARD_AMPS,
        "clock.chip": "ds3231",
    },
    # Until the table knows its parts, it only reads pins and asks the I2C bus for a panel.
    "auto": _NOTHING_SOLDERED,
}

# Switches that a board has and its preset leaves idle. They still short their pins to ground.
SPARE_SWITCHES: Mapping[str, tuple[int, ...]] = {
    "adafruit-bonnet": (4,),
    "waveshare-hat": (13, 20),
}


def build(values: Mapping[str, object]) -> Config:
    """Build a `Config` from values by dotted key, on top of the preset that they name."""
    if values.get("preset") == "auto" and FOUND_BOARD.exists():
        values = {**values, "preset": BOARD}
    tables: dict[str, Any] = {}
    preset = PRESETS[str(values.get("preset", "reference"))]
    if values.get("buttons.switch") == preset.get("buttons.staff"):  # it takes that socket over
        preset = {**preset, "buttons.staff": None}
    for key, value in {**preset, **_implied({**preset, **values}), **values}.items():
        section, _, name = key.rpartition(".")
        (tables.setdefault(section, {}) if section else tables)[name] = value
    return msgspec.convert(tables, Config)


def _implied(values: Mapping[str, object]) -> dict[str, object]:
    """The defaults that follow from other keys."""
    if (values.get("buttons.driver"), values.get("panel.driver")) == ("usb", "none"):
        return {"buzzer.pin": None}  # most likely a machine with no pins
    if values.get("panel.driver") != "ssd1322":
        return {}
    # An SSD1322 has no I2C, so it takes whichever SPI bus the strip leaves free.
    on_spi = values.get("strip.driver", "spi") in SPI_STRIPS
    return {"panel.bus": "spi", "panel.spi_port": int(on_spi and not values.get("strip.spi_port"))}
