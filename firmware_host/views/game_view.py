"""How one game shows on the panel and the lights. Each game's view.py has a `GameView`.

`GameView` itself suits any game with one piece to a seat. A game overrides what differs.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from firmware_host.games import Decision, Game, Move, Phase, Position, Step, Stop
from firmware_host.table import Button, Match, Phrase, say

from .graphics.canvas import SEAT_TILES

Spaces = tuple[int | None, ...]  # one for each seat; None is out


class Row(NamedTuple):
    """Where one kind of piece stands for each seat, as a row of the standings."""

    label: Phrase
    spaces: Spaces


class Prompt(NamedTuple):
    """What the panel shows in mid-turn: up to two short lines, and the labels of the two keys."""

    notes: tuple[Phrase, ...]
    keys: tuple[str, str]
    tip: Phrase | None = None  # advice on the buttons; live odds replace it
    alarm: Phrase | None = None  # shown in place of the notes, under a large "Careful!"
    pips: tuple[int, int] = (0, 0)  # steps left, and steps rolled: dots between the keys


class Glow(Enum):
    FAINT = auto()
    DIM = auto()
    BRIGHT = auto()
    PULSE = auto()
    GLIMMER = auto()  # a weaker pulse, for a space that nothing stands on yet
    BLINK = auto()
    FLASH = auto()  # once, as a `CueKind.BONUS` begins


class Lamp(NamedTuple):
    """One light on the board."""

    space: int
    seat: int | None  # whose colour; None is amber, for what belongs to no seat
    glow: Glow


ROLL_OR_STOP = (Button.ROLL.name, Button.STOP.name)
LEARNING_STATEMENTS = 12


class GameView:
    goal: Phrase | None = None  # how to win, in a few words, for the first screen

    def rows(self, match: Match) -> tuple[Row, ...]:
        """Return where the pieces stand, in one or two rows. The scoreboard shows the last."""
        return (Row(say("Positions"), match.position.pieces),)

    def extra(self, position: Position) -> Phrase | None:
        """Say where the pieces that belong to no seat stand, in a game that has any."""
        return None

    def prompt(self, match: Match) -> Prompt:
        """Return what to show while a roll waits to be used, or the mover may roll again."""
        return Prompt((), ("◀", "▶") if match.position.phase is Phase.MOVE else ROLL_OR_STOP)

    def spoken(self, match: Match) -> tuple[Phrase, ...]:
        """Return the prompt's notes for speech, which must also say which piece is selected."""
        return self.prompt(match).notes

    def story(self, before: Position, after: Position) -> tuple[Phrase, ...]:
        """Describe the last turn's result. A kiosk shows this in place of the pieces to move."""
        return distances(before.pieces, after.pieces)

    def ending(self, position: Position, loser: int) -> Phrase | None:
        """Say why the game ended, in two large lines, to a lone visitor who has lost it."""
        return self.goal

    def why_won(self, position: Position) -> Phrase | None:
        """Say why the game is over, in one large line."""
        return None

    def restart_note(self, position: Position) -> Phrase | None:
        """Say what to redo after a restart in mid-move, if a move takes several presses."""
        return None

    def marked(self, position: Position) -> tuple[int, ...]:
        """Return the seats that the panel draws in brackets, and whose plain LEDs blink."""
        return ()

    def lamps(self, match: Match) -> Iterator[Lamp]:
        """Yield the board's lights. Of two lamps for one seat on one space, the later wins."""
        for seat, space in enumerate(match.position.pieces, 1):
            if space is not None:
                yield Lamp(space, seat, Glow.BRIGHT if seat == match.position.turn else Glow.DIM)

    def in_danger(self, position: Position) -> bool:
        """Whether to light the warning LED for the mover."""
        return False


def view_of(game: Game) -> GameView:
    view: GameView = game.part("view").VIEW
    return view


def selected(match: Match) -> int | None:
    """Return the seat whose piece BACK and FORWARD would move now, if any."""
    choosing = match.position.phase is Phase.MOVE and not match.computer_to_act
    return match.draft.selected if choosing else None


def first_tip(match: Match, keys: tuple[str, str]) -> Phrase | None:
    """Say which of `keys` to press, early in a game and before the mover has begun her move."""
    untouched = selected(match) is not None and not any(match.draft.split)
    if not untouched or match.record.length > LEARNING_STATEMENTS:
        return None
    if all(keys):
        return say("Press BACK or FORWARD")
    return say("Press {button}", button=(Button.BACK if keys[0] else Button.FORWARD).name)


def arrows(back: int | None, forward: int | None) -> tuple[str, str]:
    """Label the keys BACK and FORWARD with the spaces that they lead to, or "" for no move.

    The arrows are curved, as a straight one would point the wrong way on half of the spiral.
    """
    return "" if back is None else f"↺ {back}", "" if forward is None else f"↻{forward:>3}"


def distances(before: Spaces, after: Spaces) -> tuple[Phrase, ...]:
    """Describe how far each piece has moved, leaving out those that are off the board."""
    return tuple(
        distance(seat, new - old)
        for seat, (old, new) in enumerate(zip(before, after, strict=True), 1)
        if old is not None and new is not None and new != old
    )


def hint_of(match: Match) -> Decision | None:
    """Return the decision to hint at. Of a move made in steps, it is the part still to make."""
    best = match.draft.odds.best if match.draft.odds else None
    if not isinstance(best, Move):
        return best
    wanted, made = dict(best.steps), dict(enumerate(match.draft.split, 1))
    # Steps to give back come first, as the others need them.
    seats = sorted(made, key=lambda seat: min(abs(wanted.get(seat, 0)) - abs(made[seat]), 0))
    steps = tuple(Step(seat, left) for seat in seats if (left := wanted.get(seat, 0) - made[seat]))
    return Move(steps) if steps else Stop()


def distance(seat: int, spaces: int) -> Phrase:
    if spaces > 0:
        return say("{seat} forward {spaces}", seat=tiled(seat), spaces=spaces)
    return say("{seat} back {spaces}", seat=tiled(seat), spaces=-spaces)


def tiled(*seats: int) -> str:
    """Return the seats as tile characters, such as "❶❸", for use in a line of small text."""
    return "".join(SEAT_TILES[seat - 1] for seat in seats)
