"""Coresachi's printed board and card: two paths of arrows, which brighten until they meet on 45."""

import math
from collections.abc import Iterator

from firmware_host.common.structs import replace
from firmware_host.games.spiral import spot_of
from firmware_host.kit.design import Design
from firmware_host.kit.palette import CREAM, GOLD, INK, PALE_GOLD, RED, tone
from firmware_host.kit.paper.shapes import BOLD, Circle, Line, Shape, Text, polar
from firmware_host.kit.track import PIECE_RADIUS, Track
from firmware_host.table import say

from .rules import CORESACHI, MIDDLE, MIRROR, SHORT_GAME_COIN

FIRST, LAST = CORESACHI.spaces[0], CORESACHI.spaces[-1]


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
        yield Text(track.place(spot, 19), "START", 7.5, BOLD, CREAM, "middle")


def _space(track: Track, space: int) -> Iterator[Shape]:
    spot = spot_of(CORESACHI, space)
    at, ring = track.centre(spot), PIECE_RADIUS - 0.5 if track.lit else 10.2
    yield from track.tile(spot, _colour(space))
    if space in (FIRST, LAST):
        yield from (track.arrow(spot, GOLD), Circle(at, ring, PALE_GOLD, INK, 0.5))
    elif space in (SHORT_GAME_COIN, MIRROR - SHORT_GAME_COIN):
        yield Circle(at, ring, None, INK, 0.45, dash=ring * math.tau / 48)
    yield track.number(spot, space)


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
        "back": "Step the selected figurine back. Hold it to spend the rest.",
        "forward": "Step the selected figurine forward. Hold it to spend the rest.",
        "next": "Select another figurine. Hold it for a hint, if hints are on.",
        "undo": "Share the same roll afresh. Hold it for the menu or a new game.",
    },
    warning="Coins",
    quick_play=say(
        "After a roll, the screen shows the usual move: your figurine inwards, and any steps"
        " left over push a rival outwards. STOP plays what is shown."
    ),
    quick_buttons={"stop": "Play what the screen shows, and pass the turn."},
    source=say("Source: {source}", source="Attu Project wiki"),
    cutouts={"Figurines": "standing", "Coins": "neutral pair"},
    folds=True,
    lights=say(
        "Figurines shine in their seats' colours, and the selected one blinks. The coins are "
        "amber, and the spaces that they take next pulse."
    ),
)
