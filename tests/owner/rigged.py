"""`tableside`, with its emulated wires, its stick and its patience in a test's hands.

In the working directory, the pipe `pins` takes the number of a pin to press, the file `no-panel`
takes the panel off the I2C bus, and `driven` lists each pin that was made an output. With
`fixed-config`, the config file cannot be replaced, like an installed table's.
"""

import os
import sys
import threading
import time
from pathlib import Path

from firmware_host import emulator
from firmware_host.cli.main import main
from firmware_host.daemon import virtual_rig
from firmware_host.daemon.owner import actions, startup
from firmware_host.maintenance import restore
from firmware_host.system import paths


class Rig(virtual_rig.VirtualRig):
    def __init__(self, config):
        super().__init__(config)
        if Path("no-panel").exists() or config.panel.address == 0x3B:
            self._i2c.chips.clear()
        if config.panel.contrast == 13:
            raise RuntimeError("a setting with which nothing starts")
        threading.Thread(target=self._follow_pipe, daemon=True).start()

    def _follow_pipe(self):
        for line in os.fdopen(os.open("pins", os.O_RDWR)):
            for level in False, None:
                self.pins[int(line)].tie(level)
                time.sleep(0.05)


def set_function(pin, value, original=emulator.Pin._set_function):
    if value == "output":
        with Path("driven").open("a") as file:
            print(pin.info.name, file=file)
    original(pin, value)


emulator.Pin._set_function = set_function
virtual_rig.VirtualRig = Rig
restore._can_replace = lambda _: not Path("fixed-config").exists()
paths.STICK = Path("stick").absolute()
startup.SETTLE_SECONDS, startup.RECOVER_SECONDS, actions.READING_SECONDS = 0.2, 0.5, 0
startup.CONFIRM_SECONDS = float(os.environ.get("CONFIRM_SECONDS", 60))
sys.exit(main())
