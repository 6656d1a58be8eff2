"""tableside.toml on the boot partition, as people edit it."""

import os
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

import pytest

from firmware_host.config import load_config
from firmware_host.config.presets import BOARD, build
from firmware_host.system import card
from tests.support.own_words import CONFIG, museum
from tests.support.programs import ROOT

STARTER = (ROOT / "systemd/image/tableside.toml").read_text()
WIFI = '[wifi]\nname = "Home"\npassword = "correct horse"\ncountry = "DE"\n'


class Pi(NamedTuple):
    boot: Path
    config_file: Path
    state: Path

    def switch_on(self, text=None, encoding="utf-8", name="tableside.toml"):
        if text is not None:
            (self.boot / name).write_text(text, encoding, newline="\r\n")
        return card.take_in(*self)

    @property
    def config(self):
        return load_config(self.config_file, state=self.state)

    @property
    def faults(self):
        note = self.boot / "tableside-faults.txt"
        assert note.exists() == (self.state / "card-faults.txt").exists()
        return note.read_text() if note.exists() else ""

    def readable(self):
        files = [*self.boot.iterdir(), *self.state.iterdir()]
        return b"".join(file.read_bytes() for file in files).replace(b"\0", b"")


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.setattr(card, "as_service_user", nullcontext)
    monkeypatch.setattr(card, "LAST_PASSWORD", tmp_path / "wifi-password")
    pi = Pi(tmp_path / "boot", tmp_path / "config.toml", tmp_path / "state")
    pi.boot.mkdir()
    pi.state.mkdir()
    pi.config_file.write_text('preset = "auto"\n')
    return pi


def test_the_file_that_ships_changes_nothing_and_each_of_its_examples_works(pi):
    before = pi.config
    pi.switch_on(STARTER)
    assert (pi.config, pi.faults) == (before, "")
    assert (pi.boot / "tableside.toml").read_text() == STARTER
    pi.switch_on(STARTER.replace("\n# ", "\n"))
    assert (pi.config.kiosk.enabled, len(pi.config.kiosk.hours), pi.faults) == (True, 2, "")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("name", card.NAMES)
def test_a_password_is_taken_and_hidden_however_notepad_saved_it(pi, encoding, name):
    text = WIFI.replace("correct", "grüne").replace("Home", "Café")
    assert pi.switch_on(text, encoding, name) == "grüne horse"
    assert b"horse" not in pi.readable()
    assert pi.switch_on() == "grüne horse"
    assert (pi.config.wifi.name, pi.faults) == ("Café", "")


@pytest.mark.parametrize(
    "line",
    [
        "password = correct horse",
        "Password='correct horse'  # the router's",
        "password = \u201ccorrect horse\u201d",
        'psk = "correct horse"',
    ],
)
def test_every_spelling_of_a_password_is_hidden_in_place_and_still_works(pi, line):
    text = f"[wifi]\nname = Home\ncountry = DE\n{line}\n"
    assert pi.switch_on(text) == "correct horse"
    assert (pi.boot / "tableside.toml").stat().st_size == len(text.encode()) + 4
    assert b"horse" not in pi.readable()
    assert (pi.switch_on(), pi.faults) == ("correct horse", "")


@pytest.mark.parametrize(
    "line",
    [
        '[wifi]\npasword = "correct horse"',
        '[wifi]\npassword = "correct horse',
        "[wifi]\npassword: correct horse",
        '[kiosk]\npassword = "correct horse"',
        '[wifi]\nname = Home\npassword = "a", "horse"',
    ],
)
def test_a_password_on_a_faulty_line_is_hidden_too(pi, line):
    pi.switch_on(line)
    assert "tableside.toml:" in pi.faults
    assert b"horse" not in pi.readable()


@pytest.mark.parametrize("title", ["Games of the past: dice", "Das passt: los", "Password: dice"])
def test_a_word_that_is_only_like_password_is_left_alone(pi, title):
    pi.switch_on(f'[look]\ntitle = "{title}"\n')
    pi.switch_on()
    assert (pi.config.look.title, pi.faults) == (title, "")


def test_a_password_in_triple_quotes_is_hidden(pi):
    assert pi.switch_on(WIFI.replace('"correct horse"', '"""\ncorrect horse"""')) == "correct horse"
    assert b"horse" not in pi.readable()
    assert (pi.switch_on(), pi.faults) == ("correct horse", "")


@pytest.mark.parametrize("names", [card.NAMES, card.NAMES[::-1]])
def test_of_two_files_the_one_that_was_edited_last_counts(pi, names):
    for seats, name in enumerate(names, 2):
        (pi.boot / name).write_text(f"kiosk.seats = {seats}\n{WIFI}")
        os.utime(pi.boot / name, (seats, seats))
    for _ in range(2):
        pi.switch_on()
        assert pi.config.kiosk.seats == 3


def test_a_fault_keeps_the_last_good_settings_and_the_password_for_later(pi):
    pi.switch_on("[kiosk]\nseats = 3\n")
    assert pi.switch_on(f"[kiosk]\nseats = 9\n{WIFI}") is None
    assert pi.faults.startswith("tableside.toml:2: kiosk.seats: 9 is out of range")
    assert (pi.config.kiosk.seats, pi.config.wifi.name) == (3, None)
    assert b"horse" not in pi.readable()

    mended = (pi.boot / "tableside.toml").read_text().replace("9", "2")
    assert pi.switch_on(mended) == "correct horse"
    assert (pi.config.kiosk.seats, pi.faults) == (2, "")


def test_stars_never_stand_for_an_older_password_or_another_cards(pi):
    pi.switch_on(WIFI.replace("correct horse", "*********"))
    assert "type the password again" in pi.faults
    pi.switch_on(WIFI)
    pi.switch_on(WIFI.replace("correct horse", "short"))
    assert "8 to 63" in pi.faults
    assert pi.switch_on() is None
    assert "type the password again" in pi.faults


def test_the_latest_change_wins_between_the_card_and_the_settings_page(pi):
    pi.switch_on("[kiosk]\nseats = 3\nidle_seconds = 10\n")
    own = "kiosk.seats = 5\nkiosk.idle_seconds = 20\nbuttons.stop = 4\n"
    (pi.state / "settings.toml").write_text(own)
    pi.switch_on("[kiosk]\nseats = 2\nidle_seconds = 10\n[buttons]\nroll = 4\n")
    config = pi.config
    assert (config.kiosk.seats, config.kiosk.idle_seconds) == (2, 20)
    assert (config.buttons.roll, config.buttons.stop) == (4, 6)


def test_the_cards_password_is_not_tried_on_a_network_chosen_at_the_table(pi):
    pi.switch_on(WIFI)
    (pi.state / "settings.toml").write_text('wifi.name = "Museum"\n')
    assert (pi.switch_on(), pi.config.wifi.name) == (None, "Museum")
    assert (pi.switch_on(WIFI), pi.config.wifi.name) == ("correct horse", "Home")


def test_a_file_that_it_names_is_looked_for_on_the_card(pi):
    pi.switch_on('[web]\ntoken_file = "token.txt"\n')
    assert pi.config.web.token_file == str(pi.boot / "token.txt")


def test_without_the_file_its_settings_are_gone(pi):
    pi.switch_on("[kiosk]\nenabled = true\n")
    (pi.boot / "tableside.toml").unlink()
    pi.switch_on()
    assert not pi.config.kiosk.enabled


@pytest.mark.parametrize("build", sorted(ROOT.glob("hardware/**/config.toml")))
def test_each_builds_config_means_the_same_on_the_card(pi, build):
    pi.switch_on(build.read_text())
    assert pi.config == load_config(build)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("saved", [WIFI.replace("\n", "\r"), WIFI.replace(" = ", "\xa0=\xa0")])
def test_old_line_ends_and_no_break_spaces_cost_no_line_and_show_no_password(pi, saved, encoding):
    assert pi.switch_on(saved, encoding) == "correct horse"
    assert b"horse" not in pi.readable()
    assert (pi.switch_on(), pi.config.wifi.country, pi.faults) == ("correct horse", "DE", "")


def test_a_name_that_looks_like_a_password_gets_no_stars(pi):
    pi.switch_on(WIFI.replace('"Home"', "'Passwort: 42'"))
    assert (pi.switch_on(), pi.config.wifi.name) == ("correct horse", "Passwort: 42")


def test_a_password_that_an_editor_changed_is_hidden_and_never_tried(pi):
    pi.switch_on(WIFI)
    assert pi.switch_on(WIFI.replace("correct ", "correct\xa0")) is None
    assert "tableside.toml:3: wifi.password: it holds" in pi.faults
    assert b"horse" not in pi.readable()
    assert (pi.switch_on(), "type the password again" in pi.faults) == (None, True)


def test_a_curled_name_is_refused_unless_it_is_escaped_or_in_use_already(pi):
    name = "Bob\u2019s place"
    assert pi.switch_on(WIFI.replace("Home", name)) is None
    assert "tableside.toml:2: wifi.name: it holds" in pi.faults
    for typed in r"Bob\u2019s place", name:
        assert pi.switch_on(WIFI.replace("Home", typed)) == "correct horse"
        assert (pi.config.wifi.name, pi.faults) == (name, "")


def test_auto_is_the_board_only_while_it_is_found_and_nothing_stored_says_so(pi, on_the_board):
    pi.switch_on("[kiosk]\nenabled = true\n[strip]\nbrightness = 0.5")
    assert pi.config == build({"preset": BOARD, "kiosk.enabled": True, "strip.brightness": 0.5})
    assert BOARD.encode() not in pi.readable()
    on_the_board.unlink()
    assert (pi.config.preset, pi.config.strip.driver) == ("auto", "none")


def test_naming_the_board_on_the_card_forgets_the_set_up_of_another_build(pi):
    wiring = 'preset = "reference"\nstrip.driver = "none"\nbuzzer.pin = "none"\nbuttons.roll = 4'
    (pi.state / "settings.toml").write_text(f'{wiring}\ntable.language = "de"')
    pi.switch_on(f'preset = "{BOARD}"')
    assert pi.config == build({"preset": BOARD, "table.language": "de"})


def test_a_broken_catalogue_on_the_card_changes_nothing_until_it_is_mended(pi):
    museum(pi.boot, catalogue='msgid "On"\nmsgstr "Aan')
    pi.switch_on(CONFIG)
    assert ("nl.po: line 2" in pi.faults, pi.config.table.language) == (True, "en")
    museum(pi.boot)
    pi.switch_on()
    assert (pi.faults, pi.config.table.catalogues) == ("", (str(pi.boot / "nl.po"),))
    assert pi.config.kiosk.languages == ("nl", "en")
