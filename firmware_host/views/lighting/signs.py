"""The signs that the strip shows between the pieces: the roll, and what has just happened.

The panel faces only one way, so each sign has a shape of its own that reads from any side.
"""

from collections.abc import Iterable, Sequence, Set
from itertools import cycle

from firmware_host.games import Move, Roll
from firmware_host.games.spiral import SPOTS, SPOTS_PER_LAP, spot_of
from firmware_host.records import Record
from firmware_host.table import Match
from firmware_host.table.cues import CueKind
from firmware_host.views.game_view import Glow, Lamp, view_of

Signs = dict[int, Lamp | None]  # by spot; None keeps the spot dark

# Even the roll soon goes, or its lights would be taken for pieces.
MOMENT_SECONDS = {
    CueKind.ROLLED: 1.5,
    CueKind.BONUS: 1.0,
    CueKind.BUST: 1.5,
    CueKind.OUT: 3.0,
    CueKind.OVER: 3.0,
}
_CROSS = range(2, SPOTS, SPOTS_PER_LAP // 4)  # four spokes, on the diagonals
_RING = (-21, -20, -19, 1, 21, 20, 19, -1)  # a spot's eight neighbours, going round it


def signs(match: Match, moment: CueKind | None, taken: Set[int]) -> Signs:
    """Return a match's signs. The roll keeps clear of the spots that are `taken`."""
    position, last = match.position, match.record.last
    shown = _in_colours(position.winners, range(SPOTS_PER_LAP), Glow.PULSE)
    if moment is CueKind.BONUS:
        shown |= _bonus(match)
    if position.die and moment:
        return shown | _pips(position.die, match.game.sides, position.turn, taken)
    lost = setbacks(match.record, moment)
    if moment is CueKind.BUST and isinstance(last, Roll):
        (seat,) = lost
        return _pips(last.face, match.game.sides, seat, taken) | _in_colours([seat], _CROSS)
    for spot in set(lost.values()):
        seats = [seat for seat in lost if lost[seat] == spot]
        shown |= _in_colours(seats, (spot + step for step in _RING))
    return shown


def setbacks(record: Record, moment: CueKind | None) -> dict[int, int]:
    """Return the seats that this moment has made bust or put out, each with its piece's spot."""
    if moment in (None, CueKind.ROLLED, CueKind.BONUS) or record.previous is None:
        return {}
    before = record.previous.position
    steps = dict(record.last.steps) if isinstance(record.last, Move) else {}
    busted = before.turn if moment is CueKind.BUST else None
    return {
        seat: spot_of(before.game, space + steps.get(seat, 0))
        for seat, space in enumerate(before.pieces, 1)
        if space is not None and (seat == busted or record.position.pieces[seat - 1] is None)
    }


def _bonus(match: Match) -> Signs:
    """Return what the game flashes for its last move."""
    lamps = view_of(match.game).lamps(match)
    return {spot_of(match.game, lamp.space): lamp for lamp in lamps if lamp.glow is Glow.FLASH}


def _pips(face: int, sides: int, seat: int, taken: Set[int]) -> Signs:
    """Count a roll out in two groups, from the board's centre, or else where there is room."""
    places = [pip + (pip >= sides / 2) for pip in range(sides)]
    centre = range(SPOTS, SPOTS - sides - 3, -1)  # each row begins and ends with a dark spot
    elsewhere = (range(start - 1, start + sides + 2) for start in range(SPOTS - sides))
    row = min(centre, *elsewhere, key=lambda row: len(taken & set(row)))
    return dict.fromkeys(row) | _in_colours([seat], (row[1 + at] for at in places[:face]))


def _in_colours(seats: Sequence[int], spots: Iterable[int], glow: Glow = Glow.FLASH) -> Signs:
    """Light `spots` in the colours of `seats` in turn, or not at all if there are no seats."""
    return {spot: Lamp(spot, seat, glow) for spot, seat in zip(spots, cycle(seats), strict=False)}
