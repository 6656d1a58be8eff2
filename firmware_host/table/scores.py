"""`Score`: who has won how many of a run of games, such as tonight's or those of a series."""

from typing import NamedTuple

from firmware_host.common.names import Renaming

ROUND = 1  # as a plan's `series`: everybody opens once. A higher number is the wins needed
SERIES = (0, ROUND, 2, 3, 4, 5)


class Line(NamedTuple):
    who: str  # a name, or for a seat without one a mark that begins with "#", as no name can
    wins: int = 0
    opened: int = 0


class Score(NamedTuple):
    """It is stored as lists, in which the journal can find and change a name."""

    games: int = 0
    seated: tuple[Line, ...] = ()  # by seat
    absent: tuple[Line, ...] = ()  # people who have played, and may sit down again

    def renamed(self, renaming: Renaming) -> "Score":
        seated, absent = (
            tuple(line._replace(who=renaming.of_one(line.who)) for line in lines)
            for lines in (self.seated, self.absent)
        )
        return Score(self.games, seated, absent)

    def with_game(self, opener: int, winners: tuple[int, ...], count: int = 1) -> "Score":
        """Add a game, or with a `count` of -1 take it back. Nobody scores for a draw."""
        seated = tuple(
            Line(who, wins + count * (winners == (seat,)), opened + count * (seat == opener))
            for seat, (who, wins, opened) in enumerate(self.seated, 1)
        )
        return Score(self.games + count, seated, self.absent)

    def series_winners(self, series: int) -> tuple[int, ...]:
        """Return the seats that have won such a series: none while it goes on, several in a tie."""
        most = max((line.wins for line in self.seated), default=0)
        over = all(line.opened for line in self.seated) if series == ROUND else 0 < series <= most
        return tuple(seat for seat, it in enumerate(self.seated, 1) if over and it.wins == most)
