"""The pixels' wiring: data through a level shifter, and fused power at both ends."""

import math
from typing import NamedTuple

from firmware_host.config import Config
from firmware_host.config.schema import StripConfig
from firmware_host.config.wiring import SPI_STRIPS, UART_PORTS, pins_in_use, pixel_map

from .model import Circuit, End, Part, gpio, position

SHIFTER, CONTROLLER, SUPPLY = "Level shifter", "LED controller", "Lights supply"
FIRST, LAST = "First pixel", "Last pixel"

AMPS_PER_LED = 0.02
HEADROOM = 1.25
FUSE_AMPS = 4
FEED_GAUGE = "18 AWG"


class Power(NamedTuple):
    """Sizes the supply for every pixel at full white, as a fault can bypass the software's cap."""

    pixels: int
    worst_amps: float
    supply_amps: int
    longest_run: int  # the most pixels that two fuses can feed, one at each end
    runs: int


def power(strip: StripConfig) -> Power:
    pixels, leds_in_each = max(pixel_map(strip)) + 1, len(strip.order or "rgb")
    worst = pixels * leds_in_each * AMPS_PER_LED
    longest = int(2 * FUSE_AMPS / HEADROOM / (leds_in_each * AMPS_PER_LED))
    return Power(pixels, worst, math.ceil(worst * HEADROOM), longest, math.ceil(pixels / longest))


def pixel_kind(strip: StripConfig) -> str:
    if strip.driver == "apa102":
        return "APA102"
    return "SK6812" if "w" in (strip.order or "") else "WS2812"


def wire_lights(wired: Circuit, config: Config) -> None:
    if config.strip.driver == "none":
        return
    on_spi, clocked = config.strip.driver in SPI_STRIPS, config.strip.driver == "apa102"
    data, ground = (
        (_spi_pin(config, "MOSI"), position(25)) if on_spi else _controller(wired, config)
    )
    idle = f"1, 4, {'' if clocked else '5, '}9, 10, 12 and 13"
    wired.parts[SHIFTER] = Part(
        "74AHCT125", f"Join pins {idle} to pin 7\n100 nF from pin 14 to pin 7"
    )
    wired.join(data, End(SHIFTER, "1A", 2), "green")
    wired.join(ground, End(SHIFTER, "GND", 7), "black")
    wired.join(End(SHIFTER, "GND", 7), End(FIRST, "GND"), "black")  # the common ground
    wired.join_through_resistor(End(SHIFTER, "1Y", 3), "Data resistor", End(FIRST, "DIN"), "green")
    if clocked:
        wired.join(_spi_pin(config, "SCLK"), End(SHIFTER, "2A", 5), "yellow")
        wired.join(End(SHIFTER, "2Y", 6), End(FIRST, "CIN"), "yellow")
    _feed(wired, config)


def _spi_pin(config: Config, name: str) -> End:
    pins = {signal: pin for pin, signal in pins_in_use(config).items()}
    return gpio(pins[f"SPI{config.strip.spi_port} {name}"])


def _controller(wired: Circuit, config: Config) -> tuple[End, End]:
    """Wire the LED controller, and return its data and ground pins."""
    if config.strip.driver == "ddp":
        wired.parts[CONTROLLER] = Part("WLED, on the table's network", "No wire goes to the Pi")
        wired.join(End("Fuses", "F1"), End(CONTROLLER, "5 V"), "red", FEED_GAUGE)
        return End(CONTROLLER, "data"), End(CONTROLLER, "GND")
    wired.parts[CONTROLLER] = Part(
        f"Adalight, {config.strip.baud} baud", "Powered by the Pi, not by the lights supply"
    )
    if config.strip.port in UART_PORTS:
        wired.join(position(4), End(CONTROLLER, "5 V"), "red")
        wired.join(position(6), End(CONTROLLER, "GND"), "black")
        wired.join(gpio(14), End(CONTROLLER, "RX (3.3 V)"), "green")
        wired.join(gpio(15), End(CONTROLLER, "TX (3.3 V)"), "white")
    else:
        wired.join_by_usb(CONTROLLER)
    return End(CONTROLLER, "data"), End(CONTROLLER, "GND")


def _feed(wired: Circuit, config: Config) -> None:
    need = power(config.strip)
    string = f"of {need.pixels} {pixel_kind(config.strip)} pixels"
    further = f"Feed each run of up to {need.longest_run} pixels like this" if need.runs > 1 else ""
    wired.parts |= {
        SUPPLY: Part(f"5 V, {need.supply_amps} A", "Never join its + to the Pi"),
        "Fuses": Part(f"{FUSE_AMPS} A each", "Close to the supply"),
        FIRST: Part(string, "1000 µF across 5 V and GND\nIts stripe goes to GND"),
        LAST: Part(string, further),
    }
    for fuse, pixel in ((End("Fuses", "F1"), FIRST), (End("Fuses", "F2"), LAST)):
        wired.join(End(SUPPLY, "+"), fuse, "red", FEED_GAUGE)
        wired.join(fuse, End(pixel, "5 V"), "red", FEED_GAUGE)
        wired.join(End(SUPPLY, "GND"), End(pixel, "GND"), "black", FEED_GAUGE)
    # Power the shifter from the lights' supply, so that it cannot drive an unpowered string.
    wired.join(End("Fuses", "F1"), End(SHIFTER, "VCC", 14), "red", FEED_GAUGE)
