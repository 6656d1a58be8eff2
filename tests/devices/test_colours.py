import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_host.config.schema import StripConfig
from firmware_host.devices.strip.mixer import Mixer, StripFrame
from tests.support.wires import spots

levels = st.integers(0, 255)
colours = st.tuples(levels, levels, levels)


def mix(lit, level=1.0, **strip):
    return Mixer(StripConfig(**{"order": "rgb", **strip})).mix(StripFrame(spots(lit), level))


def amps(data):
    return sum(data) * 0.020 / 255 + len(data) / 3 * 0.001


def test_gamma_and_both_brightnesses_apply():
    assert tuple(mix({0: (255, 128, 0)})[:3]) == (255, 56, 0)
    assert tuple(mix({0: (200, 100, 0)}, 0.5, gamma=1, brightness=0.5)[:3]) == (50, 25, 0)


@pytest.mark.parametrize(
    ("strip", "sent"),
    [
        ({"order": None}, (2, 1, 3)),
        ({"order": None, "driver": "adalight"}, (1, 2, 3)),
        ({"order": "brg"}, (3, 1, 2)),
    ],
)
def test_the_colour_order(strip, sent):
    assert tuple(mix({0: (1, 2, 3)}, gamma=1, **strip)[:3]) == sent


def test_the_map_moves_a_spot_to_its_pixel():
    data = mix({0: (255, 0, 0)}, reversed=True, offset=4)
    assert (len(data), data.index(255)) == (3 * 105, 3 * 104)


def test_full_white_is_dimmed_to_the_cap_and_no_further():
    assert 1.45 < amps(mix(dict.fromkeys(range(101), (255, 255, 255)))) <= 1.5


def test_a_dim_pixel_keeps_its_hue():
    assert tuple(mix({0: (20, 0, 20), 1: (9, 0, 1)}, 0.05)[:6]) == (1, 0, 1, 1, 0, 0)


@given(st.lists(colours, min_size=1, max_size=4), st.floats(0.001, 1), st.floats(0.15, 7))
def test_the_cap_holds_and_no_lit_pixel_goes_out(palette, level, max_amps):
    lit = {spot: palette[spot % len(palette)] for spot in range(101)}
    data = mix(lit, level, max_amps=max_amps)
    assert amps(data) <= max_amps
    assert [any(data[3 * spot : 3 * spot + 3]) for spot in lit] == list(map(any, lit.values()))
