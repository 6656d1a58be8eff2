"""Cocawount's printed board and card: a colour wheel, with one colour for each slice."""

from collections.abc import Iterator

from firmware_host.games.spiral import spot_of
from firmware_host.kit.design import Design
from firmware_host.kit.palette import CREAM, GOLD, INK, PALE_GOLD, tone
from firmware_host.kit.paper.shapes import BOLD, Circle, Line, Shape, Text, polar, rectangle, star
from firmware_host.kit.track import HUB, RIM, Track, aside, edge
from firmware_host.table import say

from .rules import COCAWOUNT, FINISH, SHORT_GAME_LEAD, SLICES, STARTING_SPACES


def _colours(space: int) -> tuple[str, str]:
    """Return a slice's tile and background colours. Shades alternate, for the colour-blind."""
    hue = 25 + 360 * (space % SLICES) / SLICES
    if space % 2:
        return tone(0.93, 0.05, hue), tone(0.50, 0.085, hue)
    return tone(0.80, 0.105, hue), tone(0.38, 0.075, hue)


def _spiral(track: Track) -> Iterator[Shape]:
    for number in range(SLICES):
        arc = [polar(RIM, (number + step / 12 - 0.5) / SLICES) for step in range(13)]
        yield Line([(0, 0), *arc], fill=_colours(number)[1])
        yield Line(_ray(number), fill=_colours(number)[0])
    for space in COCAWOUNT.spaces:
        spot = spot_of(COCAWOUNT, space)
        at_an_end = space in (0, FINISH)
        yield from track.tile(spot, CREAM if at_an_end else _colours(space)[0])
        if space == FINISH:
            yield Line(star(track.centre(spot), 11.5, 9.6, 16), INK, 0.3, PALE_GOLD)
        else:
            yield from track.arrow(spot + 0.5, CREAM)
        yield from track.window(spot)
        yield track.number(spot, space, grown=0.78 if space == FINISH else 1)
        yield from _starting_marks(track, space)
    yield from _run_up(track)


def _ray(number: int) -> list[tuple[float, float]]:
    """Return the triangle on the hub that points along a slice, to lead the eye across the laps."""
    corners = ((HUB - 1, -0.3), (HUB + 5.5, 0), (HUB - 1, 0.3))
    return [polar(radius, (number + side) / SLICES) for radius, side in corners]


def _run_up(track: Track) -> Iterator[Shape]:
    """Draw three stripes that lead into the first space."""
    for stripe in range(3):
        start, end = -0.56 - 0.1 * stripe, -0.62 - 0.085 * stripe
        sides = [*edge(start, end, track.outer), *edge(end, start, track.inner)]
        yield Line(sides, fill=CREAM)


def _starting_marks(track: Track, space: int) -> Iterator[Shape]:
    """Draw a badge, such as "3P", for each number of players that has a start on this space."""
    spot = spot_of(COCAWOUNT, space)
    counts = [players for players, spaces in STARTING_SPACES.items() if space in spaces]
    if len(counts) == len(STARTING_SPACES):
        yield Text(track.centre(spot, -20), "START", 6.4, BOLD, INK, "middle")
        tip = ((12, 1), (22, 1), (22, 3.6), (28, 0), (22, -3.6), (22, -1), (12, -1))
        yield Line([aside(spot, along, track.middle + out) for along, out in tip], fill=INK)
        return
    for players, along in zip(counts, (-16, 16, 27), strict=False):
        at = track.centre(spot, along)
        yield Circle(at, 4.8, INK)
        yield Text(at, f"{players}P", 4.6, BOLD, CREAM, "middle")


def _emblem() -> Iterator[Shape]:
    yield Line(rectangle(-12, -12, 24, 24, 4.5), GOLD, 0.8, CREAM)
    for x, y in ((-6, -6), (6, -6), (0, 0), (-6, 6), (6, 6)):
        yield Circle((x, y), 2.3, INK)


DESIGN = Design(
    motto="One more roll?",
    spiral=_spiral,
    emblem=_emblem,
    notes={
        "Where to start": tuple(
            f"{players}P on {', '.join(map(str, spaces))}"
            for players, spaces in STARTING_SPACES.items()
        ),
        "Your turn": (
            "Roll and move a chip either way.",
            "Roll again, if you dare.",
            "Stop, and tokens join their chips.",
            "Bust on a one: chips go back.",
        ),
        "Slices": (
            "Land in a wedge of one colour.",
            "Free its rival chips, on any lap.",
            "Move them with later rolls.",
        ),
        "Winning": (
            "Reach the star, or pass it.",
            f"Short game: all start {SHORT_GAME_LEAD} ahead.",
        ),
    },
    pieces="A token and a flat chip for each player",
    rules={
        "Set up": (
            "Take a token, which marks what is safe, and a chip, which marks what you are "
            "risking. Stack them on your starting space. The first player has 0; with four "
            "players, the others take the spaces marked 4P in order, and so on."
        ),
        "Roll": (
            "On a 2 to 6, move one chip the whole number, forward or back but never below 0. "
            "To begin with, only your own chip can move."
        ),
        "Free rivals": (
            "A slice is a wedge of one colour. End a move in it and the rival chips anywhere in "
            "that wedge are freed: for the rest of this turn you may spend rolls on them, and "
            "their landings free still more. Passing through does nothing."
        ),
        "Stop or bust": (
            "After a move, roll again or stop. If you stop, each token, yours or not, goes to its "
            "chip. Whenever you roll a 1, each chip returns to its token. Either ends your turn."
        ),
        "Win": (
            f"Get your own chip to {FINISH} or beyond, and you have won on the spot. You may not "
            "push a rival's chip that far."
        ),
        "Short game": f"Everybody starts {SHORT_GAME_LEAD} spaces further on.",
    },
    buttons={
        "roll": "Roll, or roll again. There is no taking it back.",
        "stop": "Keep what you have, and pass the turn.",
        "back": "Move the selected chip back.",
        "forward": "Move the selected chip forward.",
        "next": "Select another chip. Hold it for a hint, if hints are on.",
        "undo": "Take back a move or a stop. Hold it for the menu or a new game.",
    },
    lights=say(
        "A dim light is a token, and a bright one is the mover's chip. A freed chip pulses "
        "slowly, and the selected one blinks."
    ),
)
