"""Pig on the panel and the lights."""

from firmware_host.table import Button, say
from firmware_host.views.game_view import GameView, Glow, Lamp, Prompt


class PigView(GameView):
    goal = say("First to 100 wins")

    def prompt(self, match):
        return Prompt((say("Pot: {pot}", pot=match.position.pot),), (Button.ROLL, Button.STOP))

    def lamps(self, match):
        yield from super().lamps(match)
        position = match.position
        if position.pot:
            yield Lamp(position.if_banked[position.turn - 1], position.turn, Glow.PULSE)


VIEW = PigView()
