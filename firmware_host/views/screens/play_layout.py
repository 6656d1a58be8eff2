"""Lays a game's screen out, in the usual type or in large type.

pages 0-3   what has just happened and what must be decided, in large type, beside the die
pages 4-5   the scoreboard, or for a while a lesson, a hint or a remark
pages 6-7   a note over the keys to press or, between turns, whose turn it is in large type
"""

from collections.abc import Sequence
from typing import NamedTuple

from firmware_host.games import Phase
from firmware_host.table import Button, Match, Table, say
from firmware_host.views.game_view import GameView, tiled
from firmware_host.views.graphics import widgets
from firmware_host.views.graphics.bitmap import Bitmap
from firmware_host.views.graphics.canvas import (
    ACROSS,
    SEAT_TILES,
    WIDTH,
    Align,
    Canvas,
    Words,
    wrap,
)
from firmware_host.views.graphics.dice_pictures import DIE_WIDTH
from firmware_host.views.graphics.fonts import LARGE, SMALL, Font

from . import large_type, standings

_BESIDE_DIE = range(WIDTH - DIE_WIDTH)
_UNDER_DIE = range(WIDTH - DIE_WIDTH, WIDTH)
_GLANCE_SECONDS = 1.0


class Card(NamedTuple):
    """All that a game's screen says, wherever the layout puts it."""

    lines: Sequence[Words]  # for the large type
    die: Bitmap
    keys: Sequence[Button]
    note: Words | None = None  # one line
    message: Words | None = None  # up to three lines, in place of the scoreboard
    urgent: bool = False  # the message answers a press


def draw(canvas: Canvas, table: Table, match: Match, view: GameView, card: Card) -> None:
    if table.large_type:
        _draw_large(canvas, table, match, view, card)
        return
    counter, end = _headlines(canvas, table, match, card), widgets.warning_icons(canvas, table)
    odds = standings.movers_chance(table, match)
    canvas.write(odds or counter, 3, _UNDER_DIE, align=Align.CENTRE, aloud=False)
    words = canvas.read(card.message).split(" ") if card.message else []
    lines = wrap(words, [WIDTH, WIDTH, end], most=3)
    if not lines:
        standings.scoreboard(canvas, match, view, widgets.NOTES)
    if card.note and len(lines) < 3:
        lines += [""] * (2 - len(lines)) + [canvas.read(card.note)]
    for page, line in enumerate(lines, widgets.NOTES):
        canvas.write(line, page, ACROSS if page < widgets.KEYS else range(end), aloud=False)
    _bottom(canvas, match, card, end, SMALL, LARGE if len(lines) < 3 else SMALL)


def mover_label(match: Match) -> Words:
    unnamed = say("Computer") if match.computer_to_act else say("Your turn")
    return widgets.name_of(match, match.position.turn) or unnamed


def _draw_large(canvas: Canvas, table: Table, match: Match, view: GameView, card: Card) -> None:
    """Draw the same in large type alone. What does not fit takes turns with the rest."""
    _bottom(canvas, match, card, widgets.warning_icons(canvas, table), LARGE, LARGE)
    pages = large_type.paged([canvas.read(card.message or "")], rows=3 if card.urgent else 2)
    if card.urgent:
        large_type.write_rows(canvas, large_type.in_turn(canvas, table, pages))
        return
    # A lesson follows a mere glance at the game, or quick players would never see it.
    early = large_type.PAGE_SECONDS - _GLANCE_SECONDS if match.lesson else 0
    if shown := large_type.in_turn(canvas, table, [[], *pages], early=early):
        large_type.write_rows(canvas, ["", *shown])
        canvas.write(_rows(canvas, card)[0], 0, _BESIDE_DIE, LARGE, aloud=False)
        counter = f"{pages.index(shown) + 1}/{len(pages)}"
        canvas.write(counter, 0, _UNDER_DIE, LARGE, Align.RIGHT, aloud=False)
        return
    beats = len(pages) + 1  # as the game is seen only once in so many
    _headlines(canvas, table, match, card, beats)
    cells = standings.cells_of(view.rows(match)[-1].spaces)
    scores = " ".join(f"{tiled(seat)}:{cell}" for seat, cell in enumerate(cells, 1))
    odds = standings.movers_chance(table, match)
    texts = [*canvas.read(card.note or "").split(" · "), scores, odds]
    (line,) = large_type.in_turn(canvas, table, large_type.paged(texts, rows=1), beats)
    canvas.write(line, widgets.NOTES, font=LARGE, aloud=False, named=False)


def _headlines(canvas: Canvas, table: Table, match: Match, card: Card, beats: int = 1) -> str:
    """Draw the die and two large rows. If more take turns in the second, return such as "1/3"."""
    canvas.put(card.die, _UNDER_DIE.start, 0)
    first, *others = _rows(canvas, card)
    canvas.write(first, 0, _BESIDE_DIE, LARGE, aloud=False)
    if not others:
        return ""
    # They stay once NEXT has turned them.
    turns = match.draft.page or large_type.in_turn(canvas, table, range(len(others)), beats)
    index = turns % len(others)
    canvas.write(others[index], 2, _BESIDE_DIE, LARGE, aloud=False, nudge=-1)
    return f"{index + 1}/{len(others)}" if len(others) > 1 else ""


def _rows(canvas: Canvas, card: Card) -> list[str]:
    """Return the card's large lines as rows. Only a list of pieces may take several."""
    rows: list[str] = []
    for text in filter(None, map(canvas.read, card.lines)):
        is_list = sum(map(text.count, f"{SEAT_TILES}●")) > 1
        rows += wrap(text.split(" "), [len(_BESIDE_DIE)], LARGE) if is_list else [text]
    return rows or [""]


def _bottom(canvas: Canvas, match: Match, card: Card, end: int, keys: Font, name: Font) -> None:
    """Draw the keys to press, in the font `keys`. Between turns, add the mover's `name`."""
    if card.keys and (match.position.phase is not Phase.ROLL or match.draft.entry):
        widgets.key_row(canvas, card.keys, end, keys)
        return
    symbols, foot = " ".join(key.symbol for key in card.keys), widgets.foot
    taken = canvas.write(symbols, foot(keys), range(end), keys, Align.RIGHT, aloud=False)
    span, label, tile = range(taken.start - 3), mover_label(match), tiled(match.position.turn)
    text = f"{tile} {canvas.read(label)}"
    is_name = isinstance(label, str)  # which may be cut short, where a phrase would only puzzle
    if keys is LARGE and not is_name and LARGE.width(text) > len(span):
        text = tile
    canvas.write(text, foot(name), span, name, aloud=False, elastic=is_name, named=False)
