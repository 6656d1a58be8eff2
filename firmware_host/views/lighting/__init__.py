"""Compute the colours of the strip and the states of the plain LEDs at a given time."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from firmware_host.games import PLAYERS
from firmware_host.games.spiral import SPOTS
from firmware_host.table import Table
from firmware_host.table.cues import CueKind
from firmware_host.table.scenes import Check, Dialog, SelfTest
from firmware_host.views.game_view import Glow, Lamp
from firmware_host.views.graphics.dice_pictures import tumble_ends
from firmware_host.views.screens import brightness
from firmware_host.views.screens.self_test_screens import lit_spot
from firmware_host.views.timing import ViewClock

from .lamps import LampPlan, lamp_plan

Rgb = tuple[int, int, int]

OFF, WHITE, AMBER = (0, 0, 0), (255, 255, 255), (255, 176, 0)
FRAME_SECONDS = 0.05
BLINK_SECONDS = 0.5
PULSE_SECONDS = 2.0
TURN_SECONDS = 1.0  # for each colour on a shared space
FLASH_SECONDS = 0.4
# Brightness as a fraction of the sRGB colour, which is close to how the eye sees it.
LEVELS = {Glow.FAINT: 0.25, Glow.DIM: 0.45, Glow.BRIGHT: 1.0, Glow.FLASH: 0.8}
PULSES = {Glow.PULSE: (0.3, 1.0), Glow.GLIMMER: (0.2, 0.55)}
_TEST_LEVEL = 110  # low, as the set-up lights every pixel of a strip whose supply is unknown
# One red, two green and three blue lights: a wrong order shows by counting.
_COLOUR_CHECK = ((255, 0, 0), OFF, *[(0, 255, 0)] * 2, OFF, *[(0, 0, 255)] * 3)


class Lights(NamedTuple):
    spots: tuple[Rgb, ...]
    brightness: float
    seats: tuple[bool, ...]
    warning: bool
    until: float


def lights(table: Table, now: float, colours: Sequence[Rgb]) -> Lights:
    clock = ViewClock(now)
    spots: dict[int, Rgb]
    if table.dark:
        spots, leds = {}, [False] * (PLAYERS[-1] + 1)
    elif isinstance(table.scene, SelfTest):
        spots, leds = _self_test(table.scene, clock)
    elif isinstance(table.scene, Dialog) and (light := table.scene.question.light):
        red, green, blue = (_TEST_LEVEL * (light == channel) for channel in "rgb")
        spots, leds = dict.fromkeys(range(SPOTS), (red, green, blue)), [False] * (PLAYERS[-1] + 1)
    else:
        plan = lamp_plan(table, clock)
        spots, leds = _strip(table, plan.lamps, clock, colours), _leds(table, plan, clock)
    strip = tuple(spots.get(spot, OFF) for spot in range(SPOTS))
    return Lights(strip, brightness(table), tuple(leds[:-1]), leds[-1], clock.until)


def _strip(
    table: Table, lamps: Iterable[Lamp], clock: ViewClock, colours: Sequence[Rgb]
) -> dict[int, Rgb]:
    backgrounds: dict[int, Lamp] = {}
    pieces: dict[int, dict[int | None, Lamp]] = defaultdict(dict)
    for lamp in lamps:
        if lamp.glow not in (Glow.FAINT, Glow.FLASH):
            pieces[lamp.space][lamp.seat] = lamp
        elif lamp.glow is Glow.FAINT or _flashing(table, clock):
            backgrounds[lamp.space] = lamp
    shown = backgrounds | {
        spot: _alternating(table, here.values(), clock) for spot, here in pieces.items()
    }
    levels = {glow: _level(table, glow, clock) for glow in {lamp.glow for lamp in shown.values()}}
    return {
        spot: _scaled(colours[lamp.seat - 1] if lamp.seat else AMBER, levels[lamp.glow])
        for spot, lamp in shown.items()
    }


def _flashing(table: Table, clock: ViewClock) -> bool:
    return table.cue.kind is CueKind.BONUS and clock.before(table.cue.at + FLASH_SECONDS)


def _alternating(table: Table, sharing: Iterable[Lamp], clock: ViewClock) -> Lamp:
    """Choose which of the lamps on one spot to show now. They alternate, the selected one first."""
    lamps = sorted(sharing, key=lambda lamp: lamp.glow is not Glow.BLINK)
    if len(lamps) == 1:
        return lamps[0]
    # They alternate in time with the blink, so that the two never add up to a flicker.
    since = _last_change(table) if lamps[0].glow is Glow.BLINK else 0.0
    return lamps[clock.count(TURN_SECONDS, since) % len(lamps)]


def _level(table: Table, glow: Glow, clock: ViewClock) -> float:
    if glow is Glow.BLINK:
        return float(_blink(table, clock))
    if glow in PULSES:
        low, high = PULSES[glow]
        phase = clock.count(FRAME_SECONDS) * FRAME_SECONDS / PULSE_SECONDS
        return low + (high - low) * (1 + math.cos(math.tau * phase)) / 2
    return LEVELS[glow]


def _blink(table: Table, clock: ViewClock) -> bool:
    """Whether a blinking light is on. A press holds it on for a beat, so taps add no flashes."""
    halves = clock.count(BLINK_SECONDS / 2, _last_change(table))
    return halves < 2 or halves % 2 == 1


def _last_change(table: Table) -> float:
    return max(table.cue.at, tumble_ends(table))


def _scaled(colour: Rgb, level: float) -> Rgb:
    red, green, blue = colour
    return round(red * level), round(green * level), round(blue * level)


def _leds(table: Table, plan: LampPlan, clock: ViewClock) -> list[bool]:
    seats = range(1, PLAYERS[-1] + 1)
    lit = {*plan.steady, *(plan.blinking if plan.blinking and _blink(table, clock) else ())}
    return [*(seat in lit for seat in seats), plan.warning]


def _self_test(scene: SelfTest, clock: ViewClock) -> tuple[dict[int, Rgb], list[bool]]:
    leds = range(PLAYERS[-1] + 1)
    if scene.check is Check.WALK:
        spot = lit_spot(scene, clock)
        return {spot: WHITE}, [led == spot % len(leds) for led in leds]
    checking = scene.check is Check.COLOURS
    return dict(enumerate(_COLOUR_CHECK if checking else ())), [checking for _ in leds]
