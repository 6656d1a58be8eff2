"""A stand-in Pi: a tree of system files, and the emulated I2C bus. It starts in good order."""

import errno
from pathlib import Path
from types import SimpleNamespace

import pytest

from firmware_host.common.structs import replace
from firmware_host.config import load_config
from firmware_host.doctor import Machine, Severity, examine
from firmware_host.doctor.machine import User
from firmware_host.emulator.buses import SpiHandle, os_error
from firmware_host.emulator.panel_chip import EmulatedPanel
from tests.support.probed_rig import ProbedI2c

TREE = "/sys/firmware/devicetree/base/soc"
FILES = {
    "/proc/device-tree/model": "Raspberry Pi 4 Model B Rev 1.4\0",
    "/proc/cmdline": "console=tty1 root=PARTUUID=01-02 rootwait\n",
    "/proc/mounts": "/dev/mmcblk0p2 / ext4 rw,noatime,errors=remount-ro 0 0\n",
    "/etc/group": "dialout:x:20:ana\nspi:x:989:ana\ni2c:x:988:bo,ana\ngpio:x:986:ana\n",
    "/boot/firmware/config.txt": "dtparam=spi=on\n[all]\ncore_freq=500\ncore_freq_min=500\n",
    "/dev/gpiochip0": "pinctrl-bcm2711",  # a stand-in chip holds its label
    "/dev/gpiochip1": "raspberrypi-exp-gpio",
    "/dev/i2c-1": "",
    "/dev/spidev0.0": "",
    "/sys/bus/i2c/devices/i2c-1/of_node/clock-frequency": (400_000).to_bytes(4),
    "/sys/module/spidev/parameters/bufsiz": "4096\n",
    f"{TREE}/gpio/pwm_pins/brcm,pins": (12).to_bytes(4),
    f"{TREE}/gpio/pwm_pins/phandle": (7).to_bytes(4),
    f"{TREE}/pwm@7e20c000/pinctrl-0": (7).to_bytes(4),
    f"{TREE}/pwm@7e20c000/status": "okay\0",
    "/var/lib/tableside/tableside.db": "",
}


class Pi:
    def __init__(self, root):
        self.root = root
        self.locked = set()  # paths that the user may not open
        self.held = {}  # who holds which pin
        self.panel = EmulatedPanel()
        self.bus = ProbedI2c()
        self.bus.chips[0x3C] = self.panel.receive_i2c
        self.machine = Machine(
            root,
            User("ana", frozenset({20, 986, 988, 989})),
            access=lambda path, _mode: self.machine.name(path) not in self.locked,
            chip_label=self._label,
            pin_holder=lambda _chip, pin: self.held.get(pin, ""),
            open_i2c=lambda _port: self.bus.open(),
            import_module=lambda _name: SimpleNamespace(SpiDev=lambda: SpiHandle({})),
        )
        for name, content in FILES.items():
            self.write(name, content)
        self.link("/sys/class/pwm/pwmchip0/device/of_node", f"{TREE}/pwm@7e20c000")

    def write(self, name, content=""):
        self._place(name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def link(self, name, target):
        self._place(name).symlink_to(self.machine.path(target))

    def remove(self, name):
        self.machine.path(name).rename(self.root / f"removed-{name.replace('/', '-')}")

    def change(self, **parts):
        self.machine = replace(self.machine, **parts)

    def findings(self, config="", state="/var/lib/tableside"):
        self.write("/config.toml", config)
        return list(examine(load_config(self.root / "config.toml"), Path(state), self.machine))

    def complaints(self, *args, **options):
        return [
            f"{verdict.value} {subject}: {text}; {fix}"
            for verdict, subject, text, fix in self.findings(*args, **options)
            if verdict is not Severity.OK
        ]

    def complaint(self, *args, **options):
        """One thing wrong must give one complaint, and no more."""
        [only] = self.complaints(*args, **options)
        return only

    def _place(self, name):
        path = self.machine.path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def _label(self, chip):
        if self.machine.name(chip) in self.locked:
            raise os_error(errno.EACCES)
        return chip.read_text()


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path.resolve())
