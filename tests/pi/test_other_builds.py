"""The other presets, unusual pins, worn switches and a Pi 5, each set up as the installer would."""

import pytest

from firmware_host.config import load_config
from firmware_host.games import Phase
from tests.pi import firmware
from tests.pi.conftest import REFERENCE
from tests.pi.machine import CONFIG, Guest
from tests.pi.playing import check_what_shows, play_a_statement, record_in, sees
from tests.support.programs import ROOT

CHATTER = [(True, 0), (False, 0)] * 4


def play_two_turns(pi):
    pi.control.do("NEW coresachi 2")
    record = record_in(pi)
    for _ in range(4):
        record = play_a_statement(pi, record)
    assert record.position.phase is Phase.ROLL
    check_what_shows(pi, record.position)
    assert set(pi.control.state()["health"].values()) == {"ok"}


@pytest.mark.parametrize("preset", ["adafruit-bonnet", "waveshare-hat"])
def test_a_ready_made_board_plays_with_all_six_buttons(pi, preset):
    pi.configure(f'preset = "{preset}"\n{REFERENCE}')
    play_two_turns(pi)
    pi.tap("roll")
    for button in "next", "back":
        pi.tap(button)
    before = pi.wires.picture()
    pi.contact("undo", (True, 1.5), (False, 0.1))
    pi.eventually(lambda: pi.control.state()["mode"] == "menu" and pi.wires.picture() != before)
    assert "No faults" in pi.run("tableside doctor")


def test_plain_leds_switches_to_3_volts_and_a_buzzer_without_hardware_pwm(pi):
    config = load_config(ROOT / "hardware/table/plain-leds/config.toml")
    pi.configure(
        f"[leds]\nseats = {list(config.leds.seats[:2])}\n[buzzer]\npin = 0\n"
        f"[buttons]\nactive_low = false\nroll = 1\n{REFERENCE}"
    )
    play_two_turns(pi)
    pi.eventually(lambda: [pi.level(pin) for pin in pi.config.leds.seats] == [1, 0])
    assert any(tone.duty for tone in pi.wires.pwm)


def test_each_press_of_a_bouncing_or_worn_switch_counts_once(pi):
    pi.configure(f"[buttons]\ndebounce_ms = 60\n{REFERENCE}")
    pi.control.do("RESET", "NEW coresachi 2", "RESET")
    sees(pi, "Coresachi")
    pi.tap("next")
    for _ in range(4):
        dropout = (True, 0.05), (False, 0.025), (True, 0.05)
        pi.contact("forward", *CHATTER, *dropout, *CHATTER, (False, 0.25))
    pi.tap("roll")
    assert pi.eventually(pi.control.record)[1] == "players 6"


def test_on_a_pi_5_the_doctor_names_the_headers_uart_and_the_table_answers_on_it(card, tmp_path):
    with Guest(tmp_path, card, firmware.PI_5) as pi:
        pi.run("ln -sf ttyAMA10 /dev/serial0")  # as the firmware has it there
        status, said = pi.attempt("tableside doctor")
        assert status == 1
        assert "/dev/serial0 is the debug connector" in said
        pi.write(CONFIG, '[control]\nport = "/dev/ttyAMA0"\n')
        pi.run("systemctl restart tableside")
        pi.wait_for_table()
        play_two_turns(pi)
        assert "No faults" in pi.run("tableside doctor")
