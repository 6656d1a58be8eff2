"""One person is one person, whatever keyboard types her name."""

# ruff: noqa: RUF001 (letters that look alike are the subject here)

import json
import sqlite3
from contextlib import closing

import pytest

from firmware_host.common.names import Person
from firmware_host.config import Config, SeatsConfig
from firmware_host.journal import History
from firmware_host.journal.people import write_people
from firmware_host.journal.state_files import STORE
from firmware_host.table import Player
from firmware_host.table.commands.people import DescribePerson, Forget, Rename
from tests.support.commands import fill_seat, name_seats, new_game
from tests.support.daemon_harness import DaemonHarness
from tests.support.programs import tableside
from tests.support.stores import race, save_games

SAME = [
    ("İpek", "ipek"),
    ("İpek", "Ipek"),
    ("Işıl", "IŞIL"),
    ("O'Brien", "O\u2019Brien"),
    ("D'Arcy", "D\xb4Arcy"),
    ("Keʻala", "Ke'ala"),
    ("Ștefan", "Ştefan"),
    ("Ioniţă", "IONIȚĂ"),
    ("Алёна", "АЛЕНА"),
    ("Νίκος", "ΝΙΚΟΣ"),
    ("علي", "علی"),
    ("كريم", "کریم"),
    ("محمد", "مُحَمَّد"),
    ("علی\u200cرضا", "علیرضا"),
    ("שרה", "שָׂרָה"),
    ("Bo ❤\ufe0f", "bo ❤"),
    ("Ana", "Ana\u200d"),
    ("Ana", "Ana\u3164"),
    ("Anne-Li", "Anne\u2011Li"),
    ("Hòa", "Hoà"),
    ("\u0110ức", "\xd0ức"),
    ("أحمد", "احمد"),
    ("Weiß", "WEISS"),
    ("Zoë", "Zoe\u0308"),
    ("Bo", "Ｂｏ"),
    ("ジョン・スミス", "ｼﾞｮﾝ･ｽﾐｽ"),
]
DIFFERENT = [
    ("Mai", "Mài"),
    ("Zoë", "Zoe"),
    ("Ан", "Ай"),
    ("Ий", "Ии"),
    ("カ", "ガ"),
    ("राम", "रमा"),
]


def begun(harness, *names):
    assert harness.send(new_game("cocawount", len(names))) is None
    return harness.send(name_seats(names))


def people(harness):
    return [person.name for person in harness.table.people]


@pytest.mark.parametrize(("first", "second"), [*SAME, *(pair[::-1] for pair in SAME)])
def test_another_keyboard_finds_the_same_person(tmp_path, first, second):
    with DaemonHarness(tmp_path) as harness:
        assert begun(harness, first, second) == "That person has a seat already"
        assert begun(harness, first, "Cy") is None
        known = people(harness)
        assert begun(harness, "Cy", second) is None
        assert (people(harness), harness.table.match.names) == (known, ("Cy", known[0]))
        assert harness.send(Rename("Cy", second)) == "Somebody has that name already"
        assert harness.send(Forget(second)) is None
        assert people(harness) == ["Cy"]


@pytest.mark.parametrize("names", DIFFERENT)
def test_names_that_only_look_alike_are_two_people(tmp_path, names):
    with DaemonHarness(tmp_path) as harness:
        assert begun(harness, *names) is None
        assert people(harness) == list(names)


def test_a_config_or_a_record_names_the_same_person_too(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        begun(harness, "İpek", "O'Brien")
    config = Config(seats=SeatsConfig(names=("ipek", "Cy")))
    with DaemonHarness(tmp_path, config) as harness:
        harness.send(new_game("cocawount", 2))
        assert harness.table.match.names == ("İpek", "Cy")
    loaded = "game cocawount\nplayers 2\nnames O\u2019Brien, Cy\nroll 2\nmove o'brien +2"
    with DaemonHarness(tmp_path, record=loaded) as harness:
        assert harness.lines[2:] == ["names O'Brien, Cy", "roll 2", "move 1 +2"]
        assert sorted(people(harness)) == ["Cy", "O'Brien", "İpek"]


def test_a_file_makes_no_person_of_what_could_not_be_typed(tmp_path):
    loaded = "game cocawount\nplayers 4\nnames Işıl, IŞIL, Computer 2, \u3164"
    with DaemonHarness(tmp_path, record=loaded) as harness:
        assert people(harness) == ["Işıl"]


def test_two_people_of_an_older_store_keep_their_own_games(tmp_path):
    seatings = ("İpek", "ipek", "Bo"), ("İpek", "Cy", "Bo"), ("Bo", "İpek", "Cy")
    save_games(tmp_path, *(race(n).with_names(names) for n, names in enumerate(seatings)))
    with closing(sqlite3.connect(tmp_path / STORE)) as db, db:
        write_people(db, map(Person, ("İpek", "ipek")))

    def games():
        return {it.name: it.games for it in History(tmp_path).league() if "pek" in it.name}

    with DaemonHarness(tmp_path) as harness:
        assert begun(harness, "ipek", "İpek") is None
        assert harness.table.match.names == ("ipek", "İpek")
        assert games() == {"İpek": 3, "ipek": 1}
        assert harness.send(Forget("ipek")) is None
    assert games() == {"İpek": 3}


BLANK = ["\u200d", "\u3164", "\u2800", "\uffa0 \u115f", "\ufe0f", "\u0301", "\U000e0041", "2\u200d"]
LABELS = [
    "Computer 2",
    "computer12",
    "COMPUTER",
    "Platz 2",
    "Máquina 3",
    "joueur 1",
    "Seat\xa03",
    "Seat 2\u200d",
    "Ｃomputer ２",
]


@pytest.mark.parametrize("name", BLANK + LABELS)
def test_what_is_no_name_is_refused(tmp_path, name):
    reason = "A name needs a letter" if name in BLANK else "That is the name of a seat"
    with DaemonHarness(tmp_path) as harness:
        begun(harness, "Ana", "Bo")
        for command in fill_seat(2, name), Rename("Bo", name), DescribePerson(name):
            assert harness.send(command) == reason
        assert people(harness) == ["Ana", "Bo"]


def test_a_script_may_call_the_computer_what_the_table_does(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        begun(harness, "Ana", "🦊")
        harness.send(fill_seat(2, None, Player.EASY))
        assert harness.send(name_seats(["Ana", "Computer 2"])) is None
        assert (harness.lines[2], people(harness)) == ("names Ana, Seat 2", ["Ana", "🦊"])


def test_a_mistyped_name_is_not_in_the_league(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        begun(harness, "Anna", "Bp")
        harness.send(name_seats(["Ana", "Bp"]))
        harness.roll(3).send(name_seats(["Ana", "Bo"]))
    lines = tableside("people", "--json", "--state-dir", tmp_path).stdout.splitlines()
    assert [json.loads(line)["name"] for line in lines] == ["Ana", "Bo"]
    assert tableside("people", "--state-dir", tmp_path).stdout == "No finished game yet: Ana, Bo\n"
