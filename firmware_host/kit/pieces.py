"""A page of a game's pieces to cut out, in two sizes. Each has its seat's number and colour."""

from collections.abc import Iterator, Sequence

from firmware_host.config import Config, seat_colours
from firmware_host.games import Game
from firmware_host.imaging.contrast import readable_on
from firmware_host.table import say

from .banner import Reader, reader
from .design import design_of
from .palette import GOLD, INK, PALE_GOLD
from .paper.shapes import BOLD, SERIF, Circle, Group, Line, Shape, Sheet, Text, rectangle
from .paper.tiles import page_to_cut
from .paper.typesetting import fitted
from .track import PIECE_RADIUS

# Each with its top and scale.
SIZES = (say("full size"), 16, 1.0), (say("for the small board"), 118, 0.48)
WIDTH, FACE, FOOT = 12.5, 18.0, 11.0  # a piece that stands has its foot within a flat one
ADVICE = say(
    "Print at 100% on thin card, and cut along the solid lines. Fold each strip at the dashes, "
    "into a tent with its numbers outside, and glue one white foot over the other."
)


def pieces(game: Game, config: Config) -> Sheet:
    colours = ["#" + bytes(colour).hex() for colour in seat_colours(config.seats)]
    shapes, read = list[Shape](), reader(config.table.language)
    for size, top, scale in SIZES:
        title = read(say("{game} pieces, {size}", game=game.title, size=size))
        shapes.append(fitted(Text((14.7, top), title, 6, SERIF, INK), 200))
        shapes.append(Group(list(_rows(game, colours, read)), (14.7, top + 3), scale))
    return page_to_cut(f"{game.title} pieces", shapes, read(ADVICE))


def _rows(game: Game, colours: Sequence[str], read: Reader) -> Iterator[Shape]:
    y = 0.0
    for name, kind in design_of(game).cutouts.items():
        reach = 4 + (FACE + FOOT if kind == "standing" else PIECE_RADIUS)
        yield fitted(Text((0, y + reach), read(name), 5, BOLD, INK), 29)
        for seat, colour in enumerate([PALE_GOLD] * 2 if kind == "neutral pair" else colours, 1):
            yield Group(list(_piece(kind, seat, colour)), (14 + 26 * seat, y + reach))
        y += 2 * reach


def _piece(kind: str, seat: int, colour: str) -> Iterator[Shape]:
    number = Text((0, 0), str(seat), 12, BOLD, readable_on(colour), "middle")
    if kind != "standing":
        yield Circle((0, 0), PIECE_RADIUS, colour, INK)
        yield number if kind == "flat" else Circle((0, 0), 6.5, None, GOLD, 1.5, dash=0.85)
        return
    yield Line(rectangle(-WIDTH / 2, -FACE, WIDTH, 2 * FACE), fill=colour)
    yield Line(rectangle(-WIDTH / 2, -FACE - FOOT, WIDTH, 2 * (FACE + FOOT)), INK, closed=True)
    for way in (1, -1):  # the far face is upside down until it is folded
        yield Group([number], (0, way * FACE / 2), way)
    for y, ink in ((-FACE - 0.2, INK), (0, number.fill), (FACE + 0.2, INK)):
        yield Line([(-WIDTH / 2, y), (WIDTH / 2, y)], ink, dash=1)
