"""Coresachi's printed board and card: warm colours at both ends, cooling towards the middle."""

import math
from collections.abc import Iterator

from firmware_host.games.spiral import spot_of
from firmware_host.kit.design import Design
from firmware_host.kit.palette import CREAM, GOLD, INK, PALE_GOLD, tone
from firmware_host.kit.paper.shapes import BOLD, Circle, Line, Point, Shape, Text, polar, star
from firmware_host.kit.track import RIM, Track, edge
from firmware_host.table import say

from .rules import CORESACHI, MIDDLE, MIRROR, SHORT_GAME_COIN

FIRST, LAST = CORESACHI.spaces[0], CORESACHI.spaces[-1]
NIGHT = "#27325c"
RED = "#c8322b"


def _colour(space: int) -> str:
    """Return a space's colour. Mirrored spaces match, and every fifth is darker, to count by."""
    hue = 205 - 170 * abs(space - MIDDLE) / (MIDDLE - FIRST)
    return tone(0.80, 0.115, hue) if space % 5 == 0 else tone(0.91, 0.065, hue)


def _spiral(track: Track) -> Iterator[Shape]:
    yield Circle((0, 0), RIM, NIGHT)
    for space in CORESACHI.spaces:
        if space != MIDDLE:
            yield from _space(track, space)
    yield from _middle(track)
    yield from _trail(track, spot_of(CORESACHI, FIRST), -1)
    yield from _trail(track, spot_of(CORESACHI, LAST), 1)


def _space(track: Track, space: int) -> Iterator[Shape]:
    spot = spot_of(CORESACHI, space)
    ring = (track.outer - track.inner) / 2 - 1.4
    way = 1 if space < MIDDLE else -1
    yield from track.tile(spot, _colour(space))
    if space in (FIRST, LAST):
        yield from _coin(track.centre(spot), ring)
    elif space in (SHORT_GAME_COIN, MIRROR - SHORT_GAME_COIN):
        yield Circle(track.centre(spot), ring, None, INK, 0.45, dash=ring * math.tau / 48)
    yield from track.arrow(spot + way / 2, PALE_GOLD, way)
    yield from track.window(spot)
    yield track.number(spot, space)


def _middle(track: Track) -> Iterator[Shape]:
    spot = spot_of(CORESACHI, MIDDLE)
    yield from track.tile(spot, RED)
    for along in (-18.5, 18.5):
        yield Line(star(track.centre(spot, along), 4, 1.4, 4), fill=PALE_GOLD)
    yield from track.window(spot)
    yield track.number(spot, MIDDLE, CREAM, grown=1.6)


def _coin(at: Point, radius: float) -> Iterator[Shape]:
    yield Circle(at, radius, PALE_GOLD, GOLD, 0.9)
    yield Circle(at, 0.86 * radius, None, GOLD, 0.5, dash=0.5)


def _trail(track: Track, spot: int, way: int) -> Iterator[Shape]:
    """Draw shrinking stars along the part of the spiral that this game does not use."""
    for step, at in enumerate(edge(spot + 0.8 * way, spot + 5.8 * way, track.middle)[::4]):
        yield Line(star(at, 5.5 - 0.32 * step, 1.9 - 0.11 * step, 4), fill=PALE_GOLD)


def _emblem() -> Iterator[Shape]:
    """Draw an eight-sided die, seen face on."""
    corners = [polar(15, sixth / 6) for sixth in range(6)]
    yield Line(corners, GOLD, 0.8, PALE_GOLD)
    yield Line(corners[::2], GOLD, 0.6, CREAM)
    yield Text((0, 0.6), "d8", 7.5, BOLD, INK, "middle")


DESIGN = Design(
    motto="The coins are closing in",
    spiral=_spiral,
    emblem=_emblem,
    notes={
        "Where to start": (
            "Figurines on the red space.",
            "Coins on the ends, after a round.",
            "Short game: coins on the rings.",
        ),
        "Your turn": (
            "Roll the eight-sided die.",
            "Share it among any figurines.",
            "Step both coins toward the red.",
        ),
        "The coins": ("Stay between them.", "Out goes whoever they land on."),
        "Winning": ("Outlast everybody else.", "Draw if the last fall together."),
    },
    pieces="A figurine for each player, and two coins",
    rules={
        "Set up": f"Stand everybody's figurine on {MIDDLE}. Keep two coins beside the board.",
        "Roll and share": (
            "Spend the roll one step at a time on any figurines you like, your own included. "
            "Each goes one way only in a turn. They can share a space and pass one another, but "
            "cannot leave the board or touch a coin. Spend it all, or as much as there is room "
            "for."
        ),
        "The coins": (
            f"When the first round ends, lay the coins on {FIRST} and {LAST}. From then on, each "
            f"turn ends with both coins coming one space nearer to {MIDDLE}."
        ),
        "Going out": (
            "If a coin comes down on your space, you are out: take your figurine off, and sit "
            "out the remaining turns."
        ),
        "Win": (
            "Outlast everyone else. If the coins take the last figurines at a stroke, those "
            "players draw."
        ),
        "Short game": (
            f"Begin with the coins already on {SHORT_GAME_COIN} and {MIRROR - SHORT_GAME_COIN}, "
            "the two ringed spaces."
        ),
    },
    buttons={
        "roll": "Roll. There is no taking it back.",
        "stop": "Finish your turn, once the roll is spent.",
        "back": "One step back. Hold it to spend the rest.",
        "forward": "One step forward. Hold it to spend the rest.",
        "next": "Select another figurine. Hold it for a hint, if hints are on.",
        "undo": "Share the same roll afresh. Hold it for the menu or a new game.",
    },
    warning="Coins",
    lights=say(
        "Figurines shine in their seats' colours, and the selected one blinks. The coins are "
        "amber, and the spaces that they take next pulse."
    ),
)
