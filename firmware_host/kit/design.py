"""How one game looks on paper. Each game's print.py has a `Design`."""

import tomllib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from firmware_host.config.schema import ButtonName
from firmware_host.games import GAMES, Game
from firmware_host.table import Phrase, say

from .banner import Reader
from .paper.shapes import Shape
from .track import Track


class Design(Struct, frozen=True):
    motto: Phrase
    spiral: Callable[[Track], Iterable[Shape]]  # the spaces, and any ground of their own
    emblem: Callable[[], Iterable[Shape]]  # about 30 mm across, round the origin
    notes: Mapping[Phrase, tuple[Phrase, ...]]  # the board's corners: short rows, by heading
    pieces: str  # what to find, for the parts list
    rules: Mapping[Phrase, Phrase]  # the card's paragraphs, by heading
    buttons: Mapping[ButtonName, Phrase]
    lights: Phrase  # what they mean
    warning: Phrase | None = None  # what the warning LED warns of, in a word
    source: Phrase | None = None  # where the game was published
    quick_play: Phrase | None = None  # how a turn goes with quick play
    quick_buttons: Mapping[ButtonName, Phrase] = {}  # those that then differ
    cutouts: Mapping[Phrase, Literal["standing", "flat", "neutral pair"]] = {}  # pieces, by name
    folds: bool = False  # whether its spaces may be laid out in rows, as well as on the spiral


def words_beside(module: str, **values: object) -> Any:
    """Read the TOML file of a module's name, as phrases. A key with a capital is one too."""

    def phrases(it: Any) -> Any:
        if isinstance(it, dict):
            return {key if key.islower() else say(key): phrases(it[key]) for key in it}
        return tuple(map(phrases, it)) if isinstance(it, list) else say(it, **values)

    return phrases(tomllib.loads(Path(module).with_suffix(".toml").read_text("utf-8")))


def designed() -> list[Game]:
    return [game for game in GAMES.values() if game.has_part("print")]


def warning_label(read: Reader = str) -> str:
    """The word under the warning LED, from the games that light it."""
    warnings = [it for game in designed() if (it := design_of(game).warning)]
    return ", ".join(map(read, warnings or [say("Danger")]))


def design_of(game: Game) -> Design:
    design: Design = game.part("print").DESIGN
    return design
