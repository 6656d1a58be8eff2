"""What a Pi's firmware does at boot: it turns config.txt into the device tree that the kernel gets.

Only the lines that the installer writes are understood.
"""

import re
import subprocess
from typing import NamedTuple

from tests.support.programs import need


class Model(NamedTuple):
    name: str
    revision: int
    chip: str
    section: str  # its filter in config.txt


ZERO_2 = Model("Raspberry Pi Zero 2 W Rev 1.0", 0x902120, "pinctrl-bcm2835", "pi0")
PI_5 = Model("Raspberry Pi 5 Model B Rev 1.0", 0xC04170, "pinctrl-rp1", "pi5")

BOARD = """
model = "{name}";
system {{ linux,revision = <{revision}>; }};
gpio-sim {{
    compatible = "gpio-simulator";
    header: gpio {{ gpio-controller; #gpio-cells = <2>; ngpios = <54>;
        gpio-sim,label = "{chip}"; }};
}};
"""
I2C = 'i2c { compatible = "recorder,i2c"; clock-frequency = <%s>; %s };'
SPI = """spi {
    compatible = "recorder,spi"; #address-cells = <1>; #size-cells = <0>;
    spidev@0 { compatible = "rohm,dh2228fv"; reg = <0>; spi-max-frequency = <125000000>; };
};"""
# Both of Raspberry Pi's PWM overlays name their pin in this way.
PWM = """
pwm_pins: pwm_pins { brcm,pins = <%s>; };
pwm { compatible = "recorder,pwm"; pinctrl-0 = <&pwm_pins>; %s };
"""


def device_tree(qemu_tree, model, config_txt, i2c_panel=True):
    """QEMU's own tree, with the board and with each bus that config.txt turns on."""
    lines = "\n".join(_lines_for(model, config_txt))

    def setting(pattern):
        return re.search(f"^{pattern}$", lines, re.MULTILINE)

    nodes = [BOARD.format(**model._asdict())]
    if setting("dtparam=i2c_arm=on"):
        speed = setting(r"dtparam=i2c_arm_baudrate=(\d+)")
        nodes.append(I2C % (speed[1] if speed else 100_000, "" if i2c_panel else "empty;"))
    if setting("dtparam=spi=on"):
        nodes.append(SPI)
    if pwm := setting("dtoverlay=pwm,pin=(?:(1[23]),func=4|(1[89]),func=2)"):
        nodes.append(PWM % (pwm[1] or pwm[2], ""))
    elif pwm := setting(r"dtoverlay=pwm-gpio,gpio=(\d+)"):
        nodes.append(PWM % (pwm[1], f"gpios = <&header {pwm[1]} 0>;"))
    if not setting("dtparam=uart0=on" if model is PI_5 else "enable_uart=1"):
        nodes.append('pl011@9000000 { status = "disabled"; };')
    source = _dtc("dtb", "dts", qemu_tree).decode() + "/ {" + "".join(nodes) + "};"
    return _dtc("dts", "dtb", source.encode())


def _lines_for(model, config_txt):
    section = "all"
    for line in config_txt.splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif section in ("all", model.section):
            yield line


def _dtc(source, target, tree):
    return subprocess.check_output([need("dtc"), "-q", "-I", source, "-O", target], input=tree)
