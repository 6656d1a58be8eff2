"""Record what the panel's driver sends for the first screen, for `systemd/splash.py` to replay."""

from pathlib import Path
from typing import Any

from PIL import Image

from firmware_host.common.files import remove_file, replace_file
from firmware_host.common.structs import replace
from firmware_host.config import Config
from firmware_host.config.wiring import panel_bus, panel_size
from firmware_host.devices.panel.oled import Oled
from firmware_host.devices.wires import NO_WIRES
from firmware_host.views.graphics.bitmap import to_image
from firmware_host.views.graphics.canvas import Align, Canvas
from firmware_host.views.graphics.fonts import LARGE

DIM = 0.3  # against burn-in, as the splash stays if the table cannot start


class _RecordingBus:
    def __init__(self) -> None:
        self.messages: list[bytes] = []

    def write_i2c_block_data(self, _address: int, register: int, data: list[int], /) -> None:
        self.messages.append(bytes([register, *data]))

    def i2c_rdwr(self, *messages: Any) -> None:
        self.messages += map(bytes, messages)

    def close(self) -> None:
        pass


def record_splash(config: Config, file: Path) -> None:
    """Write the splash file. A panel that needs GPIO gets none, as only the daemon drives pins."""
    panel, bus = config.panel, _RecordingBus()
    if panel_bus(config) != "i2c" or panel.reset_pin is not None:
        remove_file(file)
        return
    oled = Oled(panel, replace(NO_WIRES, i2c=lambda _: bus), is_guessed=config.preset == "auto")
    oled.send(oled.frame(_picture(panel_size(panel)), DIM))
    lines = f"/dev/i2c-{panel.i2c_port} {panel.address}", *map(bytes.hex, bus.messages)
    replace_file(file, "\n".join(lines) + "\n", 0o644)


def _picture(size: tuple[int, int]) -> Image.Image:
    canvas, image = Canvas("en", 0), Image.new("1", size)
    canvas.write("Tableside", 2, font=LARGE, align=Align.CENTRE)
    canvas.write("…", 4, font=LARGE, align=Align.CENTRE)
    image.paste(to_image(canvas.bits))
    return image
