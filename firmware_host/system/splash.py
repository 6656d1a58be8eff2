"""Record what the panel's driver sends for the first screen, for `systemd/splash.py` to replay."""

from pathlib import Path

from PIL import Image

from firmware_host.common.files import remove_file, replace_file
from firmware_host.common.structs import replace
from firmware_host.config import Config
from firmware_host.config.wiring import panel_bus, panel_size
from firmware_host.devices.panel.oled import Oled
from firmware_host.devices.wires import NO_WIRES
from firmware_host.emulator.buses import I2cBus
from firmware_host.views.graphics.bitmap import to_image
from firmware_host.views.graphics.canvas import Align, Canvas
from firmware_host.views.graphics.fonts import LARGE

DIM = 0.3  # against burn-in, as the splash stays if the table cannot start


def record_splash(config: Config, file: Path) -> None:
    """Write the splash file. A panel that needs GPIO gets none, as only the daemon drives pins."""
    panel, bus, messages = config.panel, I2cBus(), list[bytes]()
    if panel_bus(config) != "i2c" or panel.reset_pin is not None:
        remove_file(file)
        return
    bus.chips[panel.address] = messages.append
    oled = Oled(panel, replace(NO_WIRES, i2c=lambda _: bus), is_guessed=config.preset == "auto")
    oled.send(oled.frame(_picture(panel_size(panel)), DIM))
    lines = f"/dev/i2c-{panel.i2c_port} {panel.address}", *map(bytes.hex, messages)
    replace_file(file, "\n".join(lines) + "\n", 0o644)


def _picture(size: tuple[int, int]) -> Image.Image:
    canvas, image = Canvas("en", 0), Image.new("1", size)
    canvas.write("Tableside", 2, font=LARGE, align=Align.CENTRE)
    canvas.write("…", 4, font=LARGE, align=Align.CENTRE)
    image.paste(to_image(canvas.bits))
    return image
