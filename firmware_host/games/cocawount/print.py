"""Cocawount's printed board and card: a colour wheel, with one colour for each slice."""

from collections.abc import Iterator

from firmware_host.games.spiral import spot_of
from firmware_host.kit.design import Design, words_beside
from firmware_host.kit.palette import CREAM, GOLD, INK, PALE_GOLD, tone
from firmware_host.kit.paper.shapes import BOLD, Circle, Line, Shape, Text, polar, rectangle, star
from firmware_host.kit.track import RIM, Track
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
        start, _ = track.ends(number)
        arc = [polar(RIM, (start + step / 12) / SLICES + track.turned / 2) for step in range(13)]
        yield Line([(0, 0), *arc], fill=_colours(number)[1])
    yield track.arrow(0, CREAM)
    for space in COCAWOUNT.spaces:
        spot = spot_of(COCAWOUNT, space)
        yield from track.tile(spot, CREAM if space in (0, FINISH) else _colours(space)[0])
        if space == FINISH:
            yield Line(star(track.centre(spot), 9, 7.6, 16), INK, 0.3, PALE_GOLD)
        yield track.number(spot, space, grown=0.64 if space == FINISH else 1)
        yield from _starting_marks(track, space)


def _starting_marks(track: Track, space: int) -> Iterator[Shape]:
    """Draw a badge, such as "3P", for each number of players that has a start on this space."""
    spot = spot_of(COCAWOUNT, space)
    counts = [players for players, spaces in STARTING_SPACES.items() if space in spaces]
    if len(counts) == len(STARTING_SPACES):
        yield Text(track.centre(spot, -19), track.read(say("START")), 7, BOLD, INK, "middle")
        return
    places = (-13, -23, -33) if track.lit else (-16, 16, 26)
    for players, along in zip(counts, places, strict=False):
        at = track.centre(spot, along)
        yield Circle(at, 4.6, INK)
        yield Text(at, track.read(say("{players}P", players=players)), 4.6, BOLD, CREAM, "middle")


def _emblem() -> Iterator[Shape]:
    yield Line(rectangle(-12, -12, 24, 24, 4.5), GOLD, 0.8, CREAM)
    for x, y in ((-6, -6), (6, -6), (0, 0), (-6, 6), (6, 6)):
        yield Circle((x, y), 2.3, INK)


_WORDS = words_beside(__file__, lead=SHORT_GAME_LEAD, goal=FINISH)
_STARTS = tuple(
    say("{players}P on {spaces}", players=players, spaces=", ".join(map(str, spaces)))
    for players, spaces in STARTING_SPACES.items()
)
DESIGN = Design(
    spiral=_spiral,
    emblem=_emblem,
    notes={say("Where to start"): _STARTS, **_WORDS.pop("notes")},
    pieces="A token and a flat chip for each player",
    source=say("Source: {source}", source="bumblebeagle.org/gameideas/cocawount.html"),
    cutouts={say("Tokens"): "standing", say("Chips"): "flat"},
    **_WORDS,
)
