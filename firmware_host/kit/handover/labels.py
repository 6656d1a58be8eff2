"""Draws the tactile labels at true size: a name in print, above its braille."""

from collections.abc import Iterator, Sequence

from firmware_host.config import Config

from ..components import SIX
from ..palette import BLACK, GREY
from ..paper.shapes import BOLD, Circle, Group, Line, Shape, Sheet, Text, rectangle
from ..paper.tiles import page_to_cut

# In contracted Unified English Braille. A sign's words take no capitals.
BRAILLE = {
    "ROLL": "⠗⠕⠇⠇",
    "STOP": "⠌⠕⠏",
    "BACK": "⠃⠁⠉⠅",
    "FORWARD": "⠿⠺⠜⠙",
    "NEXT": "⠝⠑⠭⠞",
    "UNDO": "⠥⠝⠙⠕",
    "EARPHONES": "⠑⠜⠏⠓⠐⠕⠎",
    "SWITCH": "⠎⠺⠊⠞⠡",
    "For speech, hold NEXT for 3 seconds.": "⠠⠿⠀⠎⠏⠑⠑⠡⠂⠀⠓⠕⠇⠙⠀⠝⠑⠭⠞⠀⠿⠀⠼⠉⠀⠎⠑⠉⠕⠝⠙⠎⠲",
}
*_, EARPHONES, SWITCH, INSTRUCTIONS = BRAILLE
# Within the ranges of 36 CFR 1191, appendix D, 703.3.
DOT, DOT_PITCH, CELL_PITCH, CLEAR = 1.55, 2.4, 6.2, 9.5
HEIGHT = 32
ADVICE = (
    "For a sign maker. Raise the dots as domes, 0.6 to 0.9 mm high. The names are flat print, "
    "dark on a pale, matt ground. A printout's dots cannot be read by touch."
)


def tactile_labels(config: Config) -> Sheet:
    names, speaks = [name.upper() for name in SIX], config.speech.on_request
    sockets = [EARPHONES] * speaks + [SWITCH] * (config.buttons.switch is not None)
    rows = names[:3], names[3:], sockets, [INSTRUCTIONS] * speaks
    shapes = [Group(list(_row(it)), (15, 14 + (HEIGHT + 6) * n)) for n, it in enumerate(rows)]
    return page_to_cut("Tactile labels", [*shapes], ADVICE)


def _row(labels: Sequence[str]) -> Iterator[Shape]:
    left = 0.0
    for words in labels:
        width = max(CELL_PITCH * len(BRAILLE[words]), 27) + 2 * CLEAR
        yield Line(rectangle(left, 0, width, HEIGHT, 2), GREY, closed=True)
        yield Text((left + CLEAR - DOT / 2, 7), words, 5.6, BOLD)
        for place, cell in enumerate(BRAILLE[words]):
            # A character's low six bits are its dots: down the left column, then down the right.
            for column, row in (divmod(bit, 3) for bit in range(6) if ord(cell) >> bit & 1):
                x = left + CLEAR + CELL_PITCH * place + DOT_PITCH * column
                yield Circle((x, 20 + DOT_PITCH * row), DOT / 2, BLACK)
        left += width + 6
