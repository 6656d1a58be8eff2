"""Coresachi on the panel and the lights: bright figurines between two amber coins."""

from collections.abc import Iterator

from firmware_host.games import Position
from firmware_host.table import Button, Match, Phrase, say, say_plural
from firmware_host.views.game_view import (
    GameView,
    Glow,
    Lamp,
    Prompt,
    Row,
    arrows,
    first_tip,
    selected,
    tiled,
)

from .controls import coresachi, figurines, knocked_out, pips_left, reach, useful_directions
from .rules import MIRROR, SIDES

_MOST_TILES = 4  # beside a few words


class CoresachiView(GameView):
    goal = say("Last one left wins")

    def rows(self, match: Match) -> tuple[Row, ...]:
        return (Row(say("Figurines"), figurines(match)),)

    def extra(self, position: Position) -> Phrase | None:
        coins = coresachi(position).coins
        return coins and say("Coins on {low} and {high}", low=coins[0], high=coins[1])

    def prompt(self, match: Match) -> Prompt:
        position, left = coresachi(match.position), pips_left(match)
        pips, coins = (left, position.pips), position.coins
        where = self.extra(position) or _steps_left(left)
        if coins and left:
            where = say("Coins {low}, {high} · {left} left", low=coins[0], high=coins[1], left=left)
        if match.computer_to_act:
            return Prompt((where,), ("", ""))
        if left:
            space, ways = figurines(match)[match.draft.selected - 1] or 0, useful_directions(match)
            keys = arrows(*(space + way if way in ways else None for way in (-1, 1)))
            tip = say("NEXT: another figurine")
            if not ways:
                return Prompt((where,), ("", Button.NEXT.name), tip, pips=pips)
            return Prompt((where,), keys, first_tip(match, keys) or tip, pips=pips)
        keys, out = (Button.UNDO.name, Button.STOP.name), knocked_out(match)
        if position.turn in out:
            return Prompt((where,), keys, alarm=say("STOP puts you out"), pips=pips)
        if out:
            rivals = say_plural("{count} rival", "{count} rivals", len(out))
            who = tiled(*out) if len(out) <= _MOST_TILES else rivals
            return Prompt((where, say("STOP knocks out {seats}", seats=who)), keys, pips=pips)
        return Prompt((where,), keys, say("STOP ends your turn"), pips=pips)

    def spoken(self, match: Match) -> tuple[Phrase, ...]:
        seat, left = match.draft.selected, pips_left(match)
        space = figurines(match)[seat - 1]
        said = (
            say("{name}'s figurine is on {space}", name=tiled(seat), space=space),
            _steps_left(left),
            self.extra(match.position),
            *self.prompt(match).notes[1:],
        )
        return tuple(filter(None, said))

    def ending(self, position: Position, loser: int) -> Phrase:
        return say("A coin landed on you.")

    def why_won(self, position: Position) -> Phrase:
        return say("Last one left") if len(position.winners) == 1 else say("Out together")

    def restart_note(self, position: Position) -> Phrase:
        return say("Redo the steps")

    def story(self, before: Position, after: Position) -> tuple[Phrase, ...]:
        before, after = coresachi(before), coresachi(after)
        out = tuple(seat for seat in before.living if seat not in after.living)
        news = (self.extra(after), say("Out: {seats}", seats=tiled(*out)) if out else None)
        return (*filter(None, news), *super().story(before, after))

    def lamps(self, match: Match) -> Iterator[Lamp]:
        position, chosen = coresachi(match.position), selected(match)
        if chosen:
            yield from (Lamp(space, chosen, Glow.FAINT) for space in reach(match))
        for seat, space in enumerate(figurines(match), 1):
            if space is not None:
                yield Lamp(space, seat, Glow.BLINK if seat == chosen else Glow.BRIGHT)
        glows = dict.fromkeys(range(1, position.coin), Glow.DIM)
        if position.coin:
            glows[position.coin] = Glow.BRIGHT
        if position.coins_advance and not match.over:
            glows[position.coin + 1] = Glow.GLIMMER
        for space, glow in glows.items():
            yield Lamp(space, None, glow)
            yield Lamp(MIRROR - space, None, glow)

    def in_danger(self, position: Position) -> bool:
        space, coins = position.pieces[position.turn - 1], coresachi(position).coins or ()
        return space is not None and any(abs(space - coin) <= SIDES for coin in coins)


def _steps_left(count: int) -> Phrase:
    return say_plural("{count} step left", "{count} steps left", count)


VIEW = CoresachiView()
