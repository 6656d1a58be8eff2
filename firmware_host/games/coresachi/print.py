"""Coresachi's printed board and card: two paths of arrows, which brighten until they meet on 45."""

import math
from collections.abc import Iterator

from firmware_host.common.structs import replace
from firmware_host.games.spiral import spot_of
from firmware_host.kit.design import Design, words_beside
from firmware_host.kit.palette import CREAM, GOLD, INK, PALE_GOLD, RED, tone
from firmware_host.kit.paper.shapes import BOLD, Circle, Line, Shape, Text, polar
from firmware_host.kit.track import PIECE_RADIUS, Track
from firmware_host.table import say

from .rules import CORESACHI, MIDDLE, MIRROR, SHORT_GAME_COIN

FIRST, LAST = CORESACHI.spaces[0], CORESACHI.spaces[-1]
RINGS = SHORT_GAME_COIN, MIRROR - SHORT_GAME_COIN


def _colour(space: int) -> str:
    """Return a space's colour. Each coin's path has its hue, and brightens towards 45."""
    far = abs(space - MIDDLE) / (MIDDLE - FIRST)
    hue = 100 - 35 * far if space < MIDDLE else 205 + 55 * far
    return tone(0.97 - 0.31 * far**0.8, 0.035 + 0.1 * far**0.6, hue)


def _spiral(track: Track) -> Iterator[Shape]:
    track = replace(track, tip=0.15)
    for space in CORESACHI.spaces:
        if space != MIDDLE:
            yield from _space(replace(track, way=1 if space < MIDDLE else -1), space)
    spot, middle = spot_of(CORESACHI, MIDDLE), replace(track, way=0)
    yield from middle.tile(spot, RED)
    number = middle.number(spot, MIDDLE, CREAM, grown=1.6 if track.lit else 1.2)
    yield replace(number, at=middle.centre(spot, -5)) if track.lit else number
    if track.lit:
        yield Text(track.place(spot, 19), track.read(say("START")), 7.5, BOLD, CREAM, "middle")


def _space(track: Track, space: int) -> Iterator[Shape]:
    spot = spot_of(CORESACHI, space)
    at, ring = track.centre(spot), PIECE_RADIUS - 0.5 if track.lit else 10.2
    yield from track.tile(spot, _colour(space))
    if space in (FIRST, LAST):
        yield from (track.arrow(spot, GOLD), Circle(at, ring, PALE_GOLD, INK, 0.5))
    elif space in RINGS:
        yield Circle(at, ring, None, INK, 0.45, dash=ring * math.tau / 48)
    yield track.number(spot, space)


def _emblem() -> Iterator[Shape]:
    """Draw an eight-sided die, seen face on."""
    corners = [polar(15, sixth / 6) for sixth in range(6)]
    yield Line(corners, GOLD, 0.8, PALE_GOLD)
    yield Line(corners[::2], GOLD, 0.6, CREAM)
    yield Text((0, 0.6), "d8", 7.5, BOLD, INK, "middle")


DESIGN = Design(
    spiral=_spiral,
    emblem=_emblem,
    pieces="A figurine for each player, and two coins",
    source=say("Source: {source}", source="Attu Project wiki"),
    cutouts={say("Figurines"): "standing", say("Coins"): "neutral pair"},
    folds=True,
    **words_beside(__file__, middle=MIDDLE, first=FIRST, last=LAST, low=RINGS[0], high=RINGS[1]),
)
