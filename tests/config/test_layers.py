"""The config file, the card's file and the settings page, each over the last."""

import pytest

from firmware_host.config import ConfigError
from firmware_host.config.keys import SETTINGS
from firmware_host.config.presets import build
from firmware_host.config.writer import changes, layer_text


def test_a_later_layer_overrides_key_by_key(load, tmp_path):
    (tmp_path / "card.toml").write_text('preset = "waveshare-hat"\n[kiosk]\nseats = 3\n')
    (tmp_path / "settings.toml").write_text("kiosk.seats = 2\n")
    config = load("[kiosk]\nenabled = true\nseats = 5\n", state=tmp_path)
    assert (config.kiosk.enabled, config.kiosk.seats, config.panel.bus) == (True, 2, "spi")


def test_a_conflict_is_blamed_on_the_layer_that_brought_it(load, tmp_path):
    (tmp_path / "settings.toml").write_text("\nbuttons.stop = 4\n")
    with pytest.raises(ConfigError, match=r"settings.toml:2: buttons.stop"):
        load("[buttons]\nroll = 4\n", state=tmp_path)


def test_every_setting_reads_back_as_it_was_written(load):
    wanted = build({"preset": "waveshare-hat", "seats.names": ['A "B"', "Ωμέγα"]})
    values = {key: setting.value_in(wanted) for key, setting in SETTINGS.items()}
    assert load(layer_text(values)) == wanted


@pytest.mark.parametrize(
    ("country", "zone"), [("de", "berlin"), ("Germany", "europe/berlin"), ("DE", "Europe/Berlin")]
)
def test_a_place_is_read_as_people_write_it(load, country, zone):
    config = load(f"[Wi-Fi]\nSSID = Home\ncountry = {country}\n[clock]\ntime_zone = {zone}\n")
    assert (config.wifi.name, config.wifi.country) == ("Home", "DE")
    assert config.clock.zone == "Europe/Berlin"


def test_norway_is_a_country_and_not_a_no(load):
    assert load("[wifi]\ncountry = NO\n").wifi.country == "NO"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[wifi]\nname = Home\npassword = hunter2hunter2", "until its country is known"),
        ("[wifi]\nname = Home\ncountry = GB\npassword = hunter2", "8 to 63 characters"),
        ("[wifi]\ncountry = XX", "this is no country"),
        ("[clock]\nzone = Europe/Berln", 'did you mean "Europe/Berlin"?'),
        ("[clock]\nzone = EST", "is not a time zone"),
        ("[clock]\nzone = ../../etc/passwd", "is not a time zone"),
    ],
)
def test_a_wrong_place_or_password_is_refused(refusal, text, words):
    assert words in refusal(text)
    assert "hunter2" not in refusal(text)


def test_a_wifi_password_is_never_shown(load):
    config = load("[wifi]\nname = Home\ncountry = GB\npassword = hunter2hunter2")
    assert "hunter2" not in "".join(changes(config))
