"""The emulated panel, against stock luma and against the data sheets. No driver of ours is used."""

import pytest
from PIL import Image, ImageChops

from firmware_host.emulator.panel_chip import EmulatedPanel
from tests.support.probed_rig import ProbedRig
from tests.support.wires import BLACK, CHIPS, PANELS, scribble, shows, stock_luma, with_panel

UPRIGHT = 0x8D, 0x14, 0xA1, 0xC8, 0xAF


def luma_on(config, chip=None):
    rig = ProbedRig(with_panel(chip) if chip else config)
    return rig, stock_luma(rig, config.panel)


def blank(chip="ssd1306", *commands):
    panel = EmulatedPanel(chip)
    panel.ram[:] = bytes(len(panel.ram))
    panel.receive(bytes([*UPRIGHT, 0x10, *commands]), is_data=False)
    return panel


def lit_pixels(panel):
    image = panel.picture()
    return {(x, y) for x in range(128) for y in range(64) if image.getpixel((x, y))}


@pytest.mark.parametrize("rotation", [0, 180])
@pytest.mark.parametrize(("chip", "bus"), PANELS)
def test_it_shows_what_stock_luma_draws(chip, bus, rotation):
    reset_pin = 25 if bus == "spi" else None
    rig, device = luma_on(with_panel(chip, bus, rotation=rotation, reset_pin=reset_pin))
    assert rig.picture().tobytes() == BLACK
    for seed in range(2):
        device.display(scribble(seed))
        assert rig.panel.picture().tobytes() == scribble(seed).rotate(rotation).tobytes()
        assert shows(rig, scribble(seed))


@pytest.mark.parametrize("chip", CHIPS)
def test_stock_luma_can_dim_and_hide_it(chip):
    rig, device = luma_on(with_panel(chip))
    device.display(scribble(0))
    device.contrast(9)
    device.hide()
    assert (rig.panel.contrast, rig.picture().tobytes()) == (9, BLACK)
    device.show()
    assert shows(rig, scribble(0))


def test_a_stock_frame_is_1034_bytes_and_93_ms_at_100_khz():
    rig, device = luma_on(with_panel())
    bus, pauses = rig.panel_bus, []
    bus.hz, bus.timed, bus.sleep, bus.bytes_sent = 100_000, True, pauses.append, 0
    device.display(scribble(0))
    assert bus.bytes_sent == 1034
    assert sum(pauses) == pytest.approx(0.093, abs=0.0005)


def test_an_sh1106_that_is_driven_as_an_ssd1306_is_garbled():
    rig, device = luma_on(with_panel("ssd1306"), "sh1106")
    device.display(scribble(0))
    assert rig.panel.lit
    assert not shows(rig, scribble(0))


@pytest.mark.parametrize("chip", CHIPS)
def test_it_powers_up_dark_and_full_of_noise(chip):
    panel = EmulatedPanel(chip)
    assert panel.picture().tobytes() == BLACK
    panel.receive(bytes(UPRIGHT), is_data=False)
    assert 3000 < len(lit_pixels(panel)) < 5000


def test_an_ssd1306_stays_dark_without_its_charge_pump():
    panel = EmulatedPanel("ssd1306")
    panel.receive(b"\xaf", is_data=False)
    assert not panel.lit


def test_an_sh1106_hides_two_columns_on_each_side_and_does_not_wrap():
    panel = blank("sh1106", 0xB1)
    panel.receive(b"\xff\xff\x01" + bytes(126) + b"\x80\xff\xff" + b"\xff" * 9, is_data=True)
    assert lit_pixels(panel) == {(0, 8), (127, 15)}


@pytest.mark.parametrize(
    ("mode", "pixels"),
    [(0, {(10, 16), (11, 17), (10, 26)}), (1, {(10, 16), (10, 25), (11, 18)})],
)
def test_a_window_fills_across_or_down(mode, pixels):
    panel = blank("ssd1306", 0x20, mode, 0x21, 10, 11, 0x22, 2, 3)
    panel.receive(b"\x01\x02\x04", is_data=True)
    assert lit_pixels(panel) == pixels


def test_a_full_window_starts_again_at_its_corner():
    panel = blank("ssd1306", 0x20, 0, 0x21, 10, 11, 0x22, 2, 3)
    panel.receive(b"\xff\x00\x00\x00\x01", is_data=True)
    assert lit_pixels(panel) == {(10, 16)}


def test_page_addressing_wraps_within_its_page():
    panel = blank("ssd1306", 0xB3, 0x0F, 0x17)
    panel.receive(b"\x01\x01", is_data=True)
    assert lit_pixels(panel) == {(127, 24), (0, 24)}


@pytest.mark.parametrize(("chip", "pixel"), [("ssd1306", (2, 0)), ("sh1106", (127, 0))])
def test_mirroring_moves_what_is_stored_only_on_an_sh1106(chip, pixel):
    panel = blank(chip, 0x02)
    panel.receive(b"\x01", is_data=True)
    panel.receive(b"\xa0", is_data=False)
    assert lit_pixels(panel) == {pixel}


@pytest.mark.parametrize(
    ("command", "change"),
    [
        (b"\xa7", ImageChops.invert),
        (b"\xa5", lambda image: Image.new("1", image.size, 255)),
        (b"\xc0", lambda image: image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)),
        (b"\x45", lambda image: ImageChops.offset(image, 0, -5)),
    ],
)
def test_commands_that_change_the_whole_glass(command, change):
    rig, device = luma_on(with_panel())
    device.display(scribble(0))
    device.command(*command)
    assert shows(rig, change(scribble(0)))


def test_a_command_that_was_cut_off_eats_the_next_byte():
    panel = blank()
    panel.receive_i2c(b"\x00\x81")
    panel.receive_i2c(b"\x00\xae")
    assert (panel.lit, panel.contrast) == (True, 0xAE)


def test_control_bytes_mix_commands_and_data_in_one_transaction():
    panel = blank()
    panel.receive_i2c(b"\x80\xb1\x80\x05\x40\x01\x02")
    assert lit_pixels(panel) == {(5, 8), (6, 9)}
