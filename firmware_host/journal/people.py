"""Stores people, changes a name in every game, and wipes a forgotten name from copies.

A renaming is first recorded in `renamings`, in the same transaction as its save. That row is only
deleted when all is done, so the next start can finish a renaming that a power cut interrupted.
"""

import mmap
import re
from collections.abc import Iterable
from pathlib import Path
from sqlite3 import Connection

from firmware_host.common.names import Person, Renaming
from firmware_host.common.structs import replace
from firmware_host.common.text import fold

from .damaged_rows import readable_rows
from .game_entry import Heading, Summary, decode, encode
from .state_files import size
from .storage_errors import unless_damaged

_VACUUM_DUE = Renaming("", "")  # renames nobody, but keeps the work pending
# Wherever the store has a name, it is a string in a JSON list.
_LISTED_STRING = re.compile(rb'(?<=[\[,])"(?:[^"\\\0]|\\.){1,4000}"(?=[,\]])')


def stored_people(db: Connection) -> tuple[Person, ...]:
    found = (unless_damaged(decode, json, Person) for _, json in readable_rows(db, "people"))
    return tuple({fold(it.name): it for it in found if it and it.name}.values())


def write_people(db: Connection, changed: Iterable[Person], gone: Iterable[str] = ()) -> None:
    """Update or delete these people only, as a swapped-in store may know others."""
    rows = {fold(person.name): encode(person) for person in changed}
    outdated = {*rows, *map(fold, gone)}
    for row, json in db.execute("SELECT rowid, json FROM people").fetchall():
        if fold(decode(json, Person).name) in outdated:
            db.execute("DELETE FROM people WHERE rowid = ?", (row,))
    db.executemany("INSERT INTO people VALUES (?)", [(json,) for json in rows.values()])


def note_renamings(db: Connection, renamings: Iterable[Renaming]) -> None:
    db.executemany("INSERT INTO renamings VALUES (?)", [(encode(it),) for it in renamings])


def newest_renaming(db: Connection) -> int:
    return int(db.execute("SELECT ifnull(max(rowid), 0) FROM renamings").fetchall()[0][0])


def withdraw_renamings(db: Connection, after: int) -> None:
    """Remove the renamings noted since `newest_renaming`, and the people that they have made."""
    rows = db.execute("DELETE FROM renamings WHERE rowid > ? RETURNING json", (after,)).fetchall()
    write_people(db, [], [decode(json, Renaming).new for (json,) in rows])


def pending_renamings(db: Connection) -> list[Renaming]:
    rows = (json for _, json in readable_rows(db, "renamings"))
    return [it for json in rows if (it := unless_damaged(decode, json, Renaming))]


def renamed(heading: Heading, renamings: Iterable[Renaming]) -> Heading:
    for renaming in renamings:
        details = heading.details | {
            key: _renamed_in(heading.details[key], renaming)
            for key in heading.details.keys() & {"stints", "away", "series"}
        }
        heading = replace(heading, names=renaming.of(heading.names), details=details)
    return heading


def _renamed_in(stored: object, renaming: Renaming) -> object:
    if isinstance(stored, list):
        return [_renamed_in(it, renaming) for it in stored]
    return renaming.of_one(stored) if isinstance(stored, str) else stored


def rename_in_games(db: Connection, renamings: list[Renaming]) -> None:
    """Apply the renamings to every stored game, and remove the names from `renamings`."""
    for number, json in db.execute("SELECT number, summary FROM games").fetchall():
        summary = decode(json, Summary)
        if (heading := renamed(summary.heading, renamings)) != summary.heading:
            json = encode(replace(summary, heading=heading))
            db.execute("UPDATE games SET summary = ? WHERE number = ?", (json, number))
            db.execute(
                "UPDATE records SET text = ? || substr(text, instr(text, char(10)))"
                " WHERE number = ?",
                (encode(heading), number),
            )
    for (json,) in db.execute("SELECT text FROM lines WHERE line = 0").fetchall():
        json = encode(renamed(decode(json, Heading), renamings))
        db.execute("UPDATE lines SET text = ? WHERE line = 0", (json,))
    db.execute("DELETE FROM renamings")
    if not all(renaming.new for renaming in renamings):
        note_renamings(db, [_VACUUM_DUE])


def wipe_name(copy: Path, name: str) -> None:
    """Empty a name in a file's raw bytes, which works even if SQLite cannot open it."""
    if not size(copy):
        return
    with copy.open("r+b") as file, mmap.mmap(file.fileno(), 0) as data:
        spans = [
            found.span()
            for found in _LISTED_STRING.finditer(data)
            if fold(unless_damaged(lambda it: decode(it.decode(), str), found[0]) or "")
            == fold(name)
        ]
        for start, end in spans:
            data[start:end] = b'""'.ljust(end - start)  # still JSON, and just as long
        data.flush()
