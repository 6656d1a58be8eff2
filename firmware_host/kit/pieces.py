"""A page of a game's pieces to cut out, in two sizes. Each has its seat's number and colour."""

from collections.abc import Iterator, Sequence

from firmware_host.config import Config, seat_colours
from firmware_host.games import Game
from firmware_host.imaging.contrast import readable_on

from .design import design_of
from .palette import GOLD, INK, PALE_GOLD
from .paper.shapes import BOLD, SERIF, Circle, Group, Line, Shape, Sheet, Text, rectangle
from .paper.tiles import page_to_cut
from .track import PIECE_RADIUS

SIZES = (("full size", 16, 1.0), ("for the small board", 118, 0.48))  # each with its top and scale
WIDTH, FACE, FOOT = 12.5, 18.0, 11.0  # a piece that stands has its foot within a flat one
ADVICE = (
    "Print at 100% on thin card, and cut along the solid lines. Fold each strip at the dashes, "
    "into a tent with its numbers outside, and glue one white foot over the other."
)


def pieces(game: Game, config: Config) -> Sheet:
    colours = ["#" + bytes(colour).hex() for colour in seat_colours(config.seats)]
    shapes: list[Shape] = []
    for size, top, scale in SIZES:
        shapes.append(Text((14.7, top), f"{game.title} pieces, {size}", 6, SERIF, INK))
        shapes.append(Group(list(_rows(game, colours)), (14.7, top + 3), scale))
    return page_to_cut(f"{game.title} pieces", shapes, ADVICE)


def _rows(game: Game, colours: Sequence[str]) -> Iterator[Shape]:
    y = 0.0
    for name, kind in design_of(game).cutouts.items():
        reach = 4 + (FACE + FOOT if kind == "standing" else PIECE_RADIUS)
        yield Text((0, y + reach), name, 5, BOLD, INK)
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
