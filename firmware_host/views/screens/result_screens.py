"""Draws a finished game: who won, and then the pages of its summary and review."""

from collections.abc import Callable
from functools import partial

from firmware_host.table import Button, Match, Phrase, Player, Table, say
from firmware_host.table.next_game import offers_rematch
from firmware_host.views.game_view import GameView, tiled
from firmware_host.views.graphics import widgets
from firmware_host.views.graphics.bitmap import drawn
from firmware_host.views.graphics.canvas import ACROSS, PAGE, WIDTH, Align, Canvas
from firmware_host.views.graphics.fonts import LARGE, SMALL

from . import piece_instructions, standings

_CUP = drawn(
    (
        "....#############....",
        ".###################.",
        "#...##.##########...#",
        "#...##.##########...#",
        "#...##.##########...#",
        "#...##.##########...#",
        ".#..##.##########..#.",
        "..#####.###########..",
        ".....###########.....",
        "......#########......",
        ".......#######.......",
        ".........###.........",
        ".........###.........",
        ".........###.........",
        "........#####........",
        "......#########......",
        ".....................",
        ".....###########.....",
        ".....###########.....",
    )
)
_BESIDE_CUP = range(WIDTH - _CUP.width - 6)
_LEAGUE_LINES = 4
_WINS, _RATING = range(WIDTH - 48), range(WIDTH - 20)


def draw(canvas: Canvas, table: Table, match: Match, view: GameView) -> None:
    told = [] if table.config.kiosk else piece_instructions.sentences(canvas, table, match, view)
    pages: list[Callable[[str], None]] = [
        partial(_winner, canvas, table, match, view),
        *(partial(_pieces, canvas, lines) for lines in piece_instructions.pages(told, [WIDTH] * 4)),
        partial(standings.all_pieces, canvas, match, view, say("Final positions")),
        *(partial(_league, canvas, match, first) for first in _league_pages(table, match)),
        partial(_luck, canvas, match, view),
        partial(_costliest, canvas, match),
    ]
    index = 0 if widgets.current_remark(canvas, table) else match.draft.page % len(pages)
    pages[index](f"◀{index + 1}/{len(pages)}▶")
    aside = [say("play again"), say("STOP: setup")]
    if index and table.people:
        aside = [say("Hold NEXT"), say("to swap seats")]
    if table.closed:
        aside = [say("Closing time"), say("Goodbye!")]
    elif not offers_rematch(table, match):
        aside = [say("New game")]
    widgets.keys(canvas, table, Button.ROLL.name, "", *aside)


def _winner(canvas: Canvas, table: Table, match: Match, view: GameView, counter: str) -> None:
    (seat, *others), end = match.position.winners, _BESIDE_CUP.stop
    if (why := why_lost(table, match, view)) and not widgets.current_remark(canvas, table):
        widgets.headline(canvas, seat, say("CPU wins!"), 0, WIDTH)
        canvas.paragraph(why, 2, (ACROSS, ACROSS), LARGE)
        standings.speak_spaces(canvas, *view.rows(match)[-1])
        return
    standings.scoreboard(canvas, match, view)
    canvas.put(_CUP, WIDTH - _CUP.width - 3, 2 * PAGE + 2)
    person = match.player(seat) is Player.PERSON
    if others:
        canvas.write(say("A draw!"), 2, _BESIDE_CUP, LARGE)
    else:
        widgets.player(canvas, match, seat, say("You win!") if person else say("Computer"), 2, end)
    if widgets.remark(canvas, table, (_BESIDE_CUP, ACROSS)):
        return
    end = canvas.write(counter, 5, align=Align.RIGHT, aloud=False).start - 2
    indented = range(widgets.BADGE_WIDTH + 4, end)
    if others:
        shared = say("Shared by {seats}", seats=tiled(*match.position.winners))
        canvas.paragraph(shared, 4, [range(end)] * 2)
    elif person and not widgets.name_of(match, seat):
        canvas.write(say("Well played"), 4, indented, nudge=3)
    else:
        canvas.write(say("wins!"), 4, indented, LARGE)
    standings.speak_spaces(canvas, *view.rows(match)[-1])


def why_lost(table: Table, match: Match, view: GameView) -> Phrase | None:
    """Explain a loss to a lone kiosk visitor, who has nobody to ask. Otherwise return None."""
    seats = range(1, match.plan.players + 1)
    people = [seat for seat in seats if match.player(seat) is Player.PERSON]
    if not table.config.kiosk or len(people) != 1:
        return None
    won = people[0] in match.position.winners
    return None if won else view.ending(match.position, people[0])


def _pieces(canvas: Canvas, lines: list[str], counter: str) -> None:
    widgets.title(canvas, say("Pieces to move"), counter)
    for page, line in enumerate(lines, 2):
        canvas.write(line, page)


def _league_pages(table: Table, match: Match) -> range:
    return range(0, sum(map(bool, match.names)) if table.people else 0, _LEAGUE_LINES)


def _league(canvas: Canvas, match: Match, first: int, counter: str) -> None:
    widgets.title(canvas, say("League"), counter)
    league = match.draft.league
    if league is None or not league.lines[first:]:
        words = say("Nothing here") if league else say("Thinking…")
        canvas.write(words, 2, font=LARGE, align=Align.CENTRE)
        return
    canvas.write(say("Won"), 1, _WINS, align=Align.RIGHT, aloud=False)
    canvas.write(say("Rating"), 1, align=Align.RIGHT, aloud=False)
    for page, line in enumerate(league.lines[first:][:_LEAGUE_LINES], 2):
        seat, wins, games, rating, change = line
        start = canvas.write(f"{wins}/{games}", page, _WINS, align=Align.RIGHT, aloud=False).start
        label = f"{tiled(seat)}{widgets.name_of(match, seat) or ''}"
        canvas.put(SMALL.render(SMALL.shortened(label, start - 3)), 0, page * PAGE)
        canvas.write(f"{change:+}", page, align=Align.RIGHT, aloud=False)
        canvas.write(str(rating), page, _RATING, align=Align.RIGHT, aloud=False)
        name = widgets.seat_label(match, seat, aloud=True)
        words = say("{name} has won {wins} of {games}", name=name, wins=wins, games=games)
        canvas.speak(f"{canvas.read(words)}, {canvas.read(say('Rating'))} {rating} ({change:+})")


def _luck(canvas: Canvas, match: Match, view: GameView, counter: str) -> None:
    review = match.draft.review
    widgets.title(canvas, say("Luck"), counter)
    if review is None or not review.luck:
        canvas.write(
            say("No review") if review else say("Thinking…"), 2, font=LARGE, align=Align.CENTRE
        )
        return
    cells = [f"{min(max(round(luck * 100), -99), 99):+}" for luck in review.luck]
    standings.seats(canvas, match, view, page=1)
    standings.row(canvas, cells, 2, standings.largest_font(cells))
    standings.speak_row(canvas, say("Luck"), cells)
    what = say("% of the win that came from the die")
    if not review.exact:
        what = say("Estimated % of the win that came from the die")
    canvas.paragraph(what, 4, (ACROSS, ACROSS), align=Align.CENTRE)


def _costliest(canvas: Canvas, match: Match, counter: str) -> None:
    review = match.draft.review
    widgets.title(canvas, say("Costliest slip"), counter)
    if review is None or review.costliest is None:
        words = say("None at all!") if review and review.luck else say("No review")
        canvas.write(words if review else say("Thinking…"), 2, font=LARGE, align=Align.CENTRE)
        return
    slip = review.costliest
    loss = widgets.share(standings.percent(slip.loss), review.exact)
    name = widgets.seat_label(match, slip.seat, at=slip.statement)
    canvas.write(say("{name} gave away {share}", name=name, share=loss), 1)
    piece_instructions.write_advice(canvas, say("Played:"), slip.played, 2, [ACROSS] * 2)
    piece_instructions.write_advice(canvas, say("Better:"), slip.better, 4, [ACROSS] * 2)
