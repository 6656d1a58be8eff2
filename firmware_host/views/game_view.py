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
    """One kind of piece, for the standings."""

    label: Phrase
    spaces: Spaces


class Prompt(NamedTuple):
    """The middle of a turn: up to two short lines, and the labels of the left and right keys."""

    notes: tuple[Phrase, ...]
    keys: tuple[str, str]
    tip: Phrase | None = None  # a last note on the buttons, which gives way to live odds
    alarm: Phrase | None = None  # shown in place of the notes, under a large "Careful!"
    pips: tuple[int, int] = (0, 0)  # left to spend, and in all: dots between the keys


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
        """Where each seat's pieces stand, in one or two rows. The scoreboard shows the last."""
        return (Row(say("Positions"), match.position.pieces),)

    def extra(self, position: Position) -> Phrase | None:
        """Where the pieces that belong to nobody stand."""
        return None

    def prompt(self, match: Match) -> Prompt:
        """What to show while a die waits to be used, or the mover may roll again."""
        return Prompt((), ("◀", "▶") if match.position.phase is Phase.MOVE else ROLL_OR_STOP)

    def spoken(self, match: Match) -> tuple[Phrase, ...]:
        """The prompt's notes for somebody who cannot see which piece is selected, or where."""
        return self.prompt(match).notes

    def story(self, before: Position, after: Position) -> tuple[Phrase, ...]:
        """What the last turn came to, for a kiosk, which has no pieces to move by hand."""
        return distances(before.pieces, after.pieces)

    def ending(self, position: Position, loser: int) -> Phrase | None:
        """Why the game ended, in two large lines, for a lone visitor who has lost it."""
        return self.goal

    def restart_note(self, position: Position) -> Phrase | None:
        """What a restart has lost of the use of a waiting die, in a game where that takes steps."""
        return None

    def marked(self, position: Position) -> tuple[int, ...]:
        """The seats that stand in brackets on the panel, and whose plain LEDs blink."""
        return ()

    def lamps(self, match: Match) -> Iterator[Lamp]:
        """The board's lights. Of two lamps for one seat on one space, the later counts."""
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
    """The seat whose piece BACK and FORWARD would move now."""
    choosing = match.position.phase is Phase.MOVE and not match.computer_to_act
    return match.draft.selected if choosing else None


def needs_teaching(match: Match) -> bool:
    """Whether the game is so young that the arrows on the keys still need `how_to_move`."""
    untouched = selected(match) is not None and not any(match.draft.split)
    return untouched and match.record.length <= LEARNING_STATEMENTS


def how_to_move(keys: tuple[str, str]) -> Phrase:
    if all(keys):
        return say("Press BACK or FORWARD")
    return say("Press {button}", button=(Button.BACK if keys[0] else Button.FORWARD).name)


def arrows(back: int | None, forward: int | None) -> tuple[str, str]:
    """The keys BACK and FORWARD, each with the space that it leads to, if it leads anywhere.

    The arrows go round as the board does: a straight one would be wrong on half of the spiral.
    """
    return "" if back is None else f"↺ {back}", "" if forward is None else f"↻{forward:>3}"


def distances(before: Spaces, after: Spaces) -> tuple[Phrase, ...]:
    """How far each piece has moved, of those that are still on the board."""
    return tuple(
        distance(seat, new - old)
        for seat, (old, new) in enumerate(zip(before, after, strict=True), 1)
        if old is not None and new is not None and new != old
    )


def hinted(match: Match) -> Decision | None:
    """The best decision or, of a move that is made in steps, what is left of it."""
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
    """Seats, for a line of small text."""
    return "".join(SEAT_TILES[seat - 1] for seat in seats)
