"""The reference build as the installer leaves it, under the real systemd and the unit's sandbox."""

import time
from itertools import pairwise

import pytest

from firmware_host.devices.strip import ws2812
from firmware_host.games import Phase
from firmware_host.table.cues import CueKind
from firmware_host.views.tones import RATTLE, TUNES
from tests.pi.playing import play_a_statement, play_to_the_end, press_for_a_line, record_in, sees
from tests.support.processes import wake_ups


@pytest.mark.smoke
def test_it_starts_at_boot_with_every_part_working(pi):
    assert pi.service("NRestarts") == "0"
    assert pi.run(f"stat -c %U /proc/{pi.service('MainPID')}") == "tableside\n"
    sees(pi, "Cocawount")
    pi.eventually(lambda: pi.wires.strip.frames)
    assert set(pi.control.state()["health"].values()) == {"ok"}


def test_the_guest_has_no_way_out(pi):
    assert pi.run("ls /sys/class/net").split() == ["hwsim0", "lo"]  # the first only listens


@pytest.mark.parametrize("game", [pytest.param("cocawount", marks=pytest.mark.smoke), "coresachi"])
def test_a_whole_game_through_the_pins(pi, game):
    record = play_to_the_end(pi, game)
    assert pi.run("tableside games last").splitlines()[-1] == str(record.last)
    assert pi.wires.strip_transfer[1] == ws2812.HZ


@pytest.mark.smoke
def test_the_watchdog_brings_a_frozen_table_back_on_the_same_turn(pi):
    pi.control.do("NEW coresachi 2")
    record, frozen = press_for_a_line(pi, "roll"), pi.service("MainPID")
    pi.run(f"kill -STOP {frozen}")
    while pi.service("MainPID") in (frozen, "0"):
        time.sleep(2)
    pi.wait_for_table()
    assert "Watchdog timeout" in pi.log()
    assert pi.control.record() == record.lines()
    assert record.position.phase is Phase.MOVE
    sees(pi, "Resumed")


def test_every_tick_of_the_rattle_reaches_the_kernels_pwm(pi):
    def pitches():
        settings = pairwise(list(pi.wires.pwm))
        return [round(tone.hz) for before, tone in settings if tone.duty and not before.duty]

    def opening_tune_has_ended():
        """The channel is also silent for a moment while each note is set up."""
        settings, (hertz, seconds) = list(pi.wires.pwm), TUNES[CueKind.BEGUN][-1]
        began = [tone.at for tone in settings if tone.duty and abs(tone.hz - hertz) < 2]
        return began and not settings[-1].duty and settings[-1].at > began[-1] + seconds / 2

    pi.wires.pwm.clear()
    pi.control.do("NEW coresachi 2")
    pi.eventually(opening_tune_has_ended)
    pi.wires.pwm.clear()
    press_for_a_line(pi, "roll")

    ticks = [round(hertz) for hertz, _ in RATTLE if hertz]
    pi.eventually(lambda: len(pitches()) > len(ticks) and not pi.wires.pwm[-1].duty)
    assert pitches()[: len(ticks)] == ticks


def test_a_stuck_button_is_reported_and_the_others_play_on(pi):
    pi.control.do("NEW cocawount 2")
    pi.contact("stop", (True, 0))
    pi.eventually(lambda: pi.control.state()["stuck"] == ["stop"])
    play_a_statement(pi, record_in(pi))
    pi.contact("stop", (False, 0))
    pi.eventually(lambda: not pi.control.state()["stuck"])


def test_asleep_it_wakes_less_than_twice_a_second_and_a_press_wakes_it(pi):
    pi.control.do("NEW cocawount 2", "SLEEP")
    pi.eventually(lambda: not pi.wires.panel.lit and not any(map(any, pi.wires.spots())))
    time.sleep(2)
    assert wake_ups(pi.service("MainPID"), seconds=20, shell=pi.run) < 2
    pi.tap("roll")
    sees(pi, "ROLL")


def test_the_doctor_finds_no_fault_beside_the_running_table(pi):
    said = pi.run("tableside doctor")
    for words in (
        "Zero 2 W",
        "the table itself",
        "PWM is on GPIO 12",
        "answers at 0x3C",
        "No faults",
    ):
        assert words in said


def test_the_doctor_finds_a_wrong_address_and_a_bus_that_is_off(pi):
    pi.write("/tmp/wrong.toml", "[panel]\naddress = 0x3D\n[strip]\nspi_port = 1\n")
    status, said = pi.attempt("tableside doctor --config /tmp/wrong.toml")
    assert status == 1
    assert "set address = 0x3C" in said
    assert "dtoverlay=spi1-1cs" in said


def test_stopping_leaves_everything_dark_and_every_pin_free(pi):
    pi.run("systemctl stop tableside")
    pi.eventually(lambda: not pi.wires.panel.lit and not any(map(any, pi.wires.spots())))
    assert "are free" in pi.run("tableside doctor")
    pi.wait_for_table()
