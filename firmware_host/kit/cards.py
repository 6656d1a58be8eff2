"""One page for each game: its rules, and what the buttons do."""

from collections.abc import Iterable, Iterator

from firmware_host.config import LookConfig
from firmware_host.games import PLAYERS, Game

from .banner import LEFT, RIGHT, banner
from .components import symbol
from .design import design_of
from .palette import CREAM, FAINT, GOLD, INK, PALE_GOLD
from .paper.shapes import BOLD, ITALIC, PAGE, SERIF, Group, Line, Shape, Sheet, Text, rectangle
from .paper.typesetting import paragraph

SIZE = 3.9
SHRUNK = 0.86
REAL_DIE = (
    "Choose it when you set up. Count to what you threw with FORWARD (or down from the top "
    "with BACK), then press ROLL."
)
MOVING = "After each turn the screen lists the pieces to move, and keeps the list until you roll."


def card(game: Game, look: LookConfig | None = None) -> Sheet:
    design = design_of(game)
    tips = (("Your pieces", MOVING), ("The lights", str(design.lights)), ("A real die", REAL_DIE))
    shapes = [
        *_banner(game),
        *_paragraphs(design.rules.items(), 58, 4.2),
        *_buttons(game, 163),
        *_paragraphs(tips, 237, SIZE),
    ]
    if look and look.in_use:  # the museum's banner goes on top, and the rest makes room
        rest = Group(shapes, (PAGE[0] * (1 - SHRUNK) / 2, PAGE[1] * (1 - SHRUNK)), SHRUNK)
        top = list(banner(look, "en", "Tableside", ""))
        shapes = [Group(top, (rest.origin[0], 0), SHRUNK), rest]
    return Sheet(f"{game.title}: rules and buttons", PAGE, shapes)


def _banner(game: Game) -> Iterator[Shape]:
    design = design_of(game)
    facts = f"For {PLAYERS[0]} to {PLAYERS[-1]} players and one {game.sides}-sided die"
    yield Line(rectangle(LEFT, 12, RIGHT - LEFT, 36, 4), fill=INK)
    yield Text((LEFT + 9, 25), game.title, 15, SERIF, CREAM)
    yield Text((LEFT + 9, 38.5), facts, 5.2, ITALIC, PALE_GOLD)
    yield Group(list(design.emblem()), (RIGHT - 21, 30), 0.92)


def _paragraphs(sections: Iterable[tuple[str, str]], y: float, size: float) -> Iterator[Shape]:
    for heading, words in sections:
        yield Text((LEFT, y), heading, 4.9, SERIF, INK)
        lines = paragraph(Text((LEFT + 36, y), words, size, fill=INK), RIGHT - LEFT - 36)
        yield from lines
        y = lines[-1].at[1] + 8.4


def _buttons(game: Game, top: float) -> Iterator[Shape]:
    yield Line(rectangle(LEFT, top, RIGHT - LEFT, 65, 4), GOLD, 0.4, CREAM)
    for row, (name, words) in enumerate(design_of(game).buttons.items()):
        y = top + 7.5 + 10 * row
        if row:
            yield Line([(LEFT + 5, y - 5), (RIGHT - 5, y - 5)], FAINT)
        yield Group(list(symbol(name)), (LEFT + 9, y))
        yield Text((LEFT + 16, y), name.upper(), SIZE, BOLD, INK)
        yield Text((LEFT + 44, y), words, SIZE, fill=INK)
