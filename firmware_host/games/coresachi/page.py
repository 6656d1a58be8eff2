"""Coresachi in the browser: figurines are pawns, and the board dims behind the coins."""

from collections.abc import Iterator, Mapping, Sequence

from firmware_host.common.structs import replace
from firmware_host.games import Phase, Position
from firmware_host.remote.web.game_page import Figure, GamePage, Piece, Risk
from firmware_host.table import Match, Phrase, say, say_plural

from .controls import coresachi, pips_left, reach
from .rules import MIDDLE, MIRROR, SIDES

_AFTER_A_ROUND = say("After the first round, both coins step inwards at the end of every turn.")


class CoresachiPage(GamePage):
    aim = say("Be the last one standing, as two coins close in from the ends.")
    how_to_play = (
        say("ROLL, then share that many steps among any figurines, even your rivals'."),
        say("NEXT picks a figurine. FORWARD and BACK move it. STOP ends your turn."),
        say("Hold FORWARD or BACK to spend all your steps on one figurine."),
        _AFTER_A_ROUND,
        say("If a coin lands on your figurine, you are out."),
    )
    warning = say("Coins near")

    def how_to_play_from(self, start: Position) -> tuple[Phrase, ...]:
        at_once = say("Both coins step inwards at the end of every turn.")
        coins = at_once if coresachi(start).coins else _AFTER_A_ROUND
        return tuple(coins if step == _AFTER_A_ROUND else step for step in self.how_to_play)

    def pieces(self, position: Position, spaces: Sequence[int | None]) -> Iterator[Piece]:
        yield from super().pieces(position, spaces)
        yield from (Piece(Figure.STAR, coin) for coin in coresachi(position).coins or ())

    def open_spaces(self, position: Position) -> range:
        coin = coresachi(position).coin
        return range(coin, MIRROR - coin + 1)  # the coins' own spaces stay bright

    def threatened(self, position: Position) -> Sequence[int]:
        position = coresachi(position)
        coming = position.coins_advance and position.phase is not Phase.OVER
        return (position.coin + 1, MIRROR - position.coin - 1) if coming else ()

    def outlook(self, position: Position) -> Phrase | None:
        if not (spaces := self.threatened(position)):
            return None
        return say("Next, the coins go to {low} and {high}", low=spaces[0], high=spaces[1])

    def risk(self, position: Position) -> Risk:
        """In danger are the rivals that are easiest to push out, and the mover if she is nearer."""
        position = coresachi(position)
        if not position.coins_advance:
            return Risk([say("The coins come after round one")])
        left = MIDDLE - position.coin
        gaps = {seat: left - abs(at - MIDDLE) for seat, at in enumerate(position.pieces, 1) if at}
        if (gap := min(gaps.values())) > SIDES + 1:  # the coin's own step is the one more
            meet = say_plural("At most {count} turn left", "At most {count} turns left", left)
            return Risk([say("Nobody is in danger yet"), meet])
        rival = min(gaps[seat] for seat in gaps if seat != position.turn)
        seats = [seat for seat in gaps if gaps[seat] <= min(rival, SIDES + 1)]
        near = say_plural("A coin is {count} space away", "A coin is {count} spaces away", gap)
        return Risk([near, say("If it hits you, you are out")], range(rival - 1, SIDES + 1), seats)

    def focus(self, position: Position) -> set[int]:
        return self.around(position, coresachi(position).living)

    def reaches(self, match: Match) -> Mapping[int, range]:
        return {
            seat: reach(replace(match, draft=replace(match.draft, selected=seat)))
            for seat in coresachi(match.position).living
        }

    def steps_left(self, match: Match) -> int:
        return pips_left(match)


PAGE = CoresachiPage()
