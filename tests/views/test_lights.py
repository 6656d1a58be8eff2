"""What the strip and the plain LEDs show."""

import random
from itertools import pairwise

import pytest

from firmware_host.config import Config
from firmware_host.config.schema import LedsConfig, StripConfig
from firmware_host.table.commands.device import Sleep
from firmware_host.views.lighting import AMBER, OFF, WHITE
from tests.support.daemon_harness import DaemonHarness
from tests.support.screen_reading import owner
from tests.views.situations import FREEING, KIOSK, SHEETS, Cast, check, menu, switch_on, won
from tests.views.whole_games import BLUE, COLOURS, RED, frames, lights, playing_quickly

SHIFT = 5  # Coresachi's space n is spot n + 5
TABLE = Cast()
PIPS = {6: (100, 99, 98, 96, 95, 94), 8: (100, 99, 98, 97, 95, 94, 93, 92)}
CROSS = set(range(2, 101, 5))


def film(harness, seconds=4.0, after=1.0):
    shown = frames(lights, harness.table, harness.now + after, seconds)
    return [frame for _, frame in shown]


def at(harness, spot, **when):
    """The colours that a spot goes through."""
    colours = [frame.spots[spot] for frame in film(harness, **when)]
    return colours[:1] + [new for old, new in pairwise(colours) if new != old]


def lit(harness, **when):
    shown = film(harness, **when)
    return {spot for frame in shown for spot, colour in enumerate(frame.spots) if any(colour)}


def by_lights(harness):
    return switch_on(harness, pieces="lights")


def still(harness, after=0.4):
    """One picture, as the seat and the brightness of each spot that is in a seat's colour."""
    return {
        spot: (seat, max(colour) / 255)
        for spot, colour in enumerate(lights(harness.table, harness.now + after).spots)
        if any(colour) and (seat := owner(colour)) in range(1, 8)
    }


def signed(harness, seat, after=0.4):
    """The spots that show a sign in a seat's colour."""
    return {spot for spot, seen in still(harness, after).items() if seen == (seat, 0.8)}


def share(colour, full):
    """How bright a light is, which must be a shade of `full`."""
    level = max(colour) / max(full)
    assert colour == pytest.approx([level * channel for channel in full], abs=1)
    return level


def steady(colours, full):
    (only,) = colours
    return share(only, full)


def pulses(colours, full):
    """Through many gentle steps, and never dark."""
    levels = [share(colour, full) for colour in colours]
    gentle = all(abs(new - old) < 0.1 for old, new in pairwise(levels))
    return gentle and min(levels) > 0.15 and max(levels) - min(levels) > 0.3


def leds(harness):
    """Each seat's LED, as on, off or blinking."""
    states = zip(*(frame.seats for frame in film(harness)), strict=True)
    return ["on" if all(seen) else "blinking" if any(seen) else "off" for seen in states]


def test_a_token_is_steady_and_dim_and_the_movers_chip_bright():
    harness = TABLE.cocawount("roll 3", "move 1 +3")
    assert lit(harness) == {32, 57, 17, 35}
    for colour, token in zip(COLOURS, (32, 57, 17), strict=False):
        assert 0.3 < steady(at(harness, token), colour) < 0.6
    assert at(harness, 35) == [RED]


def test_a_freed_chip_pulses_slowly():
    harness = TABLE.cocawount(*FREEING)
    assert pulses(at(harness, 57), BLUE)
    assert at(harness, 57).count(BLUE) <= 3


def test_a_slice_flashes_once_as_a_chip_is_freed():
    harness = Cast(2).cocawount("roll 5").press("forward")
    for spot in (17, 77, 97):
        flash, dark = at(harness, spot, after=0)
        assert (share(flash, BLUE) > 0.5, dark) == (True, OFF)
    assert at(harness.roll(2).press("forward"), 77, after=0) == [OFF]


def test_the_selected_chip_blinks_twice_a_second_between_faint_landings():
    harness = TABLE.cocawount("roll 4")
    assert at(harness, 32, seconds=2) == [OFF, RED] * 4
    assert lit(harness) == {28, 32, 36, 57, 17}
    assert steady(at(harness, 28), RED) == steady(at(harness, 36), RED) < 0.3


def test_a_landing_that_the_rules_forbid_is_not_lit():
    harness = Cast(2).cocawount(*FREEING, "roll 6", tokens=(32, 97)).press("next")
    assert lit(harness) == {32, 37, 91, 97}


def test_figurines_are_bright_and_the_selected_one_shows_its_reach():
    harness = TABLE.coresachi("roll 3", coins=20).press("next forward")
    assert at(harness, 34 + SHIFT) == [RED]
    assert at(harness, 46 + SHIFT, seconds=1) == [OFF, BLUE] * 2
    middle = {spot - SHIFT for spot in lit(harness)} & set(range(22, 69))
    assert middle == {34, *range(42, 49), 56}
    assert steady(at(harness, 42 + SHIFT), BLUE) < 0.3


def test_colours_on_a_shared_space_take_turns_and_never_blend():
    harness = Cast(7).coresachi(figurines=(45,) * 7, kiosk=KIOSK)
    assert sorted(at(harness, 45 + SHIFT, seconds=7)) == sorted(COLOURS)


@pytest.mark.parametrize("pause", [0, 0.3, 0.7, 1.4])
def test_the_selected_piece_comes_first_on_a_shared_space_and_at_once(pause):
    harness = TABLE.at("coresachi", "roll 3").wait(pause).press("next")
    assert at(harness, 45 + SHIFT, after=0, seconds=0.45) == [BLUE]


def test_a_stack_lies_across_the_track_with_its_own_space_brightest():
    seen = still(by_lights(Cast(4).at("coresachi")))
    assert sorted(seat for seat, _ in seen.values()) == [1, 2, 3, 4]
    levels = {spot: round(level, 1) for spot, (_, level) in seen.items()}
    assert levels == {10: 0.4, 30: 0.4, 45 + SHIFT: 1, 70: 0.4}


@pytest.mark.parametrize("seed", range(60))
def test_one_picture_shows_every_figurine_once_and_only_real_spaces_are_bright(seed):
    dice = random.Random(seed)
    players, coin, width = dice.randint(4, 7), dice.randint(20, 42), dice.randint(0, 2)
    spaces = [dice.randint(45 - width, 45 + width) for _ in range(players)]
    harness = by_lights(Cast(players).coresachi(figurines=spaces, coins=coin))
    seen = still(harness, after=dice.uniform(0, 7))
    assert sorted(seat for seat, _ in seen.values()) == list(range(1, players + 1))
    bright = {spot: seat for spot, (seat, level) in seen.items() if level > 0.5}
    assert bright.keys() == {space + SHIFT for space in spaces}
    for spot, (seat, _) in seen.items():
        home = spaces[seat - 1] + SHIFT
        assert spot == home if spot in bright else abs(spot - home) > 10
        assert all((spot - other) % 20 for other in bright.keys() - {home})
    assert at(harness, coin + SHIFT) == at(harness, 90 - coin + SHIFT) == [AMBER]


def test_where_the_lights_are_the_pieces_the_selected_one_never_leaves_its_space_or_goes_dark():
    harness = by_lights(TABLE.at("coresachi", "roll 3")).press("next")
    assert {round(share(colour, BLUE), 1) for colour in at(harness, 45 + SHIFT)} == {0.7, 1}


def test_nor_does_the_coins_next_space_hide_a_figurine():
    harness = by_lights(TABLE.coresachi(figurines=(45, 21, 50), coins=20))
    assert at(harness, 21 + SHIFT) == [BLUE]


@pytest.mark.parametrize(
    ("game", "face"),
    [*(("cocawount", face) for face in range(2, 7)), *(("coresachi", face) for face in (1, 5, 8))],
)
def test_the_roll_is_counted_out_at_the_centre_once_the_die_lies_still(game, face):
    harness = getattr(TABLE, game)().roll(face)
    pips = set(PIPS[harness.position.game.sides][:face])
    assert signed(harness, 1, after=0.3) == signed(harness, 1, after=2) == set()
    assert signed(harness, 1) == pips
    assert lit(harness, seconds=0.5) & set(range(91, 101)) == pips


def test_the_roll_makes_way_for_pieces_at_the_centre():
    harness = Cast(2).cocawount(*FREEING, tokens=(32, 97)).roll(6)
    assert signed(harness, 1) == {0, 1, 2, 4, 5, 6}


def test_a_bust_is_a_cross_and_one_pip_in_the_busted_colour_round_the_pieces():
    harness = TABLE.cocawount().roll(1)
    assert signed(harness, 1, after=0.3) == signed(harness, 1, after=2) == set()
    assert signed(harness, 1) == CROSS - {17, 32, 57} | {100}
    assert [still(harness)[spot][0] for spot in (32, 57, 17)] == [1, 2, 3]


def test_a_freeing_shows_when_the_same_press_has_rolled_again():
    harness = playing_quickly(Cast(2).cocawount("roll 5")).roll(2)
    assert signed(harness, 2, after=0.3) == signed(harness, 2, after=1.5) == set()
    assert (signed(harness, 2), signed(harness, 1)) == ({17, 77}, {100, 99})  # 97 is the roll's


def test_a_ring_in_her_colour_marks_where_a_player_went_out():
    harness = TABLE.coresachi(figurines=(45, 35, 50)).roll(1).press("next back stop")
    coin = 34 + SHIFT
    ring = {coin + step for step in (-21, -20, -19, -1, 19, 20)}  # less the coins' next spaces
    assert (signed(harness, 2), signed(harness, 2, after=3.1)) == (ring, set())
    assert at(harness, coin, after=0) == [AMBER]


def test_players_who_go_out_together_share_the_ring_inside_the_winners_rim():
    harness = TABLE.coresachi(figurines=(45, 40, 40), coins=39).roll(1).press("forward stop")
    assert [len(signed(harness, seat)) for seat in (2, 3)] == [4, 4]
    assert pulses(at(harness, 0), RED)


def test_the_next_press_ends_a_sign():
    assert signed(TABLE.cocawount().roll(1).wait(1.1).roll(3), 1) == set()


@pytest.mark.parametrize(
    ("build", "wanted"),
    [
        (lambda: TABLE.cocawount().roll(1), [{False, True}, {True}, {False}]),
        (
            lambda: TABLE.coresachi(figurines=(45, 45, 34)).roll(1).press("forward stop"),
            [{False}, {True}, {False, True}],
        ),
    ],
    ids=["bust", "out"],
)
def test_a_setback_blinks_its_seats_led_beside_the_warning(build, wanted):
    shown = film(build(), after=0.4, seconds=1)
    assert [{frame.seats[seat] for frame in shown} for seat in range(3)] == wanted
    assert all(frame.warning for frame in shown)


def test_the_coins_are_amber_with_a_dim_trail_and_their_next_spaces_pulse():
    harness = TABLE.coresachi("roll 1", coins=20)
    for coin, inwards in ((20, 1), (70, -1)):
        assert at(harness, coin + SHIFT) == [AMBER]
        assert pulses(at(harness, coin + inwards + SHIFT), AMBER)
        assert at(harness, coin + 2 * inwards + SHIFT) == [OFF]
    (first, *_) = film(TABLE.coresachi(coins=20))
    behind = {first.spots[space + SHIFT] for space in (*range(1, 20), *range(71, 90))}
    assert 0.3 < steady(behind, AMBER) < 0.6
    assert lit(harness) <= {*range(1 + SHIFT, 90 + SHIFT), PIPS[8][0]}


def test_a_coin_that_has_just_moved_is_steady_and_outshines_the_space_that_it_takes_next():
    for frame in film(TABLE.coresachi("roll 1", "move 1 +1", coins=20)):
        assert frame.spots[21 + SHIFT] == AMBER
        assert max(frame.spots[21 + SHIFT]) > 1.4 * max(frame.spots[22 + SHIFT])


def test_no_coins_show_before_they_are_placed():
    assert lit(TABLE.at("coresachi")) == {45 + SHIFT}


def test_destinations_pulse_until_the_next_roll_unless_the_lights_are_the_pieces():
    turn = (*FREEING, "roll 6", "move 3 -6", "stop")
    harness = TABLE.cocawount(*turn)
    assert pulses(at(harness, 37, after=100), RED)
    assert pulses(at(harness, 11, after=100), WHITE)
    assert steady(at(harness.roll(2), 11), WHITE) < 0.6
    assert steady(at(TABLE.cocawount(*turn, kiosk=KIOSK), 11), WHITE) < 0.8
    assert steady(at(by_lights(TABLE.cocawount(*turn)), 11), WHITE) < 0.8


def test_the_rim_takes_the_winners_colour_and_hides_no_piece():
    harness = won(TABLE)
    assert pulses(at(harness, 0), RED)
    assert steady(at(harness, 17), WHITE)


def test_setup_gives_each_colour_its_number_of_lights():
    (frame,) = film(TABLE.sit().press("next back"))
    assert [frame.spots.count(colour) for colour in COLOURS] == [1, 2, 3, 4, 5, 6, 7]


def test_a_correction_blinks_the_piece_in_hand_where_it_would_go():
    harness = menu(TABLE, "Correct position").press("roll next forward")
    assert (at(harness, 46 + SHIFT, seconds=0.5), at(harness, 45 + SHIFT)) == ([OFF, BLUE], [OFF])


def test_the_self_test_walks_every_spot_and_counts_out_the_colours():
    walk = film(check(TABLE, 3), seconds=20.1, after=0.01)
    assert [frame.spots.index(WHITE) for frame in walk] == list(range(101))
    (frame,) = film(check(TABLE, 4))
    primaries = (255, 0, 0), (0, 255, 0), (0, 0, 255)
    assert [frame.spots.count(colour) for colour in primaries] == [1, 2, 3]


def test_brightness_follows_the_setting_and_sleep_puts_everything_out():
    harness = TABLE.coresachi("roll 1")
    levels = [film(switch_on(harness, brightness=level))[0].brightness for level in (1, 3, 5)]
    assert levels == [0.2, 0.6, 1]
    (frame,) = film(harness.send(Sleep()))
    assert (set(frame.spots), any(frame.seats), frame.warning) == ({OFF}, False, False)


@pytest.mark.parametrize(
    ("sheet", "name", "wanted"),
    [
        ("cocawount", "Tokens to move", "off on off"),
        ("cocawount", "Standings", "on blinking blinking"),
        ("coresachi", "Another rival", "on blinking off"),
        ("result", "The winner", "blinking off off"),
    ],
)
def test_the_plain_leds(sheet, name, wanted):
    assert leds(SHEETS[sheet][name](TABLE)) == wanted.split() + ["off"] * 4


@pytest.mark.parametrize(("space", "warned"), [(28, True), (29, False), (61, False), (62, True)])
def test_the_warning_led_lights_within_a_roll_of_a_coin(space, warned):
    harness = TABLE.coresachi(figurines=(space, 21, 45), coins=20)
    assert {frame.warning for frame in film(harness)} == {warned}


@pytest.mark.parametrize(
    ("layout", "pixels"),
    [
        ({}, (2, 21)),
        ({"reversed": True}, (98, 79)),
        ({"offset": 3}, (5, 24)),
        ({"layout": "spokes"}, (11, 9)),
        ({"map": tuple(range(0, 202, 2))}, (4, 42)),
    ],
    ids=["spiral", "reversed", "offset", "spokes", "a list"],
)
def test_a_pixel_map_moves_each_space_to_its_own_pixel(tmp_path, layout, pixels):
    config = Config(strip=StripConfig(**layout), leds=LedsConfig(seats=(4, 13)))
    record = "game cocawount\nplayers 2\nsetup 2 21 turn 1"
    with DaemonHarness(tmp_path, config, record) as harness:
        harness.spots()
        shown = {pixel: rgb for pixel, rgb in enumerate(harness.rig.strip.pixels) if any(rgb)}
        strongest = {pixel: "rgb"[rgb.index(max(rgb))] for pixel, rgb in shown.items()}
        assert strongest == dict(zip(pixels, "rb", strict=True))
        assert harness.rig.seat_leds() == (True, False)
