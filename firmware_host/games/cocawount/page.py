"""Cocawount in the browser: tokens are pawns, chips are discs, and a freed chip has a ring."""

from collections.abc import Iterator, Mapping, Sequence

from firmware_host.games import Phase, Position
from firmware_host.remote.web.game_page import Figure, GamePage, Piece
from firmware_host.table import Phrase, say, say_plural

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

    def stake(self, position: Position) -> Phrase | None:
        at = position.turn - 1
        gain = self.spaces(position)[at] - cocawount(position).tokens[at]
        if position.phase is not Phase.DECIDE or gain <= 0:
            return None
        return say_plural("risking {count} space", "risking {count} spaces", gain)

    def news(self, before: Position, after: Position, names: Sequence[Phrase]) -> Iterator[Phrase]:
        for seat in cocawount(after).freed:
            if seat not in cocawount(before).freed:
                yield say("{name}'s chip is freed.", name=names[seat - 1])


PAGE = CocawountPage()
