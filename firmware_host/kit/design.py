"""How one game looks on paper. Each game's print.py has a `Design`."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal

from msgspec import Struct

from firmware_host.config.schema import ButtonName
from firmware_host.games import GAMES, Game
from firmware_host.table import Phrase

from .paper.shapes import Shape
from .track import Track


class Design(Struct, frozen=True):
    motto: str
    spiral: Callable[[Track], Iterable[Shape]]  # the spaces, and any ground of their own
    emblem: Callable[[], Iterable[Shape]]  # about 30 mm across, round the origin
    notes: Mapping[str, tuple[str, ...]]  # the board's four corners: a few short rows, by heading
    pieces: str  # what to find, for the parts list
    rules: Mapping[str, str]  # the card's paragraphs, by heading
    buttons: Mapping[ButtonName, str]
    lights: Phrase  # what they mean
    warning: str | None = None  # what the warning LED warns of, in a word
    source: Phrase | None = None  # where the game was published
    quick_play: Phrase | None = None  # how a turn goes with quick play
    quick_buttons: Mapping[ButtonName, str] = {}  # those that then differ
    cutouts: Mapping[str, Literal["standing", "flat", "neutral pair"]] = {}  # the pieces, by name
    folds: bool = False  # whether its spaces may be laid out in rows, as well as on the spiral


def designed() -> list[Game]:
    return [game for game in GAMES.values() if game.has_part("print")]


def warning_label() -> str:
    """The word under the warning LED, from the games that light it."""
    return ", ".join(filter(None, (design_of(game).warning for game in designed()))) or "Danger"


def design_of(game: Game) -> Design:
    design: Design = game.part("print").DESIGN
    return design
