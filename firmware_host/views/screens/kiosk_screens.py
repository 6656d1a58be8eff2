"""Draws a kiosk's invitation, and the countdown that leads back to it."""

from firmware_host.games import Game
from firmware_host.table import Match, Table, say
from firmware_host.table.idleness import due
from firmware_host.views.graphics import widgets
from firmware_host.views.graphics.bitmap import PANEL_HEIGHT
from firmware_host.views.graphics.canvas import ACROSS, PAGE, WIDTH, Align, Canvas, wrap
from firmware_host.views.graphics.dice_pictures import DIE_HEIGHT, DIE_WIDTH, die
from firmware_host.views.graphics.fonts import LARGE, SMALL
from firmware_host.views.languages import translate

HOP_SECONDS = 2.5
_STRIDES = (0.7548777, 0.5698403)  # the plastic number's inverse powers cover a plane evenly
_INVITATION = say("Press any button")


def invitation(canvas: Canvas, table: Table, demo: Match) -> None:
    """Draw the attract screen. It moves against burn-in, and cycles through the languages.

    A museum's logo and title alternate with it, and the pages of its story follow.
    """
    hop, look = canvas.count(HOP_SECONDS), table.config.look
    codes = [table.visit.language] if table.visit.language else table.config.language_codes
    stories, own = look.stories if look else {}, None
    turns = [(code, page) for code in codes for page in [list[str](), *stories.get(code, ())]]
    language, page = turns[hop // (4 if look else 2) % len(turns)]
    words = translate(_INVITATION, language)
    if look:
        from .look_screens import invitation_block, title_block

        own = title_block(look.logo, look.title) if hop // 2 % 2 == 0 else None
        own = own or invitation_block(look.invitations[language], words)
        canvas.speak(look.title)
        canvas.speak(look.invitations[canvas.language])
    if page:
        for row, line in enumerate(page):
            canvas.write(line, row, aloud=False)
        canvas.write(words, 7, align=Align(hop // 4 % 3), aloud=False)  # it moves against burn-in
    elif own:
        picture, height = own
        x = _offset(hop * _STRIDES[0], WIDTH - picture.width)
        canvas.put(picture, x, _offset(hop * _STRIDES[1], PANEL_HEIGHT - height))
    else:
        _beside_a_die(canvas, words, demo.game, hop)
    canvas.speak(_INVITATION)


def _beside_a_die(canvas: Canvas, words: str, game: Game, hop: int) -> None:
    lines = wrap(words.split(" "), [WIDTH - DIE_WIDTH - 4], LARGE, most=3)
    width = min(max(map(LARGE.width, lines)), WIDTH - DIE_WIDTH - 4)
    width = max(width, SMALL.width(game.title))
    height = LARGE.height * len(lines) + PAGE + 2
    x = _offset(hop * _STRIDES[0], WIDTH - width - DIE_WIDTH - 4)
    y = _offset(hop * _STRIDES[1], PANEL_HEIGHT - height)
    text_x, die_x = (x, x + width + 4) if hop % 2 else (x + DIE_WIDTH + 4, x)
    span = range(text_x, text_x + width)
    canvas.put(die(game.sides, hop % game.sides + 1), die_x, y + (height - DIE_HEIGHT) // 2)
    canvas.write(game.title, 0, span, align=Align.CENTRE, aloud=False, nudge=y)
    for number, line in enumerate(lines):
        canvas.write(line, 1 + 2 * number, span, LARGE, Align.CENTRE, aloud=False, nudge=y + 2)


def countdown(canvas: Canvas, table: Table) -> None:
    left = max(-canvas.count(1.0, due(table)), 1)
    canvas.write(say("Still playing?"), 0, font=LARGE, align=Align.CENTRE)
    one_line = LARGE.width(canvas.read(_INVITATION)) <= WIDTH
    canvas.paragraph(_INVITATION, 2 + one_line, (ACROSS, ACROSS), LARGE, Align.CENTRE)
    number = range(WIDTH - 42, widgets.warning_icons(canvas, table))
    before = range(number.start - 4)
    canvas.write(say("Game ends in"), 7, before, align=Align.RIGHT, aloud=False)
    canvas.write(str(left), 6, number, LARGE, aloud=False, nudge=1)


def _offset(turns: float, room: int) -> int:
    return int(turns % 1 * (max(room, 0) + 1))
