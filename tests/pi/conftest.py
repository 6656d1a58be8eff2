"""Fixtures for the Arm guest. `pi` is a booted machine on which the real installer has run."""

import pytest

from . import images
from .machine import Guest

PACKAGE = "/opt/tableside/current/lib/python3.13/site-packages"
# The reference build, with a show controller on the header's UART.
REFERENCE = '[control]\nport = "/dev/serial0"\n'


def pytest_addoption(parser):
    parser.addoption(
        "--reuse-install",
        action="store_true",
        help="copy the package over the last install in the guest, which is quicker than a new one",
    )


def installed_card(files, kind="installed", prepare="true"):
    """A card on which these files' installer has run. It is kept until one of them changes."""

    def build(path):
        with Guest(path.with_name("guest"), images.blank_card()) as guest:
            guest.write("/root/config.toml", REFERENCE)
            guest.run(prepare)
            status, said = guest.install(files, "--config /root/config.toml")
            assert status == 0, said
            assert "A reboot is needed" in said
            guest.compile_imports()
            guest.shut_down()
            guest.card.rename(path)

    return images.cached(kind, (images.blank_card().name, files), build)


def first_release_card():
    """That release left it to the maker to turn the header's UART on, and its console off."""
    by_hand = """cd /boot/firmware
        printf '[all]\\nenable_uart=1\\n' >>config.txt
        sed -i 's/console=serial0,115200 //' cmdline.txt"""
    return installed_card(images.source(images.FIRST_RELEASE), "first-release", by_hand)


@pytest.fixture(scope="session")
def card(request):
    files = images.source()
    if not (request.config.getoption("--reuse-install") and images.built("installed")):
        return installed_card(files)

    def build(path):
        with Guest(path.with_name("guest"), images.built("installed")[0]) as guest:
            guest.run(f"systemctl stop tableside; rm -r {PACKAGE}/firmware_host")
            guest.unpack({name: files[name] for name in files if "firmware_host/" in name}, PACKAGE)
            guest.unpack(files, "/root/tableside")
            guest.run("cd /root/tableside/systemd; cp *.service *.socket /etc/systemd/system")
            guest.run("cp -R /root/tableside/systemd /opt/tableside/current/")
            guest.compile_imports()
            guest.shut_down()
            guest.card.rename(path)

    return images.cached("patched", (images.built("installed")[0].name, files), build)


@pytest.fixture(scope="module")
def pi(card, tmp_path_factory):
    """The tests of one file share it, so each starts its own game."""
    with Guest(tmp_path_factory.mktemp("pi"), card) as guest:
        yield guest.wait_for_table()
        assert "Traceback" not in guest.log().partition("Fatal Python error: Aborted")[0]
