import re
import subprocess
import sys
import tomllib

import pytest

from firmware_host.config.keys import SETTINGS
from firmware_host.config.presets import PRESETS
from tests.config.reference import PAGE, refreshed
from tests.support.programs import ROOT, tableside


@pytest.mark.parametrize("preset", PRESETS)
def test_the_starting_file_is_its_preset_with_any_keys_uncommented(load, preset):
    text = tableside("config", "--preset", preset.upper()).stdout
    uncommented = re.sub("(?m)^# ", "", text)
    assert load(text) == load(uncommented) == load(f"preset = '{preset}'")
    tables = tomllib.loads(uncommented)
    assert all(each.name in tables.get(each.section, tables) for each in SETTINGS.values())


def test_the_plain_starting_file_checks_as_the_reference_build(file):
    file.write_text(tableside("config").stdout)
    done = tableside("config", file)
    assert (done.returncode, done.stdout) == (0, f"{file} is good. It is the reference build.\n")


def test_a_check_shows_how_the_file_was_understood(file):
    file.write_text("[Panel]\nAddress = '3d'\n[kiosk]\ngames = Coresachi")
    assert tableside("config", file).stdout.splitlines()[1:] == [
        "panel.address = 0x3D",
        'kiosk.games = ["coresachi"]',
    ]


def test_a_wrong_game_and_language_are_named(file):
    file.write_text("table.language = 'xx'\nkiosk.games = ['chess']")
    done = tableside("config", file)
    assert (done.returncode, done.stdout) == (1, "")
    assert f'{file}:1: table.language: "xx" is not a choice; use "en"' in done.stderr
    assert f'{file}:2: kiosk.games: "chess" is not a choice; use "cocawount"' in done.stderr


def test_an_unknown_preset_is_a_wrong_call():
    done = tableside("config", "--preset", "waveshare")
    assert done.returncode == 2
    assert 'did you mean "waveshare-hat"?' in done.stderr


def test_reading_a_good_file_imports_nothing_that_it_does_not_need(file):
    file.write_text("preset = 'waveshare-hat'\nkiosk.enabled = true")
    script = "import sys, firmware_host.cli.main as cli; cli.main(); print(*sys.modules)"
    command = [sys.executable, "-c", script, "config", file]
    loaded = set(subprocess.check_output(command, text=True, cwd=ROOT).split())
    assert "firmware_host.config.loader" in loaded
    assert not loaded & {"firmware_host.views", "firmware_host.games", "PIL", "difflib"}


def test_the_manuals_reference_is_current():
    page = PAGE.read_text()
    assert page == refreshed(page), "run: python -m tests.config.reference"


def test_the_file_may_be_given_as_other_commands_take_it(tmp_path):
    (tmp_path / "t.toml").write_text("")
    assert "is good" in tableside("config", "--config", tmp_path / "t.toml").stdout


def test_a_check_shows_no_secret(file):
    file.write_text(
        "kiosk.code = 'next back next stop forward back stop next'\nweb.token_file = 'hunter2'\n"
        "[mqtt]\nusername = 'me:hunter2'\npassword_file = 'hunter2'"
    )
    done = tableside("config", file)
    assert done.returncode == 0
    assert "8 presses" in done.stdout
    assert not re.search("hunter2|forward", done.stdout)


@pytest.mark.parametrize("words", [["--password", "hunter2"], ["--password=hunter2"]])
def test_a_secret_on_the_command_line_is_not_repeated(words):
    done = tableside("fleet", *words)
    assert (done.returncode, done.stderr.split()[-1]) == (2, "--password")
