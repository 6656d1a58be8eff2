"""How one game looks on paper. Each game's print.py has a `Design`."""

from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from firmware_host.config.schema import ButtonName
from firmware_host.games import GAMES, Game
from firmware_host.table import Phrase

from .paper.shapes import Shape
from .track import Track


class Design(Struct, frozen=True):
    motto: str
    spiral: Callable[[Track], Iterable[Shape]]  # all that lies between the rim and the hub
    emblem: Callable[[], Iterable[Shape]]  # about 30 mm across, round the origin
    notes: Mapping[str, tuple[str, ...]]  # the board's four corners: a few short rows, by heading
    pieces: str  # what to find, for the parts list
    rules: Mapping[str, str]  # the card's paragraphs, by heading
    buttons: Mapping[ButtonName, str]
    lights: Phrase  # what they mean
    warning: str | None = None  # what the warning LED warns of, in a word


def designed() -> list[Game]:
    return [game for game in GAMES.values() if game.has_part("print")]


def warning_label() -> str:
    """The word under the warning LED, from the games that light it."""
    return ", ".join(filter(None, (design_of(game).warning for game in designed()))) or "Danger"


def design_of(game: Game) -> Design:
    design: Design = game.part("print").DESIGN
    return design
