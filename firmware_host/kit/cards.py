"""The pages of each game: a card with its rules and buttons, and a worksheet for a class."""

from collections.abc import Iterator
from pathlib import Path

from firmware_host.common.structs import replace
from firmware_host.config import Config, LookConfig
from firmware_host.config.schema import ButtonName
from firmware_host.games import Game
from firmware_host.table import Phrase, say, verbatim

from .banner import LEFT, RIGHT, Reader, banner, reader
from .boards import PLAYER_COUNT
from .components import symbol
from .design import design_of
from .palette import CREAM, FAINT, GOLD, GREY, INK
from .paper.pages import pages
from .paper.shapes import BOLD, PAGE, SERIF, Group, Line, Shape, Sheet, Text, rectangle
from .paper.typesetting import fitted, paragraph

SIZE = 3.8
SHRUNK = 0.86
NEW_TO_IT = say('Choose "How to play", in setup or in the menu, for a guided game.')
REAL_DIE = say(
    "Choose it when you set up. Count to what you threw with FORWARD (or down from the top "
    "with BACK), then press ROLL."
)
MOVING = say("After each turn the screen lists what to move, unless the lights are the pieces.")


def card(game: Game, config: Config) -> Sheet:
    design, quick = design_of(game), config.table.quick_play is not False
    buttons = {**design.buttons, **(design.quick_buttons if quick else {})}
    read = reader(language := config.table.language)
    facts = say("For {players} and one {sides}-sided die", players=PLAYER_COUNT, sides=game.sides)
    tips = {
        **({say("Quick play"): design.quick_play} if quick and design.quick_play else {}),
        say("First game"): NEW_TO_IT,
        say("Your pieces"): MOVING,
        say("The lights"): design.lights,
        say("A real die"): REAL_DIE,
    }
    shapes = [
        *banner(LookConfig(), language, game.title, read(facts)),
        Group(list(design.emblem()), (RIGHT - 21, 30), 0.92),
        *_paragraphs(dict(design.rules), read, range(56, 149), 4.1),
        *_buttons(buttons, read, 151),
        *_paragraphs(tips, read, range(213, 261), SIZE),
        fitted(Text((LEFT, 266), read(design.source or verbatim("")), 3.1, fill=GREY), 180),
    ]
    if replace(config.look, stories=()).in_use:  # the museum's banner goes on top of the rest
        rest = Group(shapes, (PAGE[0] * (1 - SHRUNK) / 2, PAGE[1] * (1 - SHRUNK)), SHRUNK)
        top = list(banner(config.look, language, "Tableside", ""))
        shapes = [Group(top, (rest.origin[0], 0), SHRUNK), rest]
    return Sheet(f"{game.title}: rules and buttons", PAGE, shapes)


def worksheet(game: Game, read: Reader) -> list[Sheet]:
    """Set the worksheet.md in the game's folder, if it has one."""
    file = Path(str(game.part("print").__file__)).with_name("worksheet.md")
    return pages(file.read_text("utf-8"), (), lambda it: read(say(it))) if file.exists() else []


def _paragraphs(parts: dict[Phrase, Phrase], read: Reader, rows: range, size: float) -> list[Text]:
    """Set paragraphs beside their headings, in smaller type if they would go past `rows`."""
    texts, y = list[Text](), float(rows.start)
    for heading, words in parts.items():
        texts.append(fitted(Text((LEFT, y), read(heading), 4.9, SERIF, INK), 33))
        texts += paragraph(Text((LEFT + 35, y), read(words), size, fill=INK), RIGHT - LEFT - 35)
        y = texts[-1].at[1] + 7.4
    return texts if texts[-1].at[1] < rows.stop else _paragraphs(parts, read, rows, 0.97 * size)


def _buttons(buttons: dict[ButtonName, Phrase], read: Reader, top: float) -> Iterator[Shape]:
    yield Line(rectangle(LEFT, top, RIGHT - LEFT, 56, 4), GOLD, 0.4, CREAM)
    for row, (name, words) in enumerate(buttons.items()):
        y = top + 5.5 + 9 * row
        if row:
            yield Line([(LEFT + 5, y - 4.5), (RIGHT - 5, y - 4.5)], FAINT)
        yield Group(list(symbol(name)), (LEFT + 9, y))
        yield Text((LEFT + 16, y), name.upper(), SIZE, BOLD, INK)
        yield fitted(Text((LEFT + 44, y), read(words), SIZE, fill=INK), RIGHT - LEFT - 47)
