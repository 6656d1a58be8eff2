"""Bundles from a USB stick: a good one, one that does not start, and power cuts at each stage."""

import json
import time

import pytest

from tests.pi import images
from tests.pi.appliance import (
    AS_THE_TABLE,
    ASK,
    PARTS,
    answer,
    ask_root,
    booted_image,
    choose,
    usb_stick,
)
from tests.pi.machine import Guest
from tests.pi.playing import AFTER_A_TURN, play_a_statement, record_in, sees
from tests.support.screen_reading import reads

# It loads, makes the store one that the old release must refuse, and then fails.
BAD_START = b"""
def started(launch, *_):
    import sqlite3
    sqlite3.connect(launch.directory / "tableside.db").execute("PRAGMA user_version = 99")
    raise SystemExit(1)
"""
PROCESS = "firmware_host/daemon/process.py"


@pytest.fixture(scope="module")
def pi(tmp_path_factory):
    home = tmp_path_factory.mktemp("pi")
    guest = Guest(home, booted_image(), parts=PARTS)
    bundles = {
        "good.tableside": images.bundle("90.0"),
        "bad.tableside": images.bundle("91.0", {PROCESS: images.source()[PROCESS] + BAD_START}),
    }
    guest.stick = usb_stick(home / "stick", bundles)
    with guest:
        guest.wait_for_table().control.do("NEW cocawount 3", "PRESS ROLL", "NEW coresachi 2")
        yield guest


def version(pi):
    return pi.run("tableside --version").strip()


def begin_update(pi, name):
    assert ask_root(pi, "open_stick") == {}
    pi.write("/run/ask.py", ASK)
    pi.write("/run/asked", json.dumps({"file": f"/run/tableside-stick/{name}.tableside"}))
    python = f"{AS_THE_TABLE} /opt/tableside/current/bin/python"
    pi.run(f"systemd-run sh -c '{python} /run/ask.py update </run/asked >/run/answer'")


def make_room(pi):
    """This card is too small to hold what the last cut left as well."""
    pi.run("rm -rf /opt/tableside/releases/????????")


def wait_for(pi, condition):
    pi.run(f"until {condition}; do sleep 1; done", seconds=1800)


def check_that_play_goes_on(pi, record):
    assert pi.wait_for_table().control.record() == record.lines()
    wait_for(pi, "[ ! -e /var/lib/tableside/update-result.json ]")
    time.sleep(2)
    if pi.control.state()["mode"] != "play":  # it says how the update went
        answer(pi, "roll")
        time.sleep(AFTER_A_TURN)
    assert pi.run("tableside games --json").count("\n") == 2
    return play_a_statement(pi, record)


def test_a_release_that_does_not_start_is_taken_back_with_the_store_that_it_changed(pi):
    old, record = version(pi), play_a_statement(pi, record_in(pi))
    begin_update(pi, "bad")
    wait_for(pi, "[ -s /run/answer ]")
    assert "still in use" in pi.run("cat /run/answer; rm /run/answer")
    assert version(pi) == old
    check_that_play_goes_on(pi, record)


@pytest.mark.parametrize(
    ("name", "stage"),
    [
        ("good", "[ $(ls /opt/tableside/releases | wc -l) = 2 ]"),
        ("bad", "journalctl -qu tableside | grep -q 'Failed to start'"),
        ("good", "[ $(readlink /opt/tableside/current) != releases/image ]"),
    ],
    ids=["building", "failing", "starting"],
)
def test_a_power_cut_leaves_the_old_release_and_every_game(pi, name, stage):
    old, record = version(pi), record_in(pi)
    make_room(pi)
    begin_update(pi, name)
    wait_for(pi, stage)
    pi.cut_power()
    pi.power_on()
    check_that_play_goes_on(pi, record)
    assert version(pi) == old


def test_a_good_release_from_the_menu_takes_over_for_good(pi):
    record = record_in(pi)
    make_room(pi)
    choose(pi, "Update")
    sees(pi, "Which file")
    while not reads(pi.wires.picture(), "good"):
        answer(pi, "forward")
    answer(pi, "roll")
    sees(pi, "90.0")
    answer(pi, "roll")
    wait_for(pi, "[ -e /opt/tableside/undo ]")
    sees(pi, "90.0 is installed")
    wait_for(pi, "[ ! -e /opt/tableside/incoming ]")
    assert pi.run("ls /opt/tableside /opt/tableside/releases").count("\n") == 6
    pi.cut_power()
    pi.power_on()
    check_that_play_goes_on(pi, record)
    assert version(pi) == "90.0"
