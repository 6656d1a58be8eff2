"""One page for each game: its rules, and what the buttons do."""

from collections.abc import Iterable, Iterator

from firmware_host.config import Config, LookConfig
from firmware_host.config.schema import ButtonName
from firmware_host.games import PLAYERS, Game

from .banner import LEFT, RIGHT, banner
from .components import symbol
from .design import design_of
from .palette import CREAM, FAINT, GOLD, GREY, INK
from .paper.shapes import BOLD, PAGE, SERIF, Group, Line, Shape, Sheet, Text, rectangle
from .paper.typesetting import paragraph

SIZE = 3.8
SHRUNK = 0.86
NEW_TO_IT = 'Choose "How to play", in setup or in the menu, for a guided game.'
REAL_DIE = (
    "Choose it when you set up. Count to what you threw with FORWARD (or down from the top "
    "with BACK), then press ROLL."
)
MOVING = "After each turn the screen lists what to move, unless the lights are the pieces."


def card(game: Game, config: Config) -> Sheet:
    design, quick = design_of(game), config.table.quick_play is not False
    buttons = {**design.buttons, **(design.quick_buttons if quick else {})}
    facts = f"For {PLAYERS[0]} to {PLAYERS[-1]} players and one {game.sides}-sided die"
    tips = {
        "Quick play": str(design.quick_play or "") if quick else "",
        "First game": NEW_TO_IT,
        "Your pieces": MOVING,
        "The lights": str(design.lights),
        "A real die": REAL_DIE,
    }
    shapes = [
        *banner(LookConfig(), "en", game.title, facts),
        Group(list(design.emblem()), (RIGHT - 21, 30), 0.92),
        *_paragraphs(design.rules.items(), 56, 4.1),
        *_buttons(buttons.items(), 151),
        *_paragraphs(tips.items(), 213, SIZE),
        Text((LEFT, 266), str(design.source or ""), 3.1, fill=GREY),
    ]
    if config.look.in_use:  # the museum's banner goes on top, and the rest makes room
        rest = Group(shapes, (PAGE[0] * (1 - SHRUNK) / 2, PAGE[1] * (1 - SHRUNK)), SHRUNK)
        top = list(banner(config.look, "en", "Tableside", ""))
        shapes = [Group(top, (rest.origin[0], 0), SHRUNK), rest]
    return Sheet(f"{game.title}: rules and buttons", PAGE, shapes)


def _paragraphs(sections: Iterable[tuple[str, str]], y: float, size: float) -> Iterator[Shape]:
    for heading, words in sections:
        if words:
            yield Text((LEFT, y), heading, 4.9, SERIF, INK)
            lines = paragraph(Text((LEFT + 35, y), words, size, fill=INK), RIGHT - LEFT - 35)
            yield from lines
            y = lines[-1].at[1] + 7.4


def _buttons(buttons: Iterable[tuple[ButtonName, str]], top: float) -> Iterator[Shape]:
    yield Line(rectangle(LEFT, top, RIGHT - LEFT, 56, 4), GOLD, 0.4, CREAM)
    for row, (name, words) in enumerate(buttons):
        y = top + 5.5 + 9 * row
        if row:
            yield Line([(LEFT + 5, y - 4.5), (RIGHT - 5, y - 4.5)], FAINT)
        yield Group(list(symbol(name)), (LEFT + 9, y))
        yield Text((LEFT + 16, y), name.upper(), SIZE, BOLD, INK)
        yield Text((LEFT + 44, y), words, SIZE, fill=INK)
