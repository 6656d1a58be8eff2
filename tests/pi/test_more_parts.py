"""The large panels, the other strips, a knob, lamps, an active buzzer and a relay."""

from tests.pi.conftest import REFERENCE
from tests.pi.playing import check_what_shows, record_in, sees
from tests.support.screen_reading import owner


def starts_a_game(pi):
    pi.control.do("NEW cocawount 2")
    check_what_shows(pi, record_in(pi).position)
    assert set(pi.control.state()["health"].values()) == {"ok"}


def test_the_wide_panel_and_the_parts_on_plain_pins(pi):
    pi.configure(
        "panel.driver = 'ssd1322'\nstrip.driver = 'none'\nbuttons.knob = true\n"
        "lamps.roll = 4\nlamps.stop = 13\nbuzzer.driver = 'active'\nbuzzer.active_low = true\n"
        f"cues.pin = 26\ncues.pulse_on = ['start']\ncues.pulse_seconds = 3600\n{REFERENCE}"
    )
    assert (pi.level(26), pi.level(12)) == (0, 1)
    a, b = pi.config.buttons.back, pi.config.buttons.forward
    pi.control.do("RESET")
    pi.tap("next")
    pi.pull(*[(pin, high, 0.01) for high in (False, True) for pin in (a, b)] * 3)
    sees(pi, "for 5")
    pi.tap("roll")
    assert pi.eventually(pi.control.record)[1] == "players 5"
    starts_a_game(pi)
    sees(pi, "Seat 2")  # on its second screen
    pi.eventually(lambda: [pi.level(pin) for pin in (4, 13, 26)] == [1, 0, 1])
    assert "No faults" in pi.run("tableside doctor")


def test_apa102_pixels_and_a_square_sh1107(pi):
    pi.configure(
        f"strip.driver = 'apa102'\npanel.driver = 'sh1107'\npanel.height = 128\n{REFERENCE}"
    )
    starts_a_game(pi)
    pi.eventually(lambda: [owner(pi.wires.spots()[spot]) for spot in (0, 5, 10)] == [1, None, 2])
    assert pi.wires.strip_transfer[1] == 2_000_000


def test_rgbw_pixels_get_a_frame_in_one_transfer(pi):
    pi.configure(f"strip.order = 'grbw'\n{REFERENCE}")
    starts_a_game(pi)
    assert len(pi.wires.strip_transfer[0]) > 101 * 32
