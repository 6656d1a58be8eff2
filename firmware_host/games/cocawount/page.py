"""Cocawount in the browser: tokens are pawns, chips are discs, and a freed chip has a ring."""

from collections.abc import Iterator, Mapping, Sequence

from firmware_host.games import Phase, Position
from firmware_host.remote.web.game_page import Figure, GamePage, Piece
from firmware_host.table import Phrase, say

from .controls import cocawount
from .rules import FINISH


class CocawountPage(GamePage):
    aim = say("Be the first to reach 100. Push your luck, but know when to stop.")
    how_to_play = (
        say("ROLL, then move your chip that far, FORWARD or BACK."),
        say("ROLL again to go further, or STOP to bring your token up to your chip."),
        say("A 1 is a bust: every chip goes back to its token, and your turn is over."),
        say(
            "Land in the same slice as a rival's chip, on any lap, and it is freed:"
            " pick it with NEXT, and send it back with your next rolls."
        ),
    )
    finish = FINISH

    def spaces(self, position: Position) -> Sequence[int]:
        return cocawount(position).chips

    def pieces(self, position: Position, spaces: Sequence[int | None]) -> Iterator[Piece]:
        position = cocawount(position)
        for seat, (token, chip) in enumerate(zip(position.tokens, position.chips, strict=True), 1):
            stacked = chip == token
            yield Piece(Figure.DISC, chip, seat, ringed=not stacked, covered=stacked)
            yield Piece(Figure.PAWN, token, seat, ringed=stacked)

    def marks(self, position: Position) -> Mapping[int, Phrase]:
        return dict.fromkeys(cocawount(position).freed, say("Freed"))

    def stops_ahead(self, opening: Position) -> Iterator[Position]:
        chips, at = cocawount(opening).chips, opening.turn - 1
        for space in range(chips[at] + 2, FINISH):  # the least roll that is no bust
            moved = (*chips[:at], space, *chips[at + 1 :])
            yield cocawount(opening)._replace(phase=Phase.DECIDE, chips=moved)

    def news(self, before: Position, after: Position, names: Sequence[Phrase]) -> Iterator[Phrase]:
        for seat in cocawount(after).freed:
            if seat not in cocawount(before).freed:
                yield say("{name}'s chip is freed.", name=names[seat - 1])


PAGE = CocawountPage()
