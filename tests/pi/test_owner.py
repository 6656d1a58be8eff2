"""An owner's first evening, in order and with no terminal: set-up, a game, settings, a backup."""

import json
import time

import pytest

from tests.pi.appliance import WITH_CONTROL, answer, booted_image, choose, edit_card, usb_stick
from tests.pi.machine import Guest
from tests.pi.playing import check_what_shows, play_a_statement, record_in, sees

CARD = f'{WITH_CONTROL}[web]\naddress = "127.0.0.1:8642"\nowner_code = "open sesame"\n'
SIX = "roll", "stop", "back", "forward", "next", "undo"


@pytest.fixture(scope="module")
def pi(tmp_path_factory):
    home = tmp_path_factory.mktemp("pi")
    guest = Guest(home, booted_image(), parts=WITH_CONTROL)
    guest.stick = usb_stick(home / "stick", {})
    edit_card(guest, CARD)
    with guest:
        yield guest.wait_for_table()


def on_the_page(pi, route, body=None):
    def fetch(route, body, session=""):
        pi.write("/run/body", json.dumps(body))
        post = "" if body is None else "--post-file /run/body"
        wget = f"busybox wget -qO- {post} --header 'Authorization: Bearer {session}'"
        return json.loads(pi.run(f"{wget} http://127.0.0.1:8642/settings/{route}"))

    pi.run("until grep -q ':21C2 0*:0000 0A' /proc/net/tcp; do sleep 1; done")  # it listens
    return fetch(route, body, fetch("login", {"code": "open sesame"})["session"])


def cut_and_start(pi):
    pi.cut_power()
    pi.power_on().wait_for_table()


def back_to_the_game(pi):
    while pi.control.state()["mode"] != "play":
        answer(pi, "stop")
    time.sleep(1)
    return record_in(pi)


def press_each_button(pi):
    sees(pi, "Ready to play")
    answer(pi, "next")
    sees(pi, "Press the button")
    answer(pi, *SIX)
    sees(pi, "Can you read this?")


def test_the_set_up_finds_the_lights_and_the_buzzer_and_can_be_cut_short(pi):
    press_each_button(pi)
    cut_and_start(pi)
    press_each_button(pi)
    answer(pi, "roll", "forward", "roll", "forward")
    assert (pi.wires.strip_transfer, pi.wires.pwm) == (None, [])
    pi.tap("roll")
    pi.wait_until_off()  # for SPI and PWM
    pi.power_on().wait_for_table()
    for channel in 0, 1:
        sees(pi, "Which colour")
        pi.eventually(
            lambda it=channel: any(spot[it] == sum(spot) > 0 for spot in pi.wires.spots())
        )
        answer(pi, "roll")
    sees(pi, "is set up")
    answer(pi, "roll")


def test_it_then_plays_with_them(pi):
    pi.control.do("NEW coresachi 2")
    record = record_in(pi)
    for _ in range(2):
        record = play_a_statement(pi, record)
    check_what_shows(pi, record.position)
    assert any(tone.duty for tone in pi.wires.pwm)
    assert set(pi.control.state()["health"].values()) == {"ok"}


def test_a_change_keeps_the_game_and_one_that_is_cut_short_is_undone(pi):
    record, pid = record_in(pi), pi.service("MainPID")
    assert on_the_page(pi, "values", {"clock.zone": "Asia/Tokyo", "kiosk.seats": 3})["restart"]
    pi.run("until [ $(journalctl -u tableside | grep -c 'table is at') = 2 ]; do sleep 1; done")
    pi.run("while [ -e /var/lib/tableside/trial.json ]; do sleep 1; done")
    assert (pi.run("date +%Z"), pi.service("MainPID")) == ("JST\n", pid)

    on_the_page(pi, "values", {"panel.rotation": 180})
    pi.eventually(lambda: '"started":true' in pi.attempt("cat /var/lib/tableside/trial.json")[1])
    cut_and_start(pi)
    sees(pi, "undone")
    settings = pi.run("cat /var/lib/tableside/settings.toml")
    assert ("kiosk.seats = 3" in settings, "rotation" in settings) == (True, False)
    assert back_to_the_game(pi).lines() == record.lines()


def test_the_page_has_the_doctors_findings_from_inside_the_sandbox(pi):
    findings = json.dumps(on_the_page(pi, "doctor"))
    assert "Zero 2 W" in findings


def test_a_backup_on_a_stick_brings_the_game_back_through_cuts(pi):
    record = record_in(pi)
    choose(pi, "Back up")
    pi.tap("roll")
    pi.run("until mountpoint -q /run/tableside-stick; do :; done")
    cut_and_start(pi)
    back_to_the_game(pi)
    choose(pi, "Back up")
    answer(pi, "roll")
    sees(pi, "Saved as")
    assert "tableside-stick" not in pi.run("cat /proc/mounts")

    pi.control.do("NEW cocawount 4")
    choose(pi, "Restore")
    sees(pi, "Which file")
    answer(pi, "roll")
    sees(pi, "Replace")
    time.sleep(1)  # or it would be a double tap
    pi.tap("roll")
    is_staged = "[ -e restart.json ] && [ ! -e restore.part ]"
    pi.run(f"cd /var/lib/tableside; until {is_staged}; do :; done; sync .")
    cut_and_start(pi)
    sees(pi, "restored")
    assert back_to_the_game(pi).lines() == record.lines()


def test_it_shuts_down_from_the_menu_and_says_when_to_pull_the_plug(pi):
    choose(pi, "Shut down")
    pi.tap("roll")
    pi.wait_until_off()
    sees(pi, "Pull the plug")
