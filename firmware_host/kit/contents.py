"""Builds the kit's files, and writes them without overwriting anything of the user's."""

import os
from collections.abc import Mapping
from pathlib import Path

from firmware_host.common.errors import CommandError
from firmware_host.common.files import atomic_write
from firmware_host.config import Config

from .banner import reader
from .base_template import lights_template
from .boards import board, folded_board, small_board
from .cards import card, worksheet
from .control_panel import panel_face, panel_template
from .design import design_of, designed
from .handover import handover
from .handover.labels import tactile_labels
from .kiosk_card import kiosk_cards
from .paper.low_ink import low_ink
from .paper.pdf import as_pdf
from .paper.shapes import MAKER, Sheet
from .paper.svg import as_svg
from .paper.tiles import PAPERS, tiled
from .parts_list import parts_list
from .pieces import pieces
from .wiring.build import circuit, loose_buttons
from .wiring.diagram import wireviz_source
from .wiring.tables import header_table

WIRING_SOURCE, WIRING_DIAGRAM = "wiring.yml", "wiring.svg"
# Name prefixes of the files that only some configs produce.
FOR_WIRING = ("parts.md", "header.md", WIRING_SOURCE, WIRING_DIAGRAM)
FOR_VISITORS = ("kiosk-card", "handover", "tactile-labels")
OCCASIONAL = ("lights-template", "panel-template", "panel-face", *FOR_VISITORS, *FOR_WIRING)
ENDINGS = ("", ".pdf", ".svg", *(f"-{paper}.pdf" for paper in PAPERS))


def game_files(config: Config) -> dict[str, bytes]:
    """Draw each game's boards, card, worksheet and pieces, which do not depend on the hardware."""
    files: dict[str, bytes] = {}
    read = reader(config.table.language)
    for game in designed():
        boards = [("board", board, _large), ("board-small", small_board, _whole)]
        if design_of(game).folds:
            boards.append(("board-folded", folded_board, _whole))
        for name, draw, written in boards:
            files |= written(f"{game.name}-{name}", sheet := draw(game, read))
            files |= written(f"{game.name}-{name}-low-ink", low_ink(sheet))
        files[f"{game.name}-card.pdf"] = as_pdf([card(game, config)])
        if for_a_class := worksheet(game, read):
            files[f"{game.name}-worksheet.pdf"] = as_pdf(for_a_class)
        if design_of(game).cutouts:
            files[f"{game.name}-pieces.pdf"] = as_pdf([pieces(game, config)])
    return files


def build_files(config: Config) -> dict[str, bytes]:
    """Draw the files that depend on the config, except for the diagram that Graphviz renders."""
    wired = circuit(config)
    files = {
        "parts.md": parts_list(config, wired).encode(),
        "header.md": header_table(config, wired).encode(),
        WIRING_SOURCE: wireviz_source(wired).encode(),
    }
    if config.kiosk.enabled:
        files["kiosk-card.pdf"] = as_pdf(kiosk_cards(config))
        files["handover.pdf"] = as_pdf(handover(config))
        files |= _whole("tactile-labels", tactile_labels(config))
    if config.strip.driver != "none":
        files |= _large("lights-template", lights_template(config.strip))
    if loose_buttons(config, wired):
        files |= _whole("panel-template", panel_template(config))
        files["panel-face.pdf"] = as_pdf([panel_face(config)])
    return files


def _whole(name: str, sheet: Sheet) -> dict[str, bytes]:
    return {f"{name}.pdf": as_pdf([sheet]), f"{name}.svg": as_svg(sheet)}


def _large(name: str, sheet: Sheet) -> dict[str, bytes]:
    tiles = {f"{name}-{paper}.pdf": as_pdf(tiled(sheet, size)) for paper, size in PAPERS.items()}
    return _whole(name, sheet) | tiles


def write(files: Mapping[str, bytes], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in files:
        if (folder / name).exists() and not _written_by_kit(folder / name):
            raise CommandError(
                f"{folder / name} is not from an earlier kit, so nothing was written; "
                "move it, or give another --out"
            )
    for name, content in files.items():
        # Atomically, so that a full disk never leaves half a drawing.
        with atomic_write(folder / name, f".{name}.{os.getpid()}", 0o666) as file:
            file.write(content)
    # A drawing left over from another config would contradict the new ones.
    for name in (start + ending for start in OCCASIONAL for ending in ENDINGS):
        if name not in files and _written_by_kit(folder / name):
            (folder / name).unlink()


def _written_by_kit(path: Path) -> bool:
    """Return whether the kit wrote this file."""
    return path.is_file() and MAKER.encode() in path.read_bytes()
