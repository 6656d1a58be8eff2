import shutil
from types import SimpleNamespace

import pytest

from firmware_host.doctor.machine import User

BY_ID = "/dev/serial/by-id/usb-WLED-if00"


def strip_on(port):
    return f"strip = {{driver = 'adalight', port = '{port}'}}"


@pytest.fixture
def plugged(pi):
    pi.write("/dev/ttyUSB0")
    pi.link(BY_ID, "/dev/ttyUSB0")


def test_a_controller_that_is_unplugged(pi):
    assert pi.complaint(strip_on(BY_ID)).startswith(
        f"FAULT strip.port: there is no port at {BY_ID}; plug it in, with a cable"
    )


@pytest.mark.usefixtures("plugged")
@pytest.mark.parametrize("port", ["/dev/serial/by-id/...", "/dev/serial/by-id", "/dev/ttyACM0"])
def test_a_wrong_port_is_shown_the_ones_that_are_there(pi, port):
    assert pi.complaint(strip_on(port)).endswith(f"a port that is here: {BY_ID}")


@pytest.mark.usefixtures("plugged")
def test_a_numbered_port_is_given_its_lasting_name(pi):
    assert pi.complaint(strip_on("/dev/ttyUSB0")).endswith(f'set strip.port = "{BY_ID}"')
    assert pi.complaints(strip_on(BY_ID)) == []


@pytest.mark.usefixtures("plugged")
def test_a_port_belongs_to_dialout(pi):
    pi.change(user=User("bo", frozenset()))
    pi.locked.add(BY_ID)
    assert "sudo usermod -aG dialout bo" in pi.complaint(strip_on(BY_ID))


def test_the_headers_port_must_be_on_and_not_the_console(pi):
    config = "control.port = '/dev/serial0'"
    assert "UART is off, so there is no /dev/serial0; add `enable_uart=1`" in pi.complaint(config)
    pi.write("/boot/firmware/config.txt", "enable_uart=1")
    assert "; reboot, as config.txt turns it on" in pi.complaint(config)
    pi.write("/dev/ttyS0")
    pi.link("/dev/serial0", "/dev/ttyS0")
    assert pi.complaints(config) == []
    pi.write("/proc/cmdline", "console=ttyS0,115200 console=tty1\n")
    assert "is also the system's console" in pi.complaint(config)


def test_bluetooths_port_is_not_the_headers(pi):
    config = "control.port = '/dev/ttyAMA0'"
    pi.write("/dev/ttyAMA0")
    assert "is Bluetooth's" in pi.complaint(config)
    pi.write("/boot/firmware/config.txt", "core_freq_min=500\ndtoverlay=disable-bt")
    assert pi.complaints(config) == []


def test_on_a_pi_5_serial0_is_the_debug_connector_unless_it_was_moved(pi):
    pi.write("/proc/device-tree/model", "Raspberry Pi 5 Model B Rev 1.0")
    pi.write("/dev/ttyAMA10")
    pi.link("/dev/serial0", "/dev/ttyAMA10")
    complaint = pi.complaint(strip_on("/dev/serial0"))
    assert "is the debug connector" in complaint
    assert complaint.endswith('set strip.port = "/dev/ttyAMA0"')
    assert "`dtparam=uart0=on`" in pi.complaint("control.port = '/dev/ttyAMA0'")
    assert pi.complaints("control.port = '/dev/ttyAMA10'") == []
    pi.write("/dev/ttyAMA0")
    pi.remove("/dev/serial0")
    pi.link("/dev/serial0", "/dev/ttyAMA0")
    assert pi.complaints("control.port = '/dev/serial0'") == []


def test_a_url_is_not_tried(pi):
    texts = [finding.text for finding in pi.findings("control.port = 'loop://'")]
    assert "loop:// is a URL, and was not tried" in texts


@pytest.mark.parametrize(
    "config",
    [
        "mqtt = {host = 'localhost', username = 'table', password_file = '/etc/secret'}",
        "mqtt = {host = 'localhost', tls = true, ca_file = '/etc/secret'}",
        "web.token_file = '/etc/secret'",
    ],
)
def test_a_named_file_must_be_there_and_readable(pi, config):
    assert "ana finds no file at /etc/secret" in pi.complaint(config)
    pi.write("/etc/secret")
    assert pi.complaints(config) == []
    pi.locked.add("/etc/secret")
    assert "`sudo chown ana /etc/secret`" in pi.complaint(config)


def test_beside_an_installed_service_it_says_whose_rights_it_checked(pi):
    pi.write("/etc/systemd/system/tableside.service")
    assert pi.complaint().endswith("run `sudo tableside doctor`")
    pi.change(user=User("tableside", frozenset()))
    assert pi.complaints() == []


def test_a_state_directory_that_is_yet_to_be_made(pi):
    assert pi.complaints(state="/var/lib/new/state") == []
    pi.locked.add("/var/lib")
    assert "ana may not write in /var/lib;" in pi.complaint(state="/var/lib/new/state")


def test_a_file_in_the_way_of_the_state_directory(pi):
    assert "/etc/group is a file" in pi.complaint(state="/etc/group/state")


@pytest.mark.parametrize(
    ("mount", "said"),
    [
        ("/dev/mmcblk0p2 / ext4 ro,noatime", "FAULT state: /var/lib/tableside is on a read-only"),
        ("overlayroot / overlay rw", "advice state: /var/lib/tableside is in memory"),
        ("none /var tmpfs rw", "advice state: /var/lib/tableside is in memory"),
    ],
)
def test_a_disk_that_keeps_nothing(pi, mount, said):
    pi.write("/proc/mounts", f"{mount} 0 0\n")
    assert pi.complaint().startswith(said)
    pi.write("/proc/mounts", f"{mount} 0 0\n/dev/sda1 /var/lib/tableside ext4 rw 0 0\n")
    assert pi.complaints() == []


@pytest.mark.parametrize(("free", "verdict"), [(5_000_000, "advice"), (4096, "FAULT")])
def test_a_disk_that_is_filling_up(pi, monkeypatch, free, verdict):
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: SimpleNamespace(free=free))
    assert pi.complaint().startswith(f"{verdict} state")
