"""Draws a game in play: whose turn it is, the die, and what to press."""

from collections.abc import Sequence

from firmware_host.games import Phase, Roll
from firmware_host.table import Button, Match, Table, say
from firmware_host.table.play.computer import awaits_real_die
from firmware_host.views.game_view import GameView, Prompt, hint_of
from firmware_host.views.graphics import widgets
from firmware_host.views.graphics.canvas import ACROSS, PAGE, WIDTH, Align, Canvas, Words
from firmware_host.views.graphics.dice_pictures import (
    DIE_WIDTH,
    before_the_roll,
    die,
    tumble_frame,
    tumbling,
)
from firmware_host.views.graphics.fonts import LARGE, SMALL

from . import piece_instructions, result_screens, standings

_BESIDE_DIE = range(WIDTH - DIE_WIDTH - 1)
_UNDER_DIE = range(WIDTH - DIE_WIDTH, WIDTH)
_ROUND_DIE = (_BESIDE_DIE, ACROSS)
_BESIDE_ODDS = WIDTH - 52  # columns
_BOTH_ARROWS = "◀  ▶"
_MENU_TIP = (say("Hold UNDO"), say("for the menu"))
_NEW_GAME_TIP = (say("Hold UNDO"), say("for a new game"))


def draw(canvas: Canvas, table: Table, match: Match, view: GameView) -> None:
    frame, remark = tumble_frame(canvas, table), widgets.current_remark(canvas, table)
    if frame is not None:
        _turn(canvas, table, before_the_roll(match), view, frame)
    elif match.resumed and not remark:
        _resumed(canvas, table, match, view)
    elif match.draft.standings and not remark:
        standings.page(canvas, table, match, view, Button.NEXT)
    elif match.over:
        result_screens.draw(canvas, table, match, view)
    elif match.lesson and not remark:
        # The lesson goes above the mover, or the last player's bust would read as this one's.
        canvas.paragraph(match.lesson, 0, (ACROSS, ACROSS), LARGE)
        _mover(canvas, match, page=4, end=WIDTH)
        _keys(canvas, table, match, _prompt(match, view))
    else:
        _turn(canvas, table, match, view)


def _turn(
    canvas: Canvas, table: Table, match: Match, view: GameView, frame: int | None = None
) -> None:
    standings.scoreboard(canvas, match, view)
    prompt, record = _prompt(match, view), match.record
    between_turns = match.position.phase is Phase.ROLL
    if between_turns and isinstance(record.last, Roll) and record.previous:
        # The die is still the last player's, and must not be heard as this one's.
        seat, face = record.previous.position.turn, record.last.face
        canvas.speak(
            say("{name} rolled {face}", name=widgets.seat_label(match, seat, aloud=True), face=face)
        )
    if prompt.alarm:
        widgets.headline(canvas, match.position.turn, say("Careful!"), 2, _BESIDE_DIE.stop)
    else:
        _mover(canvas, match, page=2, end=_BESIDE_DIE.stop)
    _die(canvas, match, frame)
    told = piece_instructions.sentences(canvas, table, match, view) if between_turns else []
    widths = [len(_BESIDE_DIE), _BESIDE_ODDS if table.settings.odds else WIDTH]
    pages = piece_instructions.pages(told, widths) or [[]]
    index = match.draft.page % len(pages)
    if words := widgets.current_remark(canvas, table):
        widgets.alarm(canvas, words, _ROUND_DIE)
    elif prompt.alarm:
        widgets.notes(canvas, table, [*prompt.notes, f"⚠ {canvas.read(prompt.alarm)}"], _ROUND_DIE)
    elif match.draft.hint_wanted and not match.draft.entry:
        _hint(canvas, match)
    else:
        _notes(canvas, table, match, pages[index] or prompt.notes, prompt.tip)
    _keys(canvas, table, match, prompt, f"{index + 1}/{len(pages)}" if len(pages) > 1 else "")
    widgets.pips(canvas, table, *prompt.pips)
    standings.speak_spaces(canvas, *view.rows(match)[-1])


def _notes(
    canvas: Canvas, table: Table, match: Match, notes: Sequence[Words], tip: Words | None
) -> None:
    """Draw the notes. The second line goes to a note if any, else the live odds, else the tip."""
    lines = [canvas.read(note) for note in notes]
    odds = standings.live_odds(table, match)
    if tip and (not odds or SMALL.width(canvas.read(tip)) <= _BESIDE_ODDS):
        lines.append(canvas.read(tip))
    if odds is None or any(SMALL.width(line) > _BESIDE_ODDS for line in lines[1:]):
        widgets.notes(canvas, table, lines, _ROUND_DIE)
        return
    for page, (line, span) in enumerate(
        zip(lines, (_BESIDE_DIE, range(_BESIDE_ODDS)), strict=False), widgets.NOTES
    ):
        canvas.write(line, page, span)
    share = widgets.share(standings.percent(odds.chances[match.position.turn - 1]), odds.exact)
    words = say("Win {share}", share=share)
    canvas.write(words, widgets.NOTES + 1, align=Align.RIGHT, aloud=False, nudge=1)
    canvas.speak(say("Chance to win: {share}", share=share))


def _prompt(match: Match, view: GameView) -> Prompt:
    if match.position.phase is Phase.ROLL:
        return Prompt((), (Button.ROLL.name, ""))
    prompt = view.prompt(match)
    if awaits_real_die(match) and not match.computer_to_act and len(prompt.notes) < 2:
        return prompt._replace(tip=say("Throw again, or STOP"))
    return prompt


def _mover(canvas: Canvas, match: Match, page: int, end: int) -> None:
    unnamed = say("Computer") if match.computer_to_act else say("Your turn")
    widgets.player(canvas, match, match.position.turn, unnamed, page, end)


def _die(canvas: Canvas, match: Match, frame: int | None) -> None:
    sides, face = match.game.sides, _face(match)
    bitmap = die(sides, face) if frame is None else tumbling(sides, frame)
    canvas.put(bitmap, _UNDER_DIE.start, 2 * PAGE + 1)
    if match.draft.entry or (face and match.position.phase is not Phase.ROLL):
        canvas.speak(say("Die: {face}", face=face))


def _face(match: Match) -> int:
    """Return the face to show: one being entered, the last roll, or the roll just used; else 0."""
    record = match.record
    if match.draft.entry:
        return match.draft.entry
    if isinstance(record.last, Roll):
        return record.last.face
    if match.position.phase is Phase.DECIDE and record.previous and not awaits_real_die(match):
        return record.previous.position.die
    return 0


def _hint(canvas: Canvas, match: Match) -> None:
    odds = match.draft.odds
    if best := hint_of(match):
        piece_instructions.write_advice(canvas, say("Hint:"), best, widgets.NOTES, _ROUND_DIE)
    else:
        canvas.write(say("No hint") if odds else say("Thinking…"), widgets.NOTES, _BESIDE_DIE)


def _keys(canvas: Canvas, table: Table, match: Match, prompt: Prompt, counter: str = "") -> None:
    paging = [say("NEXT: {page}", page=counter)] if counter else []
    tip: Sequence[Words] = (
        _MENU_TIP if match.record.previous is None and not table.config.kiosk else ()
    )
    if table.config.kiosk and match.position.phase is Phase.ROLL and not table.closed:
        tip = _NEW_GAME_TIP  # for whoever finds a game that others have left
    if match.draft.entry:
        widgets.keys(canvas, table, Button.ROLL.name, "", say("confirm"), say("◀ ▶ change"))
    elif not awaits_real_die(match) and match.computer_to_act:
        _computer(canvas, table, match, counter)
    elif not awaits_real_die(match):
        widgets.keys(canvas, table, *prompt.keys, *(paging or tip))
    elif match.computer_to_act:
        aside = [say("roll for it"), *(paging or [say("set the die")])]
        widgets.keys(canvas, table, _BOTH_ARROWS, "", *aside)
    elif stop := prompt.keys[1]:
        widgets.keys(canvas, table, _BOTH_ARROWS, stop)
    else:
        widgets.keys(canvas, table, _BOTH_ARROWS, "", say("set the die"), *paging)


def _computer(canvas: Canvas, table: Table, match: Match, counter: str) -> None:
    end = widgets.warning_icons(canvas, table)
    doing = say("Rolling…") if match.position.phase is Phase.ROLL else say("Thinking…")
    rest = range(canvas.write(doing, widgets.KEYS, range(end), LARGE).stop + 2, end)
    if counter:
        canvas.write(Button.NEXT.name, widgets.KEYS, rest, align=Align.RIGHT, nudge=1)
        canvas.write(counter, widgets.KEYS + 1, rest, align=Align.RIGHT, nudge=1)


def _resumed(canvas: Canvas, table: Table, match: Match, view: GameView) -> None:
    position = match.position
    standings.all_pieces(canvas, match, view, say("Resumed: check the board"))
    aside = [say("go on")]
    if not match.over:
        aside = [say("Turn: {name}", name=widgets.seat_label(match, position.turn))]
    if position.die:
        die = say("Die: {face}", face=position.die)
        note = None if match.computer_to_act else view.restart_note(position)
        aside = [die, note] if note else [*aside, die]
    widgets.keys(canvas, table, Button.NEXT.name, "", *aside)
