"""Put moves into words: the real pieces to move between turns, and what a hint advises."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from firmware_host.games import Decision, Move, Roll, Setup, Stop
from firmware_host.table import Button, Match, Phrase, Table, say
from firmware_host.table.play.match import PieceMove
from firmware_host.views.game_view import GameView, distance, tiled
from firmware_host.views.graphics import widgets
from firmware_host.views.graphics.canvas import Canvas, Words, wrap

_UNBROKEN = ",\N{NO-BREAK SPACE}"
_MOST_TILES = 4  # in a large line, beside the die


def sentences(canvas: Canvas, table: Table, match: Match, view: GameView) -> Iterator[Words]:
    """Say which pieces to move after the last turn or, with no real ones, what happened."""
    before, last = match.record.previous, match.record.last
    if before is None or (not table.has_pieces and isinstance(last, Setup)):
        yield from filter(None, [view.goal])
        return
    if isinstance(last, Roll) and last.face == match.game.bust:
        name = widgets.seat_label(match, before.position.turn, aloud=True, at=match.record.length)
        yield say("{name} is bust!", name=name)
    if table.has_pieces:
        yield from _by_hand(canvas, match.piece_moves)
    else:
        yield from view.story(before.position, match.position)


def destinations(match: Match) -> str:
    """List where the pieces went in the last turn, or where they all start, as "❶❷→45"."""
    moves = [(seat, to) for _, seat, to in match.piece_moves if to]
    if not match.begun:
        seats = enumerate(match.position.pieces, 1)
        starts = ((seat, (at,)) for seat, at in seats if at is not None)
        moves = [*starts, *(it for it in moves if it[0] is None)]
    signs: dict[tuple[int, ...], str] = defaultdict(str)
    for seat, to in moves:
        signs[to] += tiled(seat) if seat else "●"
    return " ".join(
        f"{pieces[at : at + _MOST_TILES]}→{_UNBROKEN.join(map(str, to))}"
        for to, pieces in signs.items()
        for at in range(0, len(pieces), _MOST_TILES)
    )


def advice(canvas: Canvas, decision: Decision) -> list[str]:
    """Word a decision, split at the places where a line may break."""
    if not isinstance(decision, Move):
        return [(Button.STOP if isinstance(decision, Stop) else Button.ROLL).name]
    *others, last = (canvas.read(distance(*step)) for step in decision.steps)
    return [*(f"{words}," for words in others), last]


def write_advice(
    canvas: Canvas, lead: Phrase, decision: Decision, page: int, spans: Sequence[range]
) -> None:
    """Draw a decision in words. Steps that do not fit are spoken, and drawn as an ellipsis."""
    parts = [canvas.read(lead), *advice(canvas, decision)]
    canvas.speak(" ".join(parts))
    widths = [len(span) for span in spans]
    lines = wrap(parts, widths)
    while len(lines) > len(spans):
        parts.pop()
        lines = wrap([*parts, "…"], widths)
    for number, (line, span) in enumerate(zip(lines, spans, strict=False)):
        canvas.write(line, page + number, span, aloud=False)


def _by_hand(canvas: Canvas, piece_moves: Sequence[PieceMove]) -> Iterator[Words]:
    yield from (order for order, seat, _ in piece_moves if not seat)
    if out := [seat for _, seat, to in piece_moves if seat and not to]:
        yield say("Out: {seats}", seats=tiled(*out))
    moves: dict[Phrase, list[str]] = defaultdict(list)
    for order, seat, to in piece_moves:
        if seat and to:
            moves[order].append(f"{tiled(seat)}→{', '.join(map(str, to))}")
    yield from (f"{canvas.read(order)} {', '.join(each)}" for order, each in moves.items())
