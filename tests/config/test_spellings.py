"""Files as people type and save them."""

import codecs
import json
import subprocess
import sys
import tomllib
from operator import attrgetter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_host.common.text import clean_text
from firmware_host.config import ConfigError
from firmware_host.config.tolerant_toml import entries
from firmware_host.games import COCAWOUNT
from firmware_host.records import Header, Record, read_record
from tests.support.programs import ROOT

TYPED = """\
# Zoë's table
preset = "adafruit-bonnet"

[seats]
names = [
  "Zoë",  # the host
  "O\u2019Neil",
]
"""
CURLY = TYPED.replace(' "', " \u201c").replace('"', "\u201d")
SAVED = {
    "UTF-8": TYPED.encode(),
    "UTF-8 with a mark": TYPED.encode("utf-8-sig"),
    "Notepad's Unicode": TYPED.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": codecs.BOM_UTF16_BE + TYPED.encode("utf-16-be"),
    "UTF-16 without a mark": TYPED.encode("utf-16-le"),
    "Notepad's ANSI": TYPED.replace("\n", "\r\n").encode("cp1252"),
    "CR": TYPED.replace("\n", "\r").encode(),
    "curly quotes": CURLY.encode(),
    "curly quotes in ANSI": CURLY.encode("cp1252"),
    "no-break spaces": TYPED.replace(" ", "\u00a0").encode(),
    "decomposed accents": TYPED.replace("ë", "e\u0308").encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_every_way_of_saving_reads_the_same(load, how):
    config = load(SAVED[how])
    assert (config.preset, config.seats.names) == ("adafruit-bonnet", ("Zoë", "O\u2019Neil"))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "names", [("Zoë", "Bo"), ("JOSÉ", "Åsa"), ("Šárka", "Žofie"), ("ÄÖÜ", "Œ")]
)
def test_a_file_of_one_short_line_has_the_right_letters(load, names, encoding):
    assert load(f"seats.names=[{','.join(names)}]".encode(encoding)).seats.names == names


def test_a_comment_in_an_unknown_encoding_does_no_harm(load):
    assert load("# 設定、\n[panel]\ncontrast = 9".encode("shift_jis")).panel.contrast == 9


def test_a_utf_8_config_does_not_load_the_detector(tmp_path):
    (tmp_path / "plain.toml").write_text(TYPED, encoding="utf-8-sig")
    script = "import sys, pathlib, firmware_host.config as it"
    script += "; it.load_config(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    command = [sys.executable, "-c", script, tmp_path / "plain.toml"]
    assert "charset_normalizer" not in subprocess.check_output(command, cwd=ROOT, text=True).split()


def test_ansi_that_is_by_chance_valid_utf_8_is_still_ansi(load):
    assert load("[seats]\nnames = [\u201cJOSÉ\u201d]".encode("cp1252")).seats.names == ("JOSÉ",)


@pytest.mark.parametrize(
    ("key", "spellings", "meant"),
    [
        ("panel.address", ["0x3D", '"0x3D"', "0X3d", "61", '"3D"', "3d", "0x7A"], 0x3D),
        ("buttons.staff", ["4", '"4"', '"GPIO4"', "gpio4", '"BCM 4"', "04", "4.0"], 4),
        ("panel.driver", ['"SH1106"', "sh1106", "'Sh-1106'", "\u2018sh1106\u2019"], "sh1106"),
        ("preset", ['"Waveshare HAT"', "waveshare_hat"], "waveshare-hat"),
        ("panel.bus", ["\uff49\uff12\uff43"], "i2c"),
        ("mqtt.name", ["1.10", '"1.10"'], "1.10"),
        ("panel.rotation", ["180", '"180"', "180.0"], 180),
        ("kiosk.enabled", ["True", "TRUE", '"true"', "yes", "on", "1"], True),
        ("strip.driver", ["None", "false", '"off"'], "none"),
        ("strip.brightness", ["0.5", ".5", "0,5", '"50%"', "50 %"], 0.5),
        ("control.baud", ["57_600", "57,600", '"57 600"'], 57600),
        ("leds.seats", ["[4, 13]", "4, 13", "[GPIO4, '13']", '"4,13"'], (4, 13)),
        ("seats.names", ['["Ana Li", "Bo"]', "Ana Li, Bo", "[Ana Li, Bo]"], ("Ana Li", "Bo")),
        ("seats.colours", ['["#0F0"]', '"#00FF00"', '["00ff00"]'], ("#00ff00",)),
        ("seats.names", ["Ana; Bo", '"Ana;Bo;"', "Ana\u3001Bo", "Ana, Bo # 2 kids"], ("Ana", "Bo")),
        ("seats.names", ["AC/DC, Mum & Dad"], ("AC/DC", "Mum & Dad")),
        ("seats.names", ["Ana and Bo, Cy and Di"], ("Ana and Bo", "Cy and Di")),
        ("seats.colours", ["red #faded", '[\n"red", #ff0000\n]', "[red] #f00"], ("red",)),
        ("mqtt.username", ['"hall#2"', "'hall#2'#login"], "hall#2"),
        ("mqtt.username", ["hall #the login", "hall # 2"], "hall"),
        ("mqtt.username", ["1_000"], "1_000"),
        ("mqtt.username", ["Lee, Ana"], "Lee, Ana"),
        ("history.keep_games", ["1.000.000", "1_000_000", "1e6", "0xF4240"], 1_000_000),
        ("panel.contrast", ["200.000", "200#bright", "+200", "0o310"], 200),
        ("strip.max_amps", ["1.500"], 1.5),
        ("buzzer.pin", ["0x10", "+16"], 16),
        ("control.port", ['"socket://me:secret@pi:7000"'], "socket://pi:7000"),
        ("control.port", ['"rfc2217://pi:1?poll_modem"'], "rfc2217://pi:1?poll_modem"),
        ("web.address", ['"OFF"', "false"], "off"),
        ("web.address", ["8080", '"8080"'], "8080"),
        ("control.port", ['"socket://localhost:7000"'], "socket://localhost:7000"),
    ],
)
def test_values_read_as_meant(load, key, spellings, meant):
    for spelling in spellings:
        assert attrgetter(key)(load(f"{key} = {spelling}")) == meant, spelling


@pytest.mark.parametrize(
    "text",
    [
        "[KIOSK]\nIdle_Seconds = 9",
        "[ kiosk ]\n\tidle-seconds=9 # short",
        "[kiosk]\nidle seconds = 9",
        '["kiosk"]\n"idle_seconds" = 9',
        "kiosk = { idle_seconds = 9 }",
        "[kiosk]\n[panel]\n[kiosk]\nidle_seconds = 9",
    ],
)
def test_keys_read_as_meant(load, text):
    assert load(text).kiosk.idle_seconds == 9


def test_colours_may_be_colors(load):
    assert load('[seats]\ncolors = ["Yellow"]').seats.colours == ("yellow",)


def test_a_relative_path_starts_at_the_files_folder(load, file):
    assert load('web.token_file = "token"').web.token_file == str(file.parent / "token")


@pytest.mark.slow
@given(st.lists(st.text(max_size=12) | st.integers() | st.booleans(), max_size=4), st.booleans())
def test_proper_toml_means_what_tomllib_says(items, spread):
    values = [json.dumps(item, ensure_ascii=False).replace("\x7f", "") for item in items]
    text = "[a]\nb = [" + (", # note\n" if spread else ",").join(values) + "]"
    meant = tomllib.loads(clean_text(text))  # invisible characters are dropped on purpose
    assert list(entries(text))[-1][:3] == (2, ("a", "b"), meant["a"]["b"])


@settings(max_examples=300)
@given(name=st.text(min_size=1, max_size=6))
def test_a_name_that_loads_survives_a_game_record(load, name):
    try:
        names = load(f"seats.names = [{json.dumps(name, ensure_ascii=False)}, 'Bo']").seats.names
    except ConfigError:
        return
    record = Record.begin(Header(COCAWOUNT, 2, names))
    assert read_record("\n".join(record.lines())).header.names == names
