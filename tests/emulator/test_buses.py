import errno

import pytest
from gpiozero import LED, DigitalInputDevice

from firmware_host.emulator.buses import I2cBus
from firmware_host.emulator.pins import Pins
from tests.support.probed_rig import ProbedI2c, ProbedSpi, ProbedSpiHandle


def test_an_address_that_nobody_has_is_not_acknowledged():
    with pytest.raises(OSError, match="Remote I/O"):
        I2cBus().write_i2c_block_data(0x3C, 0, [1])


def test_a_fault_delivers_part_of_the_chosen_write():
    bus, heard = ProbedI2c(), []
    bus.chips[0x3C] = heard.append
    bus.faults.fail(errno.ETIMEDOUT, after=1, share=0.5)
    bus.write_i2c_block_data(0x3C, 0, [1])
    with pytest.raises(TimeoutError):
        bus.write_i2c_block_data(0x3C, 0, [2, 3, 4, 5])
    bus.write_i2c_block_data(0x3C, 0, [6])
    assert heard == [b"\0\1", b"\0\2", b"\0\6"]
    assert bus.bytes_sent == 9


def test_spidev_splits_or_refuses_what_overflows_its_buffer():
    sizes = []
    bus = ProbedSpi(lambda data, _hz: sizes.append(len(data)))
    handle = ProbedSpiHandle({(0, 0): bus})
    handle.open(0, 0)
    handle.writebytes2(bytes(5000))
    with pytest.raises(OverflowError):
        handle.writebytes([0] * 5000)
    handle.close()
    assert (sizes, bus.handles) == ([4096, 904], 0)


def test_a_switch_that_is_closed_wins_over_the_pull_up():
    pins = Pins()
    pins[5].tie(False)
    with DigitalInputDevice(5, pull_up=True, pin_factory=pins) as button:
        assert button.is_active
        pins[5].tie(None)
        assert not button.is_active


def test_a_pin_keeps_no_long_history():
    pins = Pins()
    with LED(5, pin_factory=pins) as led:
        for _ in range(100):
            led.toggle()
    assert len(pins[5].states) <= 2
