"""`Record`: a game's header, and every statement played since."""

import re
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from firmware_host.common.names import by_seat, flaw_in, tidy_name
from firmware_host.common.structs import replace
from firmware_host.common.text import lines_of
from firmware_host.games.interface import Game, Position, play
from firmware_host.games.statements import Statement

from .parsing import parse_written

PACK = 1000  # statements to pack at a time; no game that people play is as long
SEAT_KINDS = ("person", "easy", "medium", "hard")
MOST_STINTS = 100
_STINT = rf"(?ia)#: until (\d{{1,9}}) seat ([1-7]) ({'|'.join(SEAT_KINDS)})(?: (.+))?"


class Stint(NamedTuple):
    """Who played a seat up to and including statement number `until`."""

    seat: int
    until: int
    level: int  # an index into `SEAT_KINDS`, so 0 for a person
    name: str  # "" for the computer, and for somebody who gave none

    @property
    def player(self) -> tuple[int, str | None]:
        """The seat and who it is, with None for the computer. Her stints all have the same."""
        return self.seat, None if self.level else self.name

    def note(self) -> str:
        return f"until {self.until} seat {self.seat} {SEAT_KINDS[self.level]} {self.name}".strip()


class Notes(NamedTuple):
    """Metadata on how a table played a game. It is written as comments, which any reader skips."""

    uid: str | None = None  # identifies the game across tables
    real_die: bool | None = None
    levels: tuple[int, ...] = ()  # by seat, as indices into `SEAT_KINDS`
    short: bool = False
    stints: tuple[Stint, ...] = ()  # that ended when a seat was handed over, the oldest first

    def lines(self) -> list[str]:
        notes = (
            self.uid and f"id {self.uid}",
            self.real_die is not None and f"die {'real' if self.real_die else 'electronic'}",
            any(self.levels) and "seats " + " ".join(SEAT_KINDS[level] for level in self.levels),
            self.short and "short game",
            *map(Stint.note, self.stints),
        )
        return [f"#: {note}" for note in notes if note]

    def with_line(self, line: str) -> "Notes":
        """Return these notes plus the one on `line`. Any other comment changes nothing."""
        if (found := re.fullmatch(_STINT, tidy_name(line))) and len(self.stints) < MOST_STINTS:
            until, seat, kind, name = found.groups("")
            level = SEAT_KINDS.index(kind.lower())
            stint = Stint(int(seat), int(until), level, "" if level or flaw_in(name) else name)
            return self._replace(stints=(*self.stints, stint))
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

    def stint_at(self, seat: int, statement: int = sys.maxsize) -> Stint:
        """Return who had a seat at a statement, counted from 1, or else who had it last."""
        level = (*self.notes.levels, *[0] * seat)[seat - 1]
        last = Stint(seat, sys.maxsize, level, "" if level else by_seat(self.names, seat)[-1])
        earlier = (it for it in self.notes.stints if it.seat == seat and statement <= it.until)
        return next(earlier, last)


class _Packed(NamedTuple):
    """A run of statements stored as text, to save memory. It is replayed when it is needed."""

    start: "Record"
    text: str


class Record(Struct, frozen=True, eq=False):
    """A game as an immutable linked list, newest first, so play and undo take constant time.

    Every link is itself the record of the game up to there. Records compare by identity; compare
    their `lines()` to ask whether two hold the same game.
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
        """Play each statement in turn. Older links are packed as text, to save memory."""
        record = start = self
        for statement in statements:
            if record.length - start.length == PACK:
                text = record.statements_text(start.length).removesuffix(f"{record.last}\n")
                record = start = replace(record, _before=_Packed(start, text))
            record = record.play(statement)
        return record

    def with_names(self, names: tuple[str, ...]) -> "Record":
        """Return this game with other names. Every link holds the header, so it is replayed."""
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
        """Yield this record and then each earlier one, back to the opening position."""
        record: Record | None = self
        while record is not None:
            yield record
            record = record.previous

    def changes_since(self, earlier: "Record") -> tuple[int, list[Statement]]:
        """Return how many of `earlier`'s statements were undone, and what was played instead."""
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
        """Return the statements as lines of text, leaving out the first `since`."""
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
        # A long game repeats a few lines, so interning them saves memory.
        return [*self.header.lines(), *map(sys.intern, lines_of(self.statements_text()))]

    def text(self) -> str:
        """Return the whole record as the text of a file, with its notes."""
        heading = [*self.header.lines(), *self.header.notes.lines()]
        return "".join(line + "\n" for line in heading) + self.statements_text()
