import errno
import importlib
import subprocess
import sys

import pytest

from tests.support.programs import ROOT

BOOT = "/boot/firmware/config.txt"
PI_3, ZERO_2 = "Raspberry Pi 3 Model B Plus Rev 1.3", "Raspberry Pi Zero 2 W Rev 1.0"
PI_4, PI_5 = "Raspberry Pi 4 Model B Rev 1.4", "Raspberry Pi 5 Model B Rev 1.0"


def test_i2c_that_is_on_without_its_driver(pi):
    pi.remove("/dev/i2c-1")
    assert "echo i2c-dev | sudo tee" in pi.complaint()


def test_another_i2c_bus_has_its_own_switch(pi):
    assert "`dtoverlay=i2c3`" in pi.complaint("panel.i2c_port = 3")
    assert "`dtparam=i2c_vc=on`" in pi.complaint("panel.i2c_port = 0")


def test_slow_i2c_names_the_boot_file_that_is_in_use(pi):
    pi.write("/sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", (100_000).to_bytes(4))
    pi.write("/boot/config.txt", "core_freq_min=500")
    assert f"`dtparam=i2c_arm_baudrate=400000` under [all] at the end of {BOOT}," in pi.complaint()
    pi.remove("/boot/firmware")
    assert "/boot/config.txt," in pi.complaint()


def test_a_panel_at_the_other_address(pi):
    pi.bus.chips[0x3D] = pi.bus.chips.pop(0x3C)
    assert pi.complaint().endswith("set address = 0x3D under [panel]")
    assert pi.complaints("panel.address = 0x3D") == []


def test_a_panel_that_is_not_there(pi):
    pi.bus.chips.clear()
    assert "SDA to GPIO 2, SCL to GPIO 3" in pi.complaint()


def test_a_panel_that_the_kernel_drives(pi):
    pi.write("/sys/bus/i2c/devices/1-003c/driver/bind")
    assert "a kernel driver has taken 0x3C" in pi.complaint()


def test_a_stuck_bus_is_told_from_one_lost_byte(pi):
    pi.bus.faults.fail(errno.EIO)
    assert pi.complaints() == []
    pi.bus.faults.fail(errno.ETIMEDOUT, times=None)
    assert "shorted to ground" in pi.complaint()
    assert pi.bus.handles == 0


def test_asking_leaves_the_panel_as_it_was(pi):
    pi.panel.receive(b"\x8d\x14\xaf", is_data=False)
    before = pi.panel.picture()
    pi.findings()
    assert pi.bus.bytes_sent == 2
    assert pi.panel.lit
    assert pi.panel.picture() == before


def test_spi_that_is_off(pi):
    pi.remove("/dev/spidev0.0")
    assert 'do_spi 0`, and reboot; if there is no strip, set driver = "none"' in pi.complaint()
    assert pi.complaint("preset = 'waveshare-hat'").endswith("do_spi 0`, and reboot")


def test_spi1_needs_an_overlay_with_enough_chip_selects(pi):
    config = "panel = {bus = 'spi', spi_port = 1, spi_device = 1}\nbuttons.undo = 4"
    assert "`dtoverlay=spi1-2cs`" in pi.complaint(config)
    pi.write("/dev/spidev1.0")
    assert pi.complaint("strip.spi_port = 1").startswith("advice strip: strips on SPI1")


@pytest.mark.parametrize("stand_in", ["no_such_module", "errno"], ids=["missing", "empty"])
def test_spidev_comes_from_apt(pi, stand_in):
    pi.change(import_module=lambda _name: importlib.import_module(stand_in))
    assert "sudo apt install python3-spidev" in pi.complaint()


def test_the_usual_buffer_holds_160_pixels(pi):
    assert pi.complaints("strip.offset = 59") == []
    assert "`spidev.bufsiz=4120` to the one line of /boot/firmware/cmdline.txt" in pi.complaint(
        "strip.offset = 60"
    )
    pi.write("/sys/module/spidev/parameters/bufsiz", "4120\n")
    assert pi.complaints("strip.offset = 60") == []


@pytest.mark.parametrize(
    ("model", "boot"),
    [
        (PI_5, ""),
        ("Raspberry Pi 500 Rev 1.0", ""),
        ("Raspberry Pi 2 Model B Rev 1.1", ""),
        (PI_3, "[pi3+]\r\ncore_freq=250 # for the strip\r\n"),
        (ZERO_2, "[pi4]\ncore_freq=500\n[pi02]\ncore_freq=250"),
        (PI_4, "[none]\n[all]\ncore_freq_min=500"),
        (PI_4, "force_turbo=1"),
        (PI_4, "core_freq_fixed=1"),
        (PI_4, "include strip.txt"),
    ],
)
def test_a_steady_core_clock(pi, model, boot):
    pi.write("/proc/device-tree/model", model)
    pi.write(BOOT, boot)
    pi.write("/boot/firmware/strip.txt", "core_freq_min=500\ninclude strip.txt")
    assert pi.complaints() == []


@pytest.mark.parametrize(
    ("model", "boot", "lines"),
    [
        (PI_3, "", ["core_freq=250"]),
        (PI_3, "core_freq=250\ncore_freq=400", ["core_freq=250"]),
        (PI_3, "core_freq_min=100", ["core_freq=250", "core_freq_min=250"]),
        (ZERO_2, "[pi3]\ncore_freq=250", ["core_freq=250"]),
        (PI_4, "core_freq=500\n#core_freq_min=500", ["core_freq=500", "core_freq_min=500"]),
        (PI_4, "[cm4]\ncore_freq_min=500", ["core_freq=500", "core_freq_min=500"]),
        (PI_4, "[none]\n[pi4]\ncore_freq_min=500", ["core_freq=500", "core_freq_min=500"]),
        ("Raspberry Pi 400 Rev 1.0", "", ["core_freq=500", "core_freq_min=500"]),
    ],
)
def test_a_moving_core_clock_is_mended_by_its_fix(pi, model, boot, lines):
    pi.write("/proc/device-tree/model", model)
    pi.write(BOOT, boot)
    complaint = pi.complaint()
    assert complaint.startswith("FAULT core clock")
    assert complaint.split("`")[1::2] == lines
    pi.write(BOOT, "\n".join([boot, "[all]", *lines]))
    assert pi.complaints() == []


@pytest.mark.parametrize("model", [ZERO_2, PI_3, PI_4])
def test_the_mini_uart_steadies_the_core_clock(pi, model):
    pi.write("/proc/device-tree/model", model)
    pi.write(BOOT, "enable_uart=1")
    assert pi.complaints() == []
    pi.write(BOOT, "enable_uart=1\ndtoverlay=disable-bt")
    assert pi.complaint().startswith("FAULT core clock")


def test_the_installers_boot_settings_satisfy_it_on_every_model(pi):
    pi.write(BOOT, "[cm5]\ndtoverlay=dwc2\n")
    command = [sys.executable, ROOT / "systemd/boot_config.py", pi.machine.path(BOOT), "/dev/null"]
    pi.write(BOOT, subprocess.check_output(command))
    for model in (ZERO_2, PI_3, PI_4, PI_5):
        pi.write("/proc/device-tree/model", model)
        assert pi.complaints() == []
