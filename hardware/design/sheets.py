"""Each game's printed sheet for the circuit board: on one A3 page, or tiled on smaller paper."""

from collections.abc import Iterator
from pathlib import Path

from firmware_host.games import PLAYERS, Game
from firmware_host.games.spiral import SPOTS
from firmware_host.kit.boards import NOTE_WIDTH, note, spiral_disc
from firmware_host.kit.design import design_of, designed
from firmware_host.kit.palette import CREAM, GREY, INK, PALE_GOLD, WHITE
from firmware_host.kit.paper.low_ink import low_ink
from firmware_host.kit.paper.pdf import as_pdf
from firmware_host.kit.paper.shapes import ITALIC, SERIF, Circle, Group, Line, Shape, Sheet, Text
from firmware_host.kit.paper.tiles import PAPERS, ruler, tiled
from firmware_host.kit.paper.typesetting import fitted, paragraph
from firmware_host.kit.track import WINDOW_RADIUS, Track, light

from .case.geometry import rings
from .case.stack import WINDOW, sheet_outline
from .dimensions import RIGHT, SCALE

FOLDER = Path(__file__).parents[1] / "board" / "sheets"
A3 = (297.0, 420.0)
NOTE_SCALE, NOTE_EDGE = 0.68, RIGHT - 4.5  # larger than the spiral's scale, to stay legible
ADVICE = (
    "Print at 100% on plain paper, and check the ruler. Cut round the edge, with its four notches,"
    " and cut out the window in the middle. Do not punch the white dots: the lights shine through"
    " the paper. Lay the sheet in the frame with its words upright, and the clear cover on top."
)


def sheet(game: Game) -> Sheet:
    """Draw the sheet as it lies on the board, with the keys below it."""
    track = Track(light, lit=True, turned=True)
    windows = (Circle(track.place(spot), WINDOW_RADIUS, WHITE, INK, 0.5) for spot in range(SPOTS))
    shapes = [
        Line(rings(sheet_outline())[0], GREY, 0.2, CREAM),
        Group([*spiral_disc(game, track), *windows], scale=SCALE),
        *_hub(game),
        *_notes(game),
    ]
    title = f"{game.title} sheet for the Tableside board"
    return Sheet(title, (2 * RIGHT, 2 * RIGHT), [Group(shapes, (RIGHT, RIGHT))])


def _hub(game: Game) -> Iterator[Shape]:
    yield Line(rings(WINDOW)[0], INK, 0.2, WHITE)
    yield Text((0, -6), "Cut out this window, for the screen", 3.2, fill=INK, anchor="middle")
    yield fitted(Text((0, -23), game.title, 8.5, SERIF, CREAM, "middle"), 39)
    yield fitted(Text((0, 22), str(design_of(game).motto), 4.4, ITALIC, PALE_GOLD, "middle"), 42)
    yield Text((0, 27.8), f"{PLAYERS[0]} to {PLAYERS[-1]} players", 3.2, ITALIC, CREAM, "middle")


def _notes(game: Game) -> Iterator[Shape]:
    for corner, (heading, rows) in enumerate(design_of(game).notes.items()):
        left = NOTE_EDGE - NOTE_SCALE * NOTE_WIDTH if corner % 2 else -NOTE_EDGE
        top = 0.5 - NOTE_EDGE if corner < 2 else NOTE_EDGE - NOTE_SCALE * (6 + 6 * len(rows))
        yield Group(list(note(heading, rows)), (left, top), NOTE_SCALE)


def _on_a3(square: Sheet) -> Sheet:
    margin = (A3[0] - square.size[0]) / 2
    below = 40 + square.size[1]
    shapes = [
        Text((20, 26), square.title, 6, SERIF, INK),
        Group(square.shapes, (margin, 40)),
        *paragraph(Text((20, below + 16), ADVICE, 4, fill=INK), 220),
        *ruler(20, below + 42),
    ]
    return Sheet(square.title, A3, shapes)


def files() -> dict[str, bytes]:
    found = {}
    for game in designed():
        for ink, square in (("", sheet(game)), ("-low-ink", low_ink(sheet(game)))):
            pages = {paper: tiled(square, size) for paper, size in PAPERS.items()}
            for paper, each in {"a3": [_on_a3(square)], **pages}.items():
                found[f"{game.name}-{paper}{ink}.pdf"] = as_pdf(each)
    return found


def write(folder: Path = FOLDER) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files().items():
        (folder / name).write_bytes(content)
