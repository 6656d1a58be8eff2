"""Safe for the eyes of the players, and for the panel's own pixels.

A flash is a pair of opposite changes. Every colour channel of every light, every LED and every
pixel counts by itself. Under a stream of presses the panel is judged in patches of 8 by 8 pixels:
there single pixels do turn faster, as the little die spins, but no patch grows lighter for it.
"""

import random

import numpy
import pytest

from firmware_host import views
from firmware_host.games import COCAWOUNT, CORESACHI
from firmware_host.records import Record
from firmware_host.table import deadline
from tests.support.games import random_game
from tests.views.situations import COMPUTER, KIOSK, SHEETS, Cast, menu, switch_on
from tests.views.whole_games import lights, playing_quickly, presses

NOTICEABLE = 0.1  # of full brightness


def panel_levels(table, now):
    screen = views.screen(table, now)
    return numpy.asarray(screen.image).ravel() * screen.brightness, screen.until


def patch_levels(table, now):
    pixels, until = panel_levels(table, now)
    return pixels.reshape(8, 8, 16, 8).mean(axis=(1, 3)).ravel(), until


def light_levels(table, now):
    shown = lights(table, now)
    strip = numpy.array(shown.spots).ravel() / 255
    return numpy.append(strip, [*shown.seats, shown.warning]), shown.until


both_views = pytest.mark.parametrize("view", [panel_levels, light_levels], ids=["panel", "lights"])


def film(view, harness, seconds):
    """Each (time, levels) while the table runs by itself."""
    end = harness.now + seconds
    while harness.now < end:
        levels, until = view(harness.table, harness.now)
        yield harness.now, levels
        harness.wait(max(min(until, deadline(harness.table), end) - harness.now, 0))


def worst_flashes(frames):
    """The most flashes that any one light gives in any one second."""
    frames = iter(frames)
    _, extreme = next(frames)
    rising, recent, worst = numpy.zeros(len(extreme)), [], 0
    for now, levels in frames:
        change = levels - extreme
        further = change * rising > 0
        turned = ~further & (abs(change) >= NOTICEABLE)
        extreme = numpy.where(further | turned, levels, extreme)
        rising = numpy.where(turned, numpy.sign(change), rising)
        recent = [(then, turns) for then, turns in recent if then > now - 1] + [(now, turned)]
        worst = max(worst, sum(turns for _, turns in recent).max())
    return worst / 2


@pytest.mark.parametrize("hertz", [1, 2, 4, 8])
def test_the_meter_counts_a_square_wave_and_a_sine_alike(hertz):
    times = numpy.arange(256) / 64
    wave = (1 + numpy.sin(2 * numpy.pi * hertz * times + 0.1)) / 2
    assert worst_flashes(zip(times, wave.round()[:, None], strict=True)) == hertz
    assert hertz <= worst_flashes(zip(times, wave[:, None], strict=True)) <= hertz + 0.5


@pytest.mark.slow
@both_views
@pytest.mark.parametrize("sheet", SHEETS)
def test_no_screen_flashes_more_than_three_times_a_second(view, sheet):
    for name, build in SHEETS[sheet].items():
        assert worst_flashes(film(view, build(Cast(7)), 3)) <= 3, name


@pytest.mark.slow
@pytest.mark.parametrize("view", [patch_levels, light_levels], ids=["panel", "lights"])
@pytest.mark.parametrize("game", [COCAWOUNT, CORESACHI], ids=lambda game: game.name)
@pytest.mark.parametrize("pause", [0.35, 0.6])
def test_nor_does_a_game_that_is_played_briskly(view, game, pause):
    record = random_game(game, 7, seed=3, limit=60 if game is COCAWOUNT else 20)
    played = presses(Cast(7).sit(Record.begin(record.header)), record)
    assert 0 < worst_flashes(shot for harness in played for shot in film(view, harness, pause)) <= 3


@pytest.mark.slow
@pytest.mark.parametrize("game", [COCAWOUNT, CORESACHI], ids=lambda game: game.name)
@pytest.mark.parametrize("pieces", ["hand", "lights"])
@pytest.mark.parametrize("pause", [0.334, 0.45])
def test_nor_do_the_signs_and_stacks_of_a_whole_game(game, pieces, pause):
    record = random_game(game, 4, seed=5, limit=150)
    played = presses(switch_on(Cast(4).sit(Record.begin(record.header)), pieces=pieces), record)
    shots = (shot for harness in played for shot in film(light_levels, harness, pause))
    assert 0 < worst_flashes(shots) <= 3


@pytest.mark.slow
@pytest.mark.parametrize("game", [COCAWOUNT, CORESACHI], ids=lambda game: game.name)
@pytest.mark.parametrize("pieces", ["hand", "lights"])
@pytest.mark.parametrize("pause", [0.334, 0.4, 0.6])
def test_nor_do_the_lights_in_quick_play_where_every_press_may_roll(game, pieces, pause):
    harness, dice = (
        playing_quickly(switch_on(Cast(7).at(game.name), pieces=pieces)),
        random.Random(1),
    )

    def shots():
        for _ in range(120):
            harness.press("stop") if dice.random() < 0.3 else harness.roll(dice.randint(1, 6))
            yield from film(light_levels, harness, pause)

    assert 0 < worst_flashes(shots()) <= 3
    assert harness.table.match.record.length > 30, "the game has to get under way"


@pytest.mark.slow
@both_views
@pytest.mark.parametrize(
    "build",
    [
        lambda c: c.sit(kiosk=KIOSK),
        lambda c: c.cocawount(kiosk=KIOSK).roll(5),
        lambda c: c.coresachi(seats=COMPUTER),
        lambda c: menu(c, "Correct position").press("roll").edge("forward", True),
    ],
    ids=["attract", "left alone", "computers", "a held button"],
)
def test_nor_does_a_table_that_runs_by_itself(view, build):
    assert 0 < worst_flashes(film(view, build(Cast()), 70)) <= 3


def test_the_invitation_wears_the_panel_lightly_and_evenly():
    harness = Cast().sit(kiosk=KIOSK)
    times, levels = zip(*film(panel_levels, harness, 900), strict=True)
    lit, lengths = numpy.array(levels) > 0, numpy.diff([*times, harness.now])
    wear = lengths @ lit / lengths.sum()
    assert wear.max() < 0.4
    assert abs(numpy.diff(wear.reshape(64, 128))).max() < 0.15, "an edge would burn in"
    assert (wear > 0).mean() > 0.8

    unbroken = longest = numpy.zeros(len(wear))
    for pixels, length in zip(lit, lengths, strict=True):
        unbroken = (unbroken + length) * pixels
        longest = numpy.maximum(longest, unbroken)
    assert longest.max() <= 30
