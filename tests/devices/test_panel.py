import errno
import logging

import pytest
from PIL import Image, ImageDraw

from firmware_host.devices.panel.dirty_regions import pack
from firmware_host.devices.panel.oled import Oled, PanelFrame
from tests.support.probed_rig import ProbedRig
from tests.support.wires import (
    PANELS,
    Bench,
    no_growth,
    scribble,
    shows,
    stock_luma,
    with_panel,
)

FIRST = scribble(0)
SECOND = scribble(1, over=FIRST)
DEBOUNCE = 0.005
every_panel = pytest.mark.parametrize(("chip", "bus"), PANELS)


class OledBench(Bench):
    def __init__(self, *panel, hz=100_000, **more):
        self.config = with_panel(*panel, **more)
        self.rig = ProbedRig(self.config)
        self.bus = self.rig.panel_bus
        self.bus.hz = hz
        super().__init__(Oled(self.config.panel, self.rig.wires), self.bus)

    def show(self, image, contrast=255):
        """What it cost on the bus."""
        before = self.bus.bytes_sent
        self.put(PanelFrame(pack(image, self.config.panel.rotation == 180), contrast))
        return self.bus.bytes_sent - before


def marked(*boxes):
    image = Image.new("1", (128, 64))
    for box in boxes:
        ImageDraw.Draw(image).rectangle(box, fill=255)
    return image


@pytest.mark.parametrize("rotation", [0, 180])
@every_panel
def test_each_change_leaves_the_picture_and_the_ram_that_stock_luma_would(chip, bus, rotation):
    oled, image = OledBench(chip, bus, rotation=rotation), FIRST
    for seed in range(25):
        image = scribble(seed, over=image)
        oled.show(image)
        assert shows(oled.rig, image)
    stock = ProbedRig(oled.config)
    stock.panel.ram[:] = bytes(len(stock.panel.ram))  # luma leaves noise in an SH1106's margins
    stock_luma(stock, oled.config.panel).display(image)
    assert oled.rig.panel.ram == stock.panel.ram


@every_panel
def test_the_noise_in_a_fresh_panel_is_never_seen(chip, bus):
    oled, glimpses = OledBench(chip, bus), []
    oled.bus.sleep = lambda _: glimpses.append(oled.rig.panel.lit)  # before each write lands
    oled.show(FIRST)
    assert glimpses
    assert not any(glimpses)
    assert shows(oled.rig, FIRST)


@pytest.mark.parametrize(
    ("chip", "boxes", "cost"),
    [
        ("ssd1306", [], 0),
        ("ssd1306", [(5, 5, 5, 5)], 11),
        ("ssd1306", [(0, 0, 0, 0), (4, 0, 4, 0)], 15),  # a gap that is cheaper sent
        ("ssd1306", [(0, 0, 0, 0), (127, 63, 127, 63)], 22),
        ("ssd1306", [(40, 16, 71, 47)], 138),
        ("ssd1306", [(0, 0, 127, 63)], 1034),
        ("sh1106", [(5, 5, 5, 5)], 8),
        ("sh1106", [(40, 16, 71, 47)], 156),
    ],
)
def test_only_what_changed_is_sent(chip, boxes, cost):
    oled = OledBench(chip)
    oled.show(marked())
    assert oled.show(marked(*boxes)) == cost


@pytest.mark.parametrize(("driver", "chip"), [("ssd1306", "sh1106"), ("sh1106", "ssd1306")])
def test_the_wrong_driver_gives_itself_away(driver, chip):
    rig = ProbedRig(with_panel(chip))
    Bench(Oled(with_panel(driver).panel, rig.wires)).put(PanelFrame(pack(FIRST, False), 255))
    assert rig.panel.lit
    assert not shows(rig, FIRST)


def test_dimming_sends_no_pixels():
    oled = OledBench()
    oled.show(FIRST)
    assert oled.show(FIRST, contrast=40) == 5
    assert oled.rig.panel.contrast == 40


@every_panel
def test_a_panel_that_is_off_is_left_alone_and_wakes_with_its_picture(chip, bus):
    oled = OledBench(chip, bus)
    oled.show(FIRST)
    oled.put(None)
    wakes = oled.wakes
    oled.wait(3600)
    assert (oled.rig.panel.lit, oled.wakes) == (False, wakes)
    oled.rig.panel.power_cycle()
    oled.show(FIRST)
    assert shows(oled.rig, FIRST)


@every_panel
def test_a_refresh_cannot_be_seen(chip, bus):
    oled = OledBench(chip, bus)
    oled.show(FIRST, contrast=77)
    changed_at, sent = oled.rig.panel.changed_at, oled.bus.bytes_sent
    oled.wait(3)
    assert oled.bus.bytes_sent > sent + 1024
    assert oled.rig.panel.changed_at == changed_at


@pytest.mark.parametrize("moment", [0, 1, 2.001, 2.05, 2.1, 2.2])
@every_panel
def test_a_silent_power_cycle_is_repainted_within_three_seconds(chip, bus, moment):
    oled = OledBench(chip, bus)
    oled.show(FIRST, contrast=77)
    oled.wait(moment)
    oled.rig.panel.power_cycle()
    oled.show(SECOND, contrast=77)
    oled.wait(2.9)
    assert shows(oled.rig, SECOND)
    assert oled.rig.panel.contrast == 77


@pytest.mark.slow
@pytest.mark.parametrize("chatter", [False, True])
def test_frames_and_presses_that_never_pause_do_not_starve_the_refresh(chatter):
    oled, image = OledBench(), FIRST
    oled.show(image)
    oled.rig.panel.power_cycle()
    end = oled.clock.now + 3
    while oled.clock.now < end:
        if chatter:
            oled.output.expect_frame()
        image = image.copy()
        image.putpixel((9, 9), 0 if image.getpixel((9, 9)) else 255)
        oled.show(image)
    assert shows(oled.rig, image)


@pytest.mark.parametrize("chip", ["ssd1306", "sh1106"])
def test_a_press_at_any_moment_of_a_refresh_finds_the_bus_free(chip):
    for millisecond in range(1990, 2130, 3):
        oled = OledBench(chip)
        oled.show(FIRST)
        edge = oled.clock.now + millisecond / 1000
        oled.wait(millisecond / 1000)
        oled.output.expect_frame()
        oled.wait(max(edge + DEBOUNCE - oled.clock.now, 0))
        assert oled.clock.now == pytest.approx(edge + DEBOUNCE, abs=1e-9)
        oled.show(SECOND)
        assert shows(oled.rig, SECOND)


def a_session(oled):
    oled.put(None)
    oled.show(FIRST)
    oled.show(SECOND, contrast=99)
    oled.wait(2.3)


@pytest.mark.slow
@every_panel
def test_a_fault_at_any_write_is_logged_once_and_painted_over(chip, bus, caplog):
    sound = OledBench(chip, bus)
    a_session(sound)
    caplog.set_level(logging.INFO)
    assert sound.bus.faults.writes > 1
    for write in range(sound.bus.faults.writes):
        oled = OledBench(chip, bus)
        caplog.clear()
        code = (errno.EREMOTEIO, errno.EIO, errno.ETIMEDOUT)[write % 3]
        oled.bus.faults.fail(code, after=write, share=(0, 0.4, 0.6, 0.75, 0.9)[write % 5])
        a_session(oled)
        oled.wait(0.2)
        assert shows(oled.rig, SECOND), write
        assert (oled.rig.panel.contrast, oled.health, oled.bus.handles) == (99, "ok", 1)
        assert [record.levelname for record in caplog.records] == ["WARNING", "INFO"]


@pytest.mark.parametrize("chip", ["ssd1306", "sh1106"])
def test_a_set_up_that_is_cut_off_at_any_byte_does_no_harm(chip):
    for byte in range(32):
        oled = OledBench(chip)
        oled.bus.faults.fail(share=byte / 32)
        oled.show(FIRST)
        oled.wait(0.2)
        assert shows(oled.rig, FIRST), byte


@pytest.mark.parametrize("pin", [24, 25])
def test_a_fault_at_any_write_to_the_dc_or_reset_pin_is_painted_over(pin):
    sound = OledBench("sh1106", "spi", reset_pin=25)
    sound.show(FIRST)
    assert sound.rig.pins[pin].faults.writes > 1
    for write in range(sound.rig.pins[pin].faults.writes):
        oled = OledBench("sh1106", "spi", reset_pin=25)
        oled.rig.pins[pin].faults.fail(errno.EBUSY, after=write)
        oled.show(FIRST)
        assert oled.health == f"cannot drive GPIO{pin}: Device or resource busy"
        oled.wait(0.1)
        assert shows(oled.rig, FIRST)


@pytest.mark.parametrize(
    ("bus", "advice"),
    [
        ("i2c", "/dev/i2c-1 is missing: switch I2C on in raspi-config"),
        ("spi", "/dev/spidev0.0 is missing: switch SPI on in raspi-config"),
    ],
)
def test_a_bus_that_is_missing_at_start_may_come_later(bus, advice, caplog):
    oled = OledBench("ssd1306", bus)
    oled.bus.enabled = False
    oled.show(FIRST)
    oled.wait(60)
    assert oled.health == advice
    oled.bus.enabled = True
    oled.wait(1)
    assert shows(oled.rig, FIRST)
    assert caplog.text.count("WARNING") == 1


def test_a_pulled_panel_names_its_address_and_comes_back_with_the_newest_frame():
    oled = OledBench(address=0x3D)
    oled.show(FIRST)
    oled.bus.faults.fail(errno.EREMOTEIO, times=None, share=0)
    oled.wait(3)
    assert oled.health.startswith("no answer at I2C address 0x3D")
    oled.show(SECOND)
    oled.rig.panel.power_cycle()
    oled.bus.faults.mend()
    oled.wait(1)
    assert shows(oled.rig, SECOND)


def test_a_missing_panel_does_not_keep_a_sleeping_table_awake():
    oled = OledBench()
    oled.bus.enabled = False
    oled.wait(100)
    assert oled.wakes < 50


@pytest.mark.parametrize("bus", ["i2c", "spi"])
def test_a_panel_gets_a_pulse_on_its_reset_pin(bus):
    oled = OledBench("ssd1309", bus, reset_pin=25, dc_pin=0)
    oled.show(FIRST)
    assert shows(oled.rig, FIRST)
    assert [state for _, state in oled.rig.pins[25].states] == [0, 1]


@pytest.mark.parametrize("bus", ["i2c", "spi"])
def test_closing_switches_it_off_even_through_a_glitch(bus):
    oled = OledBench("ssd1306", bus)
    oled.show(FIRST)
    oled.bus.faults.fail()
    oled.feed.close()
    assert (oled.rig.panel.lit, oled.bus.handles) == (False, 0)


@pytest.mark.slow
@pytest.mark.parametrize("bus", ["i2c", "spi"])
def test_a_thousand_reconnections_leave_nothing_behind(bus, caplog):
    caplog.set_level(logging.ERROR)
    oled = OledBench("ssd1306", bus)
    oled.show(FIRST)
    pages = pack(FIRST, False)
    with no_growth():
        for round_ in range(1000):
            oled.bus.faults.fail()
            oled.put(PanelFrame(pages, contrast=1 + round_ % 2))
            assert oled.health != "ok"
            oled.work()
    assert (oled.health, oled.bus.handles) == ("ok", 1)
