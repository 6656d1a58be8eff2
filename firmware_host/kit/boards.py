"""A game's board: at full size over the lights, or on one page without them."""

from collections.abc import Iterator

from firmware_host.games import PLAYERS, Game
from firmware_host.games.spiral import BOARD_WIDTH, SPOTS, is_turned
from firmware_host.table import Phrase, say

from .banner import Reader
from .design import design_of
from .palette import CREAM, GOLD, GREY, INK, PALE_GOLD, WHITE
from .paper.shapes import ITALIC, PAGE, SERIF, Circle, Group, Line, Shape, Sheet, Text, rectangle
from .paper.tiles import ruler
from .paper.typesetting import fitted
from .track import HUB, RIM, WINDOW_RADIUS, Track, folded, light

HALF = BOARD_WIDTH / 2
# Pegs in the base hold any game's board over the lights.
PEGS = [(x * (HALF - 12), y * (HALF - 12)) for y in (-1, 1) for x in (-1, 1)]
PEG_RADIUS = 3.0
NOTE_WIDTH = 64.0
SMALL_SCALE, FOLDED_SCALE = 0.38, 0.7
# The pegs take a sheet any way round, but its windows fit only one.
THIS_EDGE = say("This edge goes nearest to the base's outermost light")
PLAYER_COUNT = say("{least} to {most} players", least=PLAYERS[0], most=PLAYERS[-1])
OUTLINE = rectangle(-HALF, -HALF, BOARD_WIDTH, BOARD_WIDTH)


def board(game: Game, read: Reader = str) -> Sheet:
    track = Track(light, lit=True, turned=is_turned(game), read=read)
    edge = HALF - 9 if track.turned else 9 - HALF
    shapes: list[Shape] = [
        Line(OUTLINE, fill=CREAM),
        *_disc(game, track),
        # White, so that a light shows if it is not punched out. Those off the track show the roll.
        *(Circle(track.place(spot), WINDOW_RADIUS, WHITE, INK, 0.5) for spot in range(SPOTS)),
        fitted(Text((HALF - 22, edge), read(THIS_EDGE), 3.6, fill=GREY, anchor="end"), HALF),
        *(Circle(peg, PEG_RADIUS, WHITE, GOLD, 0.5) for peg in PEGS),
        *ruler(22 - HALF, HALF - 9, GREY),
    ]
    for (heading, rows), (x, y) in zip(design_of(game).notes.items(), PEGS, strict=True):
        left = x + 10 if x < 0 else x - 10 - NOTE_WIDTH
        top = y + 9 if y < 0 else y - 20 - 6 * len(rows)
        shapes.append(Group(list(note(heading, rows, read)), (left, top)))
    return full_size_sheet(f"{game.title} board", shapes)


def full_size_sheet(title: str, shapes: list[Shape]) -> Sheet:
    """Make a sheet as large as the board, of shapes that are measured from its centre."""
    return Sheet(title, (BOARD_WIDTH,) * 2, [Group(shapes, (HALF, HALF))])


def small_board(game: Game, read: Reader = str) -> Sheet:
    disc = list(_disc(game, Track(light, turned=is_turned(game), read=read)))
    shapes = [Group(disc, (PAGE[0] / 2, 112), SMALL_SCALE)]
    for column, (heading, rows) in enumerate(design_of(game).notes.items()):
        shapes.append(Group(list(note(heading, rows, read)), (11 + 48 * column, 228), 0.68))
    return Sheet(f"{game.title} board, small", PAGE, shapes)


def folded_board(game: Game, read: Reader = str) -> Sheet:
    """Draw the track in rows on one page, with spaces wide enough for the large pieces."""
    design = design_of(game)
    shapes: list[Shape] = [
        Group([*design.spiral(Track(folded, read=read))], (114, PAGE[0] / 2), FOLDED_SCALE),
        fitted(Text((226, 16), game.title, 11, SERIF, INK), 44),
        fitted(Text((226, 26), read(design.motto), 5, ITALIC, INK), 44),
    ]
    for row, (heading, rows) in enumerate(design.notes.items()):
        shapes.append(Group(list(note(heading, rows, read)), (226, 50 + 38 * row), 0.69))
    return Sheet(f"{game.title} board, folded", PAGE[::-1], shapes)


def spiral_disc(game: Game, track: Track) -> Iterator[Shape]:
    """Draw the spiral on its dark disc, with an empty hub."""
    yield Circle((0, 0), RIM, INK)
    yield from design_of(game).spiral(track)
    yield Circle((0, 0), RIM, None, GOLD, 1.2)
    yield Circle((0, 0), HUB, INK, PALE_GOLD, 1.2)
    yield Circle((0, 0), HUB - 3.5, None, GOLD, 0.4)


def _disc(game: Game, track: Track) -> Iterator[Shape]:
    design, read = design_of(game), track.read
    yield from spiral_disc(game, track)
    # Nothing here lies across the middle, where the tiled pages meet.
    yield fitted(Text((0, -36), read(PLAYER_COUNT), 5.5, ITALIC, CREAM, "middle"), 90)
    yield fitted(Text((0, -13), game.title, 22, SERIF, CREAM, "middle"), 100)
    yield fitted(Text((0, 7), read(design.motto), 8, ITALIC, PALE_GOLD, "middle"), 115)
    yield Group(list(design.emblem()), (0, 32))


def note(heading: Phrase, rows: tuple[Phrase, ...], read: Reader = str) -> Iterator[Shape]:
    yield fitted(Text((0, 0), read(heading), 7, SERIF, INK), NOTE_WIDTH)
    yield Line([(0, 5), (NOTE_WIDTH, 5)], GOLD, 0.4)
    for row, words in enumerate(rows):
        yield fitted(Text((0, 10.5 + 6 * row), read(words), 4.2, fill=INK), NOTE_WIDTH)
