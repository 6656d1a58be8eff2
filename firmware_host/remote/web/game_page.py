"""How one game shows in the browser. Each game's page.py has a `GamePage`.

`GamePage` itself suits any game with one piece to a seat. The scripts draw what it describes.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum, auto

import msgspec

from firmware_host.games import Game, Phase, Position
from firmware_host.table import Match, Phrase, say, say_plural


class Figure(StrEnum):
    """The shapes that pieces.js can draw."""

    PAWN = auto()
    DISC = auto()  # flat, so it lies under the others
    STAR = auto()  # gold, for a piece of no seat


class Piece(msgspec.Struct, omit_defaults=True):
    """A piece on the page's board."""

    figure: Figure
    space: int
    seat: int | None = None
    ringed: bool = False  # it wears its seat's ring, when that seat is selected or marked
    covered: bool = False  # it is hidden under its seat's other piece


class Risk(msgspec.Struct):
    """What can go wrong in this turn, for onlookers."""

    reasons: list[Phrase]
    faces: Sequence[int] = ()  # of the die, which can do the harm
    seats: Sequence[int] = ()  # that are in danger of going out


class GamePage:
    aim: Phrase | None = None  # how to win, in a sentence
    how_to_play: tuple[Phrase, ...] = ()
    finish: int | None = None  # a space to pick out in gold
    warning: Phrase | None = None  # what the warning LED means

    def how_to_play_from(self, start: Position) -> tuple[Phrase, ...]:
        """Return the steps for a kiosk's card, without any rule that this start is already past."""
        return self.how_to_play

    def spaces(self, position: Position) -> Sequence[int | None]:
        """Where each seat has got to in this turn. A trail leads there from `position.pieces`."""
        return position.pieces

    def pieces(self, position: Position, spaces: Sequence[int | None]) -> Iterator[Piece]:
        """All that stands on the board. `spaces` includes the steps of an unfinished move."""
        for seat, space in enumerate(spaces, 1):
            if space is not None:
                yield Piece(Figure.PAWN, space, seat, ringed=True)

    def marks(self, position: Position) -> Mapping[int, Phrase]:
        """The seats that have a dashed ring, each with a word for the list of players."""
        return {}

    def open_spaces(self, position: Position) -> range:
        """The spaces that are still in play. The rest are dimmed."""
        return position.game.spaces

    def threatened(self, position: Position) -> Sequence[int]:
        """The spaces on which a piece goes out, if it stands there when this turn ends."""
        return ()

    def outlook(self, position: Position) -> Phrase | None:
        """What the end of this turn will bring."""
        return None

    def stake(self, position: Position) -> Phrase | None:
        """What the mover risks by rolling again, for a review of that choice."""
        if position.phase is not Phase.DECIDE or (gain := self.gain(position)) <= 0:
            return None
        return say_plural("risking {count} space", "risking {count} spaces", gain)

    def gain(self, position: Position) -> int:
        """How far the mover has come in this turn."""
        at = position.turn - 1
        return (self.spaces(position)[at] or 0) - (position.pieces[at] or 0)

    def risk(self, position: Position) -> Risk:
        if (bust := position.game.bust) is None:
            return Risk([])
        gain = max(self.gain(position), 0)
        stake = say_plural("{count} space at stake", "{count} spaces at stake", gain)
        return Risk([say("1 roll in {sides} busts", sides=position.game.sides), stake], [bust])

    def stops_ahead(self, opening: Position) -> Iterator[Position]:
        """Where the mover could stop in this turn, nearest first. It needs a computer player."""
        return iter(())

    def focus(self, position: Position) -> set[int]:
        """The spaces that a small screen zooms to: all that the mover could reach with one roll."""
        return self.around(position, (position.turn, *self.marks(position)))

    def around(self, position: Position, seats: Iterable[int]) -> set[int]:
        sides, spaces = position.game.sides, self.spaces(position)
        centres = [space for seat in seats if (space := spaces[seat - 1]) is not None]
        near = {centre + steps for centre in centres for steps in range(-sides, sides + 1)}
        return near & set(self.open_spaces(position)) or set(self.open_spaces(position))

    def reaches(self, match: Match) -> Mapping[int, range] | None:
        """Where each seat's piece can still go, in a game where a roll is shared out in a draft.

        In any other, each legal move is a landing that one tap plays.
        """
        return None

    def steps_left(self, match: Match) -> int | None:
        """Return how many steps are left of a roll that is being shared out."""
        return None

    def news(self, before: Position, after: Position, names: Sequence[Phrase]) -> Iterator[Phrase]:
        """What came of a step in a replay, other than a bust, a seat going out or a win."""
        return iter(())


def page_of(game: Game) -> GamePage:
    page: GamePage = game.part("page").PAGE
    return page
