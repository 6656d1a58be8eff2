"""Pig in the browser: a pawn on each score, and a disc where the pot would take it."""

from firmware_host.remote.web.game_page import Figure, GamePage, Piece
from firmware_host.table import say

from .rules import GOAL


class PigPage(GamePage):
    aim = say("Be the first to bank 100.")
    how_to_play = (say("ROLL adds to the pot, but a 1 loses it."), say("STOP banks the pot."))
    finish = GOAL

    def spaces(self, position):
        return position.if_banked

    def pieces(self, position, spaces):
        yield from super().pieces(position, position.pieces)
        if position.pot:
            yield Piece(Figure.DISC, spaces[position.turn - 1], position.turn)


PAGE = PigPage()
