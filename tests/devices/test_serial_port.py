import errno
import logging
import os
import socket
import termios
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import serial

from firmware_host.devices.serial import port as serial_port
from firmware_host.devices.serial.port import SerialPort
from tests.support.daemon_process import Cable, eventually
from tests.support.wires import no_growth


@pytest.fixture(autouse=True)
def _short_pauses(monkeypatch):
    monkeypatch.setattr(serial_port, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(serial_port, "STALL_SECONDS", 0.05)


@pytest.fixture
def port(cable):
    with closing(SerialPort(cable.name, baud=4_000_000)) as port:
        yield port


def test_every_byte_passes_unchanged_both_ways(cable, port):
    cable.plug()
    assert port.open()
    cable.write(bytes(range(256)))
    assert port.write(bytes(range(256)))
    for read in (port.read, cable.read):
        heard = b""
        while len(heard) < 256:
            heard += read()
        assert heard == bytes(range(256))


def test_a_reader_waits_for_a_port_that_is_missing_pulled_and_back(cable, port, caplog):
    with ThreadPoolExecutor() as pool, closing(port):
        for word in (b"a", b"b"):
            reading = pool.submit(port.read)
            eventually(lambda: "is missing: plug it in" in port.status.text)
            assert not port.write(b"lost")
            cable.plug()
            eventually(lambda: port.status.text == "ok")
            cable.write(word)
            assert reading.result(30) == word
            cable.pull()
            assert port.read() == b""
    assert caplog.text.count("WARNING") == 3


def test_a_far_end_that_reads_nothing_cannot_block_a_writer(cable, port):
    cable.plug()
    port.open()
    eventually(lambda: not port.write(bytes(4096)))
    assert port.status.text.startswith("nothing is reading")
    opened_at = port.opened_at
    while cable.read():
        pass
    eventually(lambda: port.write(b"x"))
    assert (port.status.text, port.opened_at) == ("ok", opened_at)  # reopening resets a board


@pytest.mark.parametrize("url", [None, "loop://"])
def test_closing_ends_a_read_and_is_no_fault(cable, url):
    port = SerialPort(url or cable.plug().name)
    with ThreadPoolExecutor() as pool, closing(port):
        reading = pool.submit(port.read)
        eventually(lambda: port.opened_at > 0)
    assert (reading.result(), port.status.text, port.open()) == (None, "ok", False)


def test_a_socket_url_works_and_notices_a_hang_up():
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = SerialPort(f"socket://127.0.0.1:{server.getsockname()[1]}")
        assert port.open()
        with server.accept()[0] as far:
            assert port.write(b"?")
            far.sendall(far.recv(1))
            assert port.read() == b"?"
        assert port.read() == b""
        assert "hung up" in port.status.text


def test_a_url_with_no_descriptor_works():
    with closing(SerialPort("loop://")) as port:
        assert port.open()
        assert port.write(b"echo")
        assert port.read() == b"echo"


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (serial.SerialException(errno.EACCES, "denied"), "add this user to the group dialout"),
        (termios.error(errno.EIO, "Input/output error"), "Input/output error"),
        (OSError(errno.EBUSY, "Device or resource busy"), "Device or resource busy"),
    ],
)
def test_a_port_that_will_not_open_says_why(port, monkeypatch, error, advice):
    def refuse(*_, **__):
        raise error

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    assert not port.open()
    assert port.status.text.endswith(advice)


@pytest.mark.parametrize("name", ["nonsense://x", os.devnull, "/"])
def test_what_is_no_serial_port_is_a_fault(name):
    port = SerialPort(name)
    assert not port.open()
    assert port.status.text.startswith(f"cannot open {name}: ")


def test_an_adapter_is_found_again_under_another_number(tmp_path, monkeypatch):
    monkeypatch.setattr(serial_port, "STABLE_NAMES", tmp_path)
    (tmp_path / "by-id").mkdir()
    old, new = Cable(tmp_path / "by-id/usb-wled").plug(), Cable(tmp_path / "elsewhere").plug()
    with closing(SerialPort(str(old.path.resolve()))) as port:
        assert port.open()
        old.pull()
        assert not port.write(b"lost")
        old.path.symlink_to(new.path.resolve())
        assert port.open()
        assert port.write(b"found")
        assert eventually(new.read) == b"found"
    new.pull()


@pytest.mark.slow
def test_a_thousand_reconnections_leave_nothing_behind(cable, port, caplog):
    caplog.set_level(logging.ERROR)

    def reconnect():
        cable.plug()
        assert port.open()
        assert port.write(b"x")
        cable.pull()
        port.discard_input()
        assert not port.open()

    reconnect()
    with no_growth():
        for _ in range(1000):
            reconnect()
