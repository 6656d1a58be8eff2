"""Cocawount on the panel and the lights: dim tokens, a bright chip, freed chips that pulse."""

from collections.abc import Iterator

from firmware_host.games import Move, Phase, Position
from firmware_host.table import Match, Phrase, say, say_plural
from firmware_host.views.game_view import (
    ROLL_OR_STOP,
    GameView,
    Glow,
    Lamp,
    Prompt,
    Row,
    arrows,
    distances,
    first_tip,
    selected,
    tiled,
)

from .controls import cocawount
from .rules import FINISH, SLICES


class CocawountView(GameView):
    goal = say("First to 100 wins")

    def rows(self, match: Match) -> tuple[Row, ...]:
        position = cocawount(match.position)
        tokens = Row(say("Tokens"), position.tokens)
        if position.chips == position.tokens:
            return (tokens,)
        return tokens, Row(say("Chips"), position.chips)

    def prompt(self, match: Match) -> Prompt:
        position, seat = cocawount(match.position), _current_chip(match)
        chip = position.chips[seat - 1]
        gain = chip - position.tokens[seat - 1]
        space = f"{chip} ({gain:+})" if gain else chip
        where = say("Chip {seat} on {space}", seat=tiled(seat), space=space)
        keys = ROLL_OR_STOP if position.phase is Phase.DECIDE else arrows(*_landings(match))
        if position.freed and selected(match):
            return Prompt((where,), keys, tip=say("NEXT: another chip"))
        if position.freed:
            return Prompt((where, _freed(position.freed)), keys)
        return Prompt((where,), keys, tip=first_tip(match, keys))

    def spoken(self, match: Match) -> tuple[Phrase, ...]:
        position, seat = cocawount(match.position), _current_chip(match)
        where = say("{name}'s chip is on {space}", name=tiled(seat), space=position.chips[seat - 1])
        if position.freed and position.phase is Phase.DECIDE:
            return where, _freed(position.freed)
        return (where,)

    def story(self, before: Position, after: Position) -> tuple[Phrase, ...]:
        before, after = cocawount(before), cocawount(after)
        lost = before.chips[before.turn - 1] - after.chips[before.turn - 1]
        if lost > 0:
            return (say_plural("{count} space lost", "{count} spaces lost", lost),)
        return distances(before.tokens, after.tokens)

    def ending(self, position: Position, loser: int) -> Phrase:
        return say("It got to 100 first. You got to {space}.", space=position.pieces[loser - 1])

    def why_won(self, position: Position) -> Phrase:
        return say("Reached 100")

    def marked(self, position: Position) -> tuple[int, ...]:
        """Return the freed seats, which the panel draws in brackets."""
        return cocawount(position).freed

    def lamps(self, match: Match) -> Iterator[Lamp]:
        """Light the tokens and chips. A freed chip pulses, and its slice flashes as it is freed."""
        position = cocawount(match.position)
        for seat, token in enumerate(position.tokens, 1):
            yield Lamp(token, seat, Glow.DIM)
        yield Lamp(position.chips[position.turn - 1], position.turn, Glow.BRIGHT)
        for seat in position.freed:
            yield Lamp(position.chips[seat - 1], seat, Glow.PULSE)
        if chosen := selected(match):
            yield Lamp(position.chips[chosen - 1], chosen, Glow.BLINK)
            yield from (Lamp(at, chosen, Glow.FAINT) for at in _landings(match) if at is not None)
        before = match.record.previous
        for seat in position.freed:
            if before and seat not in cocawount(before.position).freed:
                spaces = range(position.chips[seat - 1] % SLICES, FINISH + 1, SLICES)
                yield from (Lamp(space, seat, Glow.FLASH) for space in spaces)


def _freed(seats: tuple[int, ...]) -> Phrase:
    return say_plural("Freed: {seats}", "Freed: {seats}", len(seats), seats=tiled(*seats))


def _current_chip(match: Match) -> int:
    """Return the seat whose chip has just moved, or is selected to move."""
    last = match.record.last
    return last.steps[0].seat if isinstance(last, Move) else match.draft.selected


def _landings(match: Match) -> tuple[int | None, int | None]:
    """Return the spaces that BACK and FORWARD would take the selected chip to, if legal."""
    position, seat = cocawount(match.position), match.draft.selected
    steps = (move.steps[0] for move in position.legal_moves())
    chip = position.chips[seat - 1]
    found = {
        step.spaces > 0: min(chip + step.spaces, FINISH) for step in steps if step.seat == seat
    }
    return found.get(False), found.get(True)


VIEW = CocawountView()
