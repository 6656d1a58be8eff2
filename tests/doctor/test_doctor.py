"""The doctor as a whole: what it checks, what it prints, and its status."""

import pytest

from firmware_host.cli import doctor, main
from firmware_host.devices.pi.board import pi_model
from tests.support.programs import tableside

ALWAYS = {"board", "user", "GPIO", "pins", "state"}
ON_I2C = {"I2C", "I2C speed", "panel"}


@pytest.fixture
def run(pi, monkeypatch, capsys):
    def run():
        pi.write("/config.toml")
        monkeypatch.setattr(doctor, "Machine", lambda: pi.machine)
        status = main.main(["doctor", f"--config={pi.root}/config.toml", "--state-dir=/var/lib"])
        return status, capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("preset", "subjects"),
    [
        ("reference", ON_I2C | {"spidev", "strip", "SPI buffer", "core clock", "buzzer"}),
        ("adafruit-bonnet", ON_I2C),
        ("waveshare-hat", {"spidev", "panel"}),
    ],
)
def test_it_checks_what_the_config_uses_and_no_more(pi, preset, subjects):
    config = f"preset = '{preset}'"
    assert {finding.subject for finding in pi.findings(config)} == ALWAYS | subjects
    assert pi.complaints(config) == []


def test_advice_leaves_the_status_at_0(pi, run):
    pi.write("/sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", (100_000).to_bytes(4))
    status, printed = run()
    assert status == 0
    assert "\nadvice  I2C speed   100 kHz" in printed
    assert "\nNo faults." in printed


def test_a_fresh_card_gets_every_fix_at_once(pi, run):
    for name in ("/dev/i2c-1", "/dev/spidev0.0", "/sys"):
        pi.remove(name)
    pi.write("/boot/firmware/config.txt", "#dtparam=spi=on\n")
    status, printed = run()
    assert status == 1
    assert (
        "FAULT   I2C         /dev/i2c-1 is missing\n"
        "                    fix: run `sudo raspi-config nonint do_i2c 0`, and reboot\n"
    ) in printed
    assert "do_spi 0" in printed
    assert "core_freq_min=500" in printed
    assert "sudo sh systemd/install.sh" in printed
    assert "\n3 faults." in printed


def test_another_computer_is_told_so_and_still_has_its_ports_checked(pi):
    pi.write("/proc/device-tree/model", "Some Other Board\0")
    board, port = pi.complaints("control.port = '/dev/ttyUSB0'")
    assert board.startswith("FAULT board: this is not a Raspberry Pi")
    assert "tableside run --virtual" in board
    assert port.startswith("FAULT control.port")


def test_on_this_very_machine_it_reports_and_makes_nothing(tmp_path):
    done = tableside("doctor", "--config", "/dev/null", "--state-dir", tmp_path / "new")
    assert (pi_model() or "--virtual") in done.stdout
    assert done.returncode == ("FAULT" in done.stdout)
    assert str(tmp_path / "new") in done.stdout
    assert list(tmp_path.iterdir()) == []


def test_a_bad_config_is_the_first_thing_to_mend(tmp_path):
    (tmp_path / "bad.toml").write_text("panel.adress = 0x3C")
    done = tableside("doctor", "--config", tmp_path / "bad.toml")
    assert done.returncode == 1
    assert "bad.toml:1: panel.adress" in done.stderr
