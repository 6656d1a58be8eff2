"""A knob, lamps in the buttons, and an active buzzer."""

import pytest

from firmware_host.config.presets import build
from firmware_host.devices.buzzer import ActiveBuzzer, BuzzerFrame
from firmware_host.remote.virtual_rig import VirtualRig
from firmware_host.table.commands.device import ChangeSetting, Sleep, StartSelfTest
from firmware_host.table.commands.gate import BUTTONS
from tests.support.commands import new_game
from tests.support.daemon_harness import DaemonHarness
from tests.support.programs import tableside
from tests.support.wires import Bench

PINS = {"roll": 4, "stop": 13, "back": 16, "forward": 19, "next": 20, "undo": 21}
LAMPS = {f"lamps.{button}": pin for button, pin in PINS.items()}
KNOB = build({"buttons.knob": True})
A, B = KNOB.buttons.back, KNOB.buttons.forward


def test_every_click_of_a_fast_turn_is_a_step_and_a_wobble_is_none(tmp_path):
    with DaemonHarness(tmp_path, KNOB) as daemon:
        daemon.press("next")
        for pin, level in [(A, False), (A, None), (A, False), (B, False), (B, None), (A, None)]:
            daemon.rig.pins[pin].tie(level)
        for _ in range(4):
            daemon.rig.pins.turn_knob(A, B)
        daemon.rig.pins.turn_knob(B, A)
        assert daemon.wait(0.1).table.scene.plan.players == 5
        counts = dict(daemon.table.status.counts)
        assert (counts["presses_forward"], counts["presses_back"]) == (4, 1)


def test_a_turn_that_overshoots_moves_once_and_is_not_scolded(tmp_path):
    with DaemonHarness(tmp_path, KNOB) as daemon:
        daemon.send(new_game("cocawount", 2))
        daemon.roll(4)
        for _ in range(3):
            daemon.rig.pins.turn_knob(A, B)
            table = daemon.wait(0.1).table
        assert (str(table.match.record.last), table.cue.words) == ("move 1 +4", None)


def lit(daemon):
    daemon.panel()
    return " ".join(button for button, on in daemon.rig.lamps().items() if on)


def test_a_lamp_is_lit_when_its_press_would_do_something(tmp_path):
    with DaemonHarness(tmp_path, build(LAMPS)) as daemon:
        daemon.send(ChangeSetting("tips", "never"), BUTTONS)  # or NEXT would put a lesson away
        daemon.send(new_game("cocawount", 2))
        assert lit(daemon) == "roll"
        daemon.faces.append(4)
        assert lit(daemon.tap("roll")) == "roll"  # while the die tumbles
        assert lit(daemon.wait(1)) == "roll stop forward"  # no chip goes below 0
        assert lit(daemon.press("forward")) == "roll stop next undo"
        assert lit(daemon.press("stop")) == "undo"
        assert lit(daemon.wait(1.1)) == "roll undo"
        daemon.send(Sleep())
        assert lit(daemon) == ""


def test_all_lamps_invite_and_each_goes_out_as_the_self_test_hears_it(tmp_path):
    with DaemonHarness(tmp_path, build(LAMPS | {"kiosk.enabled": True})) as daemon:
        assert lit(daemon) == " ".join(PINS)
        daemon.send(StartSelfTest())
        assert lit(daemon.press("next").press("roll back")) == "stop forward next undo"


@pytest.mark.parametrize("active_low", [False, True])
def test_an_active_buzzer_beeps_the_rhythm_without_pwm(active_low):
    rig = VirtualRig(build({"buzzer.driver": "active", "buzzer.active_low": active_low}))
    buzzer, heard = Bench(ActiveBuzzer(12, rig.pins, active_low)), ""
    buzzer.put(BuzzerFrame(((2000, 0.06), (3000, 0.06), (0, 0.02), (2000, 0.02)), 1 / 16))
    buzzer.wait(0.01)
    for _ in range(10):
        heard += "#" if rig.tone() else "."
        buzzer.wait(0.02)
    assert (heard, rig.pins[12].frequency) == ("##.##..#..", None)
    buzzer.put(BuzzerFrame(((2000, 1),), 0))
    assert not rig.tone()


def test_the_self_test_has_a_word_on_each_further_part(tmp_path):
    (tmp_path / "config.toml").write_text(
        "buttons.knob = true\nlamps.roll = 4\nbuzzer.driver = 'active'\ncues.pin = 26\n"
        "strip.driver = 'adalight'\nstrip.port = 'loop://'"
    )
    flags = "--virtual", "--web", "off", "--config", tmp_path / "config.toml"
    said = tableside("self-test", *flags, stdin=b"\n" * 6, timeout=60).stdout
    for words in ("knob", "Each lamp", "Force max brightness", "active buzzer", "6/6 Cues"):
        assert words in said
