"""Each game's printed sheet for the circuit board: on one A3 page, or tiled on smaller paper.

`python -m hardware.design.sheets CONFIG` writes them to build/sheets/ in that config's language.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from firmware_host.cli import options
from firmware_host.common.errors import CommandError
from firmware_host.games import Game
from firmware_host.games.spiral import SPOTS
from firmware_host.kit.banner import Reader, reader
from firmware_host.kit.boards import NOTE_WIDTH, PLAYER_COUNT, note, spiral_disc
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


def sheet(game: Game, read: Reader = str) -> Sheet:
    """Draw the sheet as it lies on the board, with the keys below it."""
    track = Track(light, lit=True, turned=True, read=read)
    windows = (Circle(track.place(spot), WINDOW_RADIUS, WHITE, INK, 0.5) for spot in range(SPOTS))
    shapes = [
        Line(rings(sheet_outline())[0], GREY, 0.2, CREAM),
        Group([*spiral_disc(game, track), *windows], scale=SCALE),
        *_hub(game, read),
        *_notes(game, read),
    ]
    title = f"{game.title} sheet for the Tableside board"
    return Sheet(title, (2 * RIGHT, 2 * RIGHT), [Group(shapes, (RIGHT, RIGHT))])


def _hub(game: Game, read: Reader) -> Iterator[Shape]:
    yield Line(rings(WINDOW)[0], INK, 0.2, WHITE)
    yield Text((0, -6), "Cut out this window, for the screen", 3.2, fill=INK, anchor="middle")
    yield fitted(Text((0, -23), game.title, 8.5, SERIF, CREAM, "middle"), 39)
    yield fitted(Text((0, 22), read(design_of(game).motto), 4.4, ITALIC, PALE_GOLD, "middle"), 42)
    yield fitted(Text((0, 27.8), read(PLAYER_COUNT), 3.2, ITALIC, CREAM, "middle"), 28)


def _notes(game: Game, read: Reader) -> Iterator[Shape]:
    for corner, (heading, rows) in enumerate(design_of(game).notes.items()):
        left = NOTE_EDGE - NOTE_SCALE * NOTE_WIDTH if corner % 2 else -NOTE_EDGE
        top = 0.5 - NOTE_EDGE if corner < 2 else NOTE_EDGE - NOTE_SCALE * (6 + 6 * len(rows))
        yield Group(list(note(heading, rows, read)), (left, top), NOTE_SCALE)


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


def files(read: Reader = str) -> dict[str, bytes]:
    found = {}
    for game in designed():
        coloured = sheet(game, read)
        for ink, square in (("", coloured), ("-low-ink", low_ink(coloured))):
            pages = {paper: tiled(square, size) for paper, size in PAPERS.items()}
            for paper, each in {"a3": [_on_a3(square)], **pages}.items():
                found[f"{game.name}-{paper}{ink}.pdf"] = as_pdf(each)
    return found


def write(folder: Path = FOLDER, read: Reader = str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files(read).items():
        (folder / name).write_bytes(content)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m hardware.design.sheets")
    parser.add_argument("config", type=Path, help="its table.language is the sheets'")
    parser.add_argument("--out", type=Path, default="build/sheets", help="the folder to write to")
    args = parser.parse_args(arguments)
    try:
        write(args.out, reader(options.config(args).table.language))
    except (CommandError, OSError) as error:
        parser.error(str(error))
    print(f"The sheets are in {args.out}")


if __name__ == "__main__":
    main()
