import pytest

from firmware_host.config import Config, ConfigError, load_config
from firmware_host.config.presets import BOARD, BOARD_STRAPS
from firmware_host.config.wiring import pins_in_use


def test_no_file_and_an_empty_one_are_the_reference_build(load):
    assert load_config() == load("") == load("# nothing yet\n\n") == Config()


def test_the_bonnet_needs_one_line(load):
    config = load('preset = "adafruit-bonnet"')
    assert (config.panel.driver, config.panel.address) == ("ssd1306", 0x3C)
    assert pins_in_use(config) == {
        2: "I2C1 SDA",
        3: "I2C1 SCL",
        5: "buttons.roll",
        6: "buttons.stop",
        27: "buttons.back",
        23: "buttons.forward",
        22: "buttons.next",
        17: "buttons.undo",
    }


def test_the_waveshare_hat_needs_one_line(load):
    config = load('preset = "waveshare-hat"')
    assert (config.panel.driver, config.panel.bus, config.strip.driver) == ("sh1106", "spi", "none")
    assert pins_in_use(config) == {
        7: "SPI0 CE1",
        8: "SPI0 CE0",
        9: "SPI0 MISO",
        10: "SPI0 MOSI",
        11: "SPI0 SCLK",
        21: "buttons.roll",
        16: "buttons.stop",
        5: "buttons.back",
        26: "buttons.forward",
        19: "buttons.next",
        6: "buttons.undo",
        24: "panel.dc_pin",
        25: "panel.reset_pin",
    }


def test_a_key_overrides_the_preset_and_leaves_the_rest_of_its_section(load):
    config = load('panel.rotation = 0\npreset = "waveshare-hat"\n[buttons]\nroll = 13')
    assert (config.panel.rotation, config.panel.driver) == (0, "sh1106")
    assert (config.buttons.roll, config.buttons.stop) == (13, 16)


@pytest.mark.parametrize("off", ['"none"', "none", '"OFF"', "false", '""'])
def test_an_optional_pin_can_be_switched_off(load, off):
    assert load(f"buzzer.pin = {off}\nbuttons.roll = 12").buzzer.pin is None
    assert load(f'preset = "waveshare-hat"\npanel.reset_pin = {off}').panel.reset_pin is None


def test_pin_0_is_a_pin_and_not_off(load):
    assert load("buzzer.pin = 0").buzzer.pin == 0


def test_a_kiosk_with_a_serial_strip(load):
    config = load(
        '[strip]\ndriver = "adalight"   # or "spi", "none"\nport = "/dev/serial/by-id/..."\n\n'
        "[kiosk]\nenabled = true\nidle_seconds = 45\nwarning_seconds = 20\n"
    )
    assert (config.strip.driver, config.strip.port) == ("adalight", "/dev/serial/by-id/...")
    kiosk = config.kiosk
    assert (kiosk.enabled, kiosk.idle_seconds, kiosk.warning_seconds) == (True, 45, 20)


@pytest.mark.parametrize("seconds", ["1", "2", "0.5", "0.001", "1e-6"])
def test_a_kiosk_may_be_as_impatient_as_it_likes(load, seconds):
    kiosk = load(f"[kiosk]\nidle_seconds = {seconds}\nwarning_seconds = {seconds}").kiosk
    assert kiosk.idle_seconds == kiosk.warning_seconds == float(seconds)


def test_the_board_has_every_part_and_leaves_its_straps_alone(load):
    config = load(f'preset = "{BOARD}"')
    assert pins_in_use(config) == {
        5: "buttons.roll",
        6: "buttons.stop",
        27: "buttons.back",
        23: "buttons.forward",
        22: "buttons.next",
        17: "buttons.undo",
        16: "buttons.staff",
        12: "buzzer.pin",
        10: "SPI0 MOSI",
        9: "SPI0 MISO",
        11: "SPI0 SCLK",
        8: "SPI0 CE0",
        7: "SPI0 CE1",
        20: "SPI1 MOSI",
        19: "SPI1 MISO",
        21: "SPI1 SCLK",
        18: "SPI1 CE0",
        24: "panel.dc_pin",
        25: "panel.reset_pin",
        2: "I2C1 SDA",
        3: "I2C1 SCL",
    }
    parts = config.panel.driver, config.strip.max_amps, config.clock.chip
    assert parts == ("ssd1309", 1.0, "ds3231")


@pytest.mark.parametrize("pin", BOARD_STRAPS)
@pytest.mark.parametrize("key", ["buttons.roll", "buzzer.pin", "cues.pin"])
def test_a_strap_of_the_board_can_have_no_other_use(load, key, pin):
    with pytest.raises(ConfigError, match=f"{key}.*has a resistor on GPIO {pin},"):
        load(f'preset = "{BOARD}"\n{key} = {pin}')
    load(f"{key} = {pin}")


def test_the_boards_lights_may_be_dimmed_but_not_given_more_current(load):
    assert load(f'preset = "{BOARD}"\nstrip.max_amps = 0.5').strip.max_amps == 0.5
    with pytest.raises(ConfigError, match=r"1\.0 A at most"):
        load(f'preset = "{BOARD}"\nstrip.max_amps = 1.5')


@pytest.mark.parametrize("preset", ["reference", "adafruit-bonnet", "tableside-board", "auto"])
def test_the_switch_can_have_pin_16_which_is_the_boards_staff_socket(tmp_path, preset):
    (tmp_path / "config.toml").write_text(f'preset = "{preset}"\n[buttons]\nswitch = 16\n')
    buttons = load_config(tmp_path / "config.toml").buttons
    assert (buttons.switch, buttons.staff) == (16, None)
