"""What follows from the settings: pixels, colours, hours and addresses."""

from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_host.config import KioskConfig, SeatsConfig, parse_address, seat_colours
from firmware_host.config.calendar import is_open
from firmware_host.config.colours import NAMED
from firmware_host.config.schema import StripConfig
from firmware_host.config.wiring import pixel_map


def test_the_spiral_runs_either_way_after_an_offset():
    assert pixel_map(StripConfig()) == tuple(range(101))
    assert pixel_map(StripConfig(reversed=True, offset=3)) == tuple(range(103, 2, -1))


def test_spokes_zigzag():
    pixels = pixel_map(StripConfig(layout="spokes"))
    assert sorted(pixels) == list(range(101))
    assert pixels[0::20] == (0, 1, 2, 3, 4, 5)
    assert pixels[1::20] == (10, 9, 8, 7, 6)
    assert pixels[2::20] == (11, 12, 13, 14, 15)


def test_a_map_may_skip_pixels(load):
    every_other = list(range(0, 202, 2))
    assert list(pixel_map(load(f"strip.map = {every_other}").strip)) == every_other


def test_a_seat_whose_colour_was_taken_gets_the_one_given_up():
    assert seat_colours(SeatsConfig(colours=("blue",)))[:3] == (
        NAMED["blue"],
        NAMED["red"],
        NAMED["white"],
    )


@given(st.lists(st.sampled_from(list(NAMED)), max_size=7, unique=True))
def test_seven_seats_always_have_seven_colours(chosen):
    colours = seat_colours(SeatsConfig(colours=tuple(chosen)))
    assert len(set(colours)) == 7
    assert list(colours[: len(chosen)]) == [NAMED[name] for name in chosen]


@pytest.mark.parametrize(
    ("hours", "opened", "closed"),
    [
        ("tue-fri 09:30-17:00", ["2 09:30", "5 16:59"], ["1 12:00", "2 09:29", "5 17:00"]),
        ("Sat, Sun 20:00 \u2013 02:00", ["6 20:00", "7 01:59", "8 01:59"], ["6 01:00", "8 02:00"]),
        ("fri-mon 10am to 5pm", ["1 10:00", "7 16:00"], ["2 12:00", "1 17:00"]),
        ("weekdays 9:00-12:00, 13:00-17:00", ["1 11:00", "5 13:00"], ["1 12:30", "6 11:00"]),
        ("00:00-24:00", ["3 00:00", "7 23:59"], []),
    ],
)
def test_opening_hours(hours, opened, closed):
    for moment in opened + closed:
        when = datetime.strptime(f"2024-01-{moment}", "%Y-%m-%d %H:%M")  # the 1st is a Monday
        assert is_open(KioskConfig(hours=(hours,)), when) == (moment in opened), moment


def test_without_hours_it_is_always_open():
    assert is_open(KioskConfig(), datetime(1970, 1, 1))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("8080", ("127.0.0.1", 8080)),
        (":8080", ("127.0.0.1", 8080)),
        ("0.0.0.0:80", ("0.0.0.0", 80)),
        ("[::1]:0", ("::1", 0)),
        (" table.local:80 ", ("table.local", 80)),
    ],
)
def test_addresses(text, meant):
    assert parse_address(text) == meant


@pytest.mark.parametrize("text", ["", "pi", "pi:", "pi:65536", "::1:80", "300.1.1.1:80", "a b:80"])
def test_what_is_no_address(text):
    with pytest.raises(ValueError, match=r"; (write|choose)"):
        parse_address(text)
