"""Each fault gets its file, line, key and fix."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_host.config import ConfigError, load_config
from firmware_host.config.keys import SETTINGS

WRONG = [
    # Keys
    ("[panel]\nadress = 0x3C", "2: panel.adress", "did you mean address?"),
    ("[pannel]\naddress = 0x3C", "1: pannel", "did you mean [panel]?"),
    ("[OLED]\nwidth = 128", "1: OLED", "did you mean [panel]?"),
    ("[bluetooth]\nssid = 'home'", "1: bluetooth", "use [buttons], [panel]"),
    ("strip.color_order = 'grb'", "1: strip.color_order", "did you mean order?"),
    ("idle_seconds = 9", "1: idle_seconds", "Put idle_seconds under [kiosk]"),
    ('[panel]\npreset = "reference"', "2: panel.preset", "above the first section"),
    ("[buzzer]\nvolume = 3", "2: buzzer.volume", "[buzzer] has pin"),
    ("kiosk = true", "1: kiosk", "write [kiosk] on a line"),
    ("[panel]\nbus = 'i2c'\nBUS = 'i2c'", "3: panel.bus", "line 2 sets this already"),
    # Values
    ('preset = "adafruit"', "1: preset", 'did you mean "adafruit-bonnet"?'),
    ('panel.driver = "ssd1360"', "1: panel.driver", 'did you mean "ssd1306"?'),
    ("panel.rotation = 90", "1: panel.rotation", "0 or 180"),
    ("panel.contrast = 256", "1: panel.contrast", "0 to 255"),
    ("panel.contrast = 1.5", "1: panel.contrast", "whole number"),
    ("panel.contrast = [1]", "1: panel.contrast", "0 to 255"),
    ("buttons.roll = 40", "1: buttons.roll", "BCM number"),
    ('buttons.roll = "none"', "1: buttons.roll", "BCM number"),
    ("buzzer.pin = -1", "1: buzzer.pin", 'or "none"'),
    ("kiosk.idle_seconds = 0", "1: kiosk.idle_seconds", "over 0"),
    ("kiosk.idle_seconds = nan", "1: kiosk.idle_seconds", "digits"),
    ("kiosk.idle_seconds = 1,500", "1: kiosk.idle_seconds", "write 1500 or 1.5"),
    ("history.keep_games = 10.000", "1: history.keep_games", "write 10000 or 10"),
    ("history.keep_days = '1.100'", "1: history.keep_days", "write 1100 or 1.1"),
    ("control.baud = 115.200", "1: control.baud", "write 115200 or"),
    ("panel.blank_seconds = 1.800", "1: panel.blank_seconds", "write 1800 or 1.8"),
    ("panel.blank_seconds = 86.400", "1: panel.blank_seconds", "write 86400 or 86.4"),
    ("history.keep_days = 40.000", "1: history.keep_days", "two ways"),
    ("history.keep_games = 10,0000", "1: history.keep_games", "whole number"),
    ("leds.seats = 13, #19, 26", "1: leds.seats", "cut the value short"),
    ("seats.names = Ana, Bo #x, Cy", "1: seats.names", "cut the value short"),
    ("seats.colours = green, #8040f, red", "1: seats.colours", "cut the value short"),
    ("seats.colours = green #80f red", "1: seats.colours", "cut the value short"),
    ("mqtt.host = hall#2", "1: mqtt.host", "cut the value short"),
    ("kiosk.code = 12345678", "1: kiosk.code", "the value is not a choice"),
    ("strip.order = rgbww", "1: strip.order", "not a choice; use"),
    ("buttons.reset = 4", "1: buttons.reset", "[buttons] has"),
    ("panel.address = 78", "1: panel.address", "write 0x78"),
    ("mqtt.username = hall#2", "1: mqtt.username", "cut the value short"),
    ("mqtt.name = hall #2", "1: mqtt.name", "cut the value short"),
    ("mqtt = {username = 'a', name = 12}\nweb.token_file = a#b", "2: web.token_file", "cut the"),
    ("mqtt.username = hall ; the login", "1: mqtt.username", "comment with #"),
    ("mqtt.username = hall,", "1: mqtt.username", "stray mark"),
    ("seats.names = Ana, C#", "1: seats.names", "cut the value short"),
    ("seats.names = Ana, #1 Dad", "1: seats.names", "cut the value short"),
    ("seats.names = [Ana; Bo]", "1: seats.names", "commas between"),
    ("seats.names = Ana, Bo; Cy", "1: seats.names", "where each name ends"),
    ("seats.names = Ana / Bo", "1: seats.names", "where each name ends"),
    ("seats.names = (Ana, Bo)", "1: seats.names", "where each name ends"),
    ("seats.names = Ana, Bo and Cy", "1: seats.names", "where each name ends"),
    ("seats.names = Ana,,Cy", "1: seats.names", "has a gap"),
    ("seats.colours = green, #8040ff, red", "1: seats.colours", "cut the value short"),
    ("seats.colours = green #80f", "1: seats.colours", "cut the value short"),
    ("seats.colours = [\n  #8040ff,\n  #ff0000,\n]", "1: seats.colours", "cut the value short"),
    ("kiosk.hours = [sat 10:00-12:00, 14:00-18:00]", "1: kiosk.hours", "each entry in quotes"),
    ("control.port = 'udp://localhost:7700'", "1: control.port", "udp:// is no kind"),
    ("control.port = 'socket://localhost'", "1: control.port", "has no port"),
    ("control.port = 'socket://localhost:70000'", "1: control.port", "no port 70000"),
    ("control.port = 'socket://localhost:7700?baud=9600'", "1: control.port", "no option"),
    ("control.port = 'localhost:7700'", "1: control.port", "socket://HOST:PORT"),
    ("control.port = 'dev/ttyUSB0'", "1: control.port", '"/dev/ttyUSB0"?'),
    ("[mqtt]\npassword = 'x'", "2: mqtt.password", "name that in mqtt.password_file"),
    ("panel_address = 61", "1: panel_address", "did you mean panel.address?"),
    ("kiosk.enabled = maybe", "1: kiosk.enabled", "neither true nor false"),
    ("kiosk.hours = ['mon 9-5']", "1: kiosk.hours", "24-hour clock"),
    ("seats.names = ['Ana', '2']", "1: seats.names", "add a letter"),
    ("seats.names = [':-)']", "1: seats.names", "first colon"),
    ("seats.names = ['Ana, Jr']", "1: seats.names", "leave out commas"),
    ("seats.names = ['A\u202ena']", "1: seats.names", "cannot be shown"),
    ("seats.names = a, b, c, d, e, f, g, h", "1: seats.names", "at most 7"),
    ("seats.colours = ['gren']", "1: seats.colours", 'did you mean "green"?'),
    ("seats.colours = ['black']", "1: seats.colours", "bright colour"),
    ("seats.colours = ['amber']", "1: seats.colours", "no seat"),
    ("control.port = 'COM3'", "1: control.port", "/dev/ttyUSB0"),
    ("control.port = 'ttyUSB0'", "1: control.port", '"/dev/ttyUSB0"?'),
    ("web.address = 'pi.local'", "1: web.address", "HOST:PORT"),
    ("mqtt.host = 'mqtt://pi.local'", "1: mqtt.host", "only a name"),
    ("mqtt.name = 'hall/#'", "1: mqtt.name", "hall-2"),
    # Syntax
    ("[panel\nbus = 'i2c'", "1", "such as [panel]"),
    ("[panel]\nbus: i2c", "2", "key = value"),
    ('panel.bus = "i2c', "1: panel.bus", "quote is not closed"),
    ("seats.names = [\u201cAna\u201d \u201cBo\u201d]", "1: seats.names", "comma is missing"),
    ("seats.colours = #ff0000", "1: seats.colours", "in quotes"),
    ("leds.seats = [4, 13\nleds.warning = 16", "1: leds.seats", "end it with ]"),
    ('web.token_file = "C:\\Users"', "1: web.token_file", "single quotes"),
    # Settings that cannot hold together
    ("[buttons]\nroll = 4\nstop = 4", "3: buttons.stop", "buttons.stop and buttons.roll; move"),
    ("buttons.roll = 6", "1: buttons.roll", "buttons.stop (its default)"),
    ("buttons.roll = 12", "1: buttons.roll", '4, 5, 13 or 16, or set buzzer.pin = "none"'),
    ("buttons.roll = 2", "1: buttons.roll", "I2C1 SDA"),
    ("buttons.roll = 8", "1: buttons.roll", 'set strip.driver = "none"'),
    ("leds.seats = [4, 4]", "1: leds.seats", "GPIO 4 is used twice"),
    ("control.port = '/dev/serial0'\nbuzzer.pin = 14", "2: buzzer.pin", "UART TX"),
    ("preset = 'adafruit-bonnet'\nbuzzer.pin = 4", "2: buzzer.pin", "would short"),
    ("panel.bus = 'spi'", "1: panel.bus", 'set strip.driver to "adalight" or "none"'),
    ("preset = 'waveshare-hat'\nstrip.driver = 'spi'", "2: strip.driver", "both on SPI0"),
    ("strip.driver = 'adalight'", "1: strip.driver", 'add port = "/dev/serial/by-id/..."'),
    ("strip.port = '/dev/ttyUSB0'", "1: strip.port", 'add driver = "adalight"'),
    (
        "strip = {driver = 'adalight', port = '/dev/ttyUSB0'}\ncontrol.port = '/dev/ttyUSB0'",
        "2: control.port",
        "one each",
    ),
    ("strip.map = [1, 2]", "1: strip.map", "all 101 spots"),
    (f"strip.map = {[*range(100), 7]}", "1: strip.map", "spots 7 and 100"),
    ("strip.offset = 900", "1: strip.offset", "at most 1000"),
    ("seats.names = ['Bo', 'BO']", "1: seats.names", "seats 1 and 2"),
    ("seats.colours = ['red', '#f00']", "1: seats.colours", "seats 1 and 2"),
    ("kiosk.code = 'roll stop roll stop roll stop roll'", "1: kiosk.code", "at least 8"),
    (f"kiosk.code = {['roll'] * 8}", "1: kiosk.code", "more than one button"),
    ("web.address = '0.0.0.0:80'\ncontrol.tcp = 80", "2: control.tcp", "port 80 too"),
    ("mqtt.ca_file = 'ca.pem'", "1: mqtt.ca_file", "tls = true"),
    ("mqtt.password_file = 'secret'", "1: mqtt.password_file", "set username"),
]


@pytest.mark.parametrize(("text", "place", "fix"), WRONG, ids=[row[0][:40] for row in WRONG])
def test_one_slip_gets_one_line(refusal, text, place, fix):
    [message] = refusal(text).splitlines()
    assert message.startswith(f"FILE:{place}: ")
    assert fix in message


def test_eight_presses_are_a_code(load):
    assert load("kiosk.code = 'ROLL stop roll stop roll stop roll next'").kiosk.code[::7] == (
        "roll",
        "next",
    )


def test_all_faults_are_told_at_once_in_the_order_of_their_lines(refusal):
    lines = refusal("[buttons]\r\nroll = 2\r\nstpo = 4\r\n[panel]\r\nbus = \r\ncontrast = -1")
    assert [line.split(": ")[0] for line in lines.splitlines()] == [
        "FILE has 3 faults",  # the clash on pin 2 hangs on the bus, which is not known
        "FILE:3",
        "FILE:5",
        "FILE:6",
    ]


def test_games_and_languages_are_checked_against_those_known(load, refusal):
    known = {"kiosk.games": ["cocawount"], "table.language": lambda: ["en", "de"]}
    assert load("table.language = 'DE'", known=known).table.language == "de"
    assert '"en" or "de"' in refusal("table.language = 'xx'", known=known)
    assert 'did you mean "cocawount"?' in refusal("kiosk.games = ['cocowount']", known=known)


def test_a_message_cannot_drive_the_terminal(refusal):
    message = refusal('"\x1b[2J" = 1\npanel.bus = "\\u001b[2J"')
    assert "\x1b" not in message
    assert "\\x1b" in message


@pytest.mark.parametrize(
    "text",
    [
        "strip.pin = 18",
        "strip_pin = 18",
        "strip.enabled = true",
        "panel.brightness = 1",
        "panel.cs_pin = 8",
        "panel.do_pin = 11",
        "web.port = 80",
        "web.password_file = 'x'",
        "mqtt.cert_file = 'x'",
        "buttons.active_high = true",
        "panel.driver = 'ssd1327'",
        "panel.driver = 'sh1108'",
        "panel.bus = 'i2s'",
        "strip.order = 'rgbcct'",
        "preset = 'waveshare-lcd-hat'",
        "seats.colours = ['grey']",
    ],
)
def test_another_part_is_never_suggested(refusal, text):
    assert "did you mean" not in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "hunter2",
        "hunter2==",
        "[mqtt]\npassword: hunter2",
        "[mqtt]\npassword: hunter2=x",
        "[mqtt]\npassword = hunter2",
        "mqtt.host = 'mqtt://me:hunter2@broker'",
        "mqtt.port = 'hunter2'",
        "mqtt.tls = hunter2",
        "mqtt.prefix = 'a/hunter2!'",
        "mqtt.password_file = '~hunter2'",
        "web.address = 'http://pi:80/#token=hunter2'",
        "control.port = 'me:hunter2@pi:7000'",
        "strip.driver = 'wled://me:hunter2@pi'",
        "kiosk.code = 'hunter2'",
    ],
)
def test_no_fault_repeats_a_secret(refusal, text):
    assert "hunter2" not in refusal(text)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"#" * 256_001, "too large"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a plain text file"),
        (b"{\\rtf1\\ansi preset}", "not a plain text file"),
        (b"what\n" * 50_000, "here are the first 30"),
        (b"leds.seats = " + b"[" * 50_000 + b"]" * 50_000, "too many brackets"),
        (b"panel.contrast = " + b"9" * 50_000, "shorten it"),
    ],
    ids=["huge", "picture", "rich text", "prose", "nested", "long number"],
)
def test_what_is_no_config_is_refused_in_few_words(refusal, content, cause):
    message = refusal(content)
    assert cause in message
    assert len(message.splitlines()) <= 31


def test_a_file_that_cannot_be_read(tmp_path):
    for path, cause in [
        (tmp_path / "gone.toml", "no such file"),
        (tmp_path, "Is a directory"),
        (Path("/dev/zero"), "too large"),
    ]:
        with pytest.raises(ConfigError, match=f"^{path}: .*{cause}"):
            load_config(path)


PIECES = [*"[]{},=\"'\u201c\u201d#\\\n .-:~%", "0", "1e999", "0x", "inf", "true", "1979-05-27", "a"]


@pytest.mark.slow
@settings(max_examples=600)
@given(key=st.sampled_from(list(SETTINGS)), pieces=st.lists(st.sampled_from(PIECES), max_size=6))
def test_no_value_raises_anything_but_a_config_error(load, key, pieces):
    with suppress(ConfigError):
        load(f"{key} = {''.join(pieces)}")
