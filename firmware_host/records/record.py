"""`Record`: a game's header, and every statement played since."""

import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from firmware_host.common.structs import replace
from firmware_host.common.text import lines_of
from firmware_host.games.interface import Game, Position, play
from firmware_host.games.statements import Statement

from .parsing import parse_written

PACK = 1000  # statements; no game that people play is as long
SEAT_KINDS = ("person", "easy", "medium", "hard")


class Notes(NamedTuple):
    """How a table played a game. They are written as comments, so that any reader passes them."""

    uid: str | None = None  # the game's identity, at any table
    real_die: bool | None = None
    levels: tuple[int, ...] = ()  # by seat, as places in `SEAT_KINDS`
    short: bool = False

    def lines(self) -> list[str]:
        notes = (
            self.uid and f"id {self.uid}",
            self.real_die is not None and f"die {'real' if self.real_die else 'electronic'}",
            any(self.levels) and "seats " + " ".join(SEAT_KINDS[level] for level in self.levels),
            self.short and "short game",
        )
        return [f"#: {note}" for note in notes if note]

    def with_line(self, line: str) -> "Notes":
        """These and the note on a line. Any line that is no note is only a comment."""
        match line.lower().replace(",", " ").split():
            case ["#:", "id", uid] if uid.isascii() and uid.isalnum():
                return self._replace(uid=uid)
            case ["#:", "die", "real" | "electronic" as kind]:
                return self._replace(real_die=kind == "real")
            case ["#:", "seats", *kinds] if set(kinds) <= set(SEAT_KINDS):
                return self._replace(levels=tuple(map(SEAT_KINDS.index, kinds)))
            case ["#:", "short", "game"]:
                return self._replace(short=True)
        return self


class Header(Struct, frozen=True):
    game: Game
    players: int
    names: tuple[str, ...] = ()
    first: int = 1
    notes: Notes = Notes()

    def lines(self) -> list[str]:
        lines = [f"game {self.game.name}", f"players {self.players}"]
        if self.names:
            lines.append("names " + ", ".join(self.names))
        if self.first != 1:
            lines.append(f"first {self.first}")
        return lines


class _Packed(NamedTuple):
    """The links between two records, as text. They are played again whenever they are asked for."""

    start: "Record"
    text: str


class Record(Struct, frozen=True, eq=False):
    """An immutable chain, newest link first, so playing and undoing cost the same at any length.

    Every link is itself the record of the game up to there. Records compare by identity; compare
    their `lines()` to ask whether two tell the same game.
    """

    header: Header
    position: Position
    last: Statement | None = None
    _before: "Record | _Packed | None" = None
    length: int = 0  # in statements; the header is not counted

    def __repr__(self) -> str:
        return f"<record of {self.length} statements, at {self.position}>"  # not the whole chain

    @classmethod
    def begin(cls, header: Header) -> "Record":
        return cls(header, header.game.start(header.players, header.first))

    def play(self, statement: Statement) -> "Record":
        position = play(self.position, statement)
        return Record(self.header, position, statement, self, self.length + 1)

    def play_all(self, statements: Iterable[Statement]) -> "Record":
        """Like `play` for each, but all except the newest links are packed, to save memory."""
        record = start = self
        for statement in statements:
            if record.length - start.length == PACK:
                text = record.statements_text(start.length).removesuffix(f"{record.last}\n")
                record = start = replace(record, _before=_Packed(start, text))
            record = record.play(statement)
        return record

    def with_names(self, names: tuple[str, ...]) -> "Record":
        """The same game under other names. Every link has the header, so it is played again."""
        if names == self.header.names:
            return self
        start = Record.begin(replace(self.header, names=names))
        return start.play_all(map(parse_written, lines_of(self.statements_text())))

    @property
    def previous(self) -> "Record | None":
        if isinstance(self._before, _Packed):
            return self._before.start.play_all(map(parse_written, self._before.text.splitlines()))
        return self._before

    def rewind(self) -> Iterator["Record"]:
        """This record, then each earlier one, back to the opening position."""
        record: Record | None = self
        while record is not None:
            yield record
            record = record.previous

    def changes_since(self, earlier: "Record") -> tuple[int, list[Statement]]:
        """How many of `earlier`'s statements were taken back, and what was played instead."""
        played: list[Statement] = []
        ours, theirs = self, earlier
        while ours is not theirs:
            if theirs.length > ours.length and theirs.previous is not None:
                theirs = theirs.previous
            elif ours.previous is not None and ours.last is not None:
                played.append(ours.last)
                ours = ours.previous
            else:
                break
        return earlier.length - theirs.length, played[::-1]

    def statements_text(self, since: int = 0) -> str:
        """A line for each statement but the first `since`."""
        pieces, link = [], self
        while link._before is not None and link.length > since:
            pieces.append(f"{link.last}\n")
            if isinstance(link._before, _Packed):
                link, text = link._before
                pieces.append(text.split("\n", max(since - link.length, 0))[-1])
            else:
                link = link._before
        return "".join(reversed(pieces))

    def lines(self) -> list[str]:
        # A long game says the same few things over and over, so its lines share their strings.
        return [*self.header.lines(), *map(sys.intern, lines_of(self.statements_text()))]

    def text(self) -> str:
        """The record as a file, with its notes."""
        heading = [*self.header.lines(), *self.header.notes.lines()]
        return "".join(line + "\n" for line in heading) + self.statements_text()
