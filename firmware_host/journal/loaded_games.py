"""Decide which game a loaded record is: one that the store has already, or a new one."""

from sqlite3 import Connection

from firmware_host.common.files import digest
from firmware_host.common.structs import replace
from firmware_host.records import Record

from . import database
from .game_entry import GameEntry, SavedGame, Summary, decode
from .storage_errors import unless_damaged


def entry_for(db: Connection, game: SavedGame, now: float) -> GameEntry:
    """Return the entry to continue a loaded game in. Loading never undoes a stored move."""
    record, uid = game.record, game.record.header.notes.uid
    source = digest(record.text().encode())[:16]
    stored = unless_damaged(_find, db, record, source)
    if stored is None:
        entry = GameEntry.begin(game, now)
        if uid and not database.game_row(db, "uid = ?", uid):
            entry.heading = replace(entry.heading, uid=uid)
    elif stored.heading.source != source and stored.record.length < record.length:
        entry = GameEntry(game.key, replace(stored.heading, inherited=record.length), record)
        entry.counted = stored.counted
    else:
        entry, entry.key = stored, game.key
    entry.heading = replace(entry.heading, source=source)
    return entry


def _find(db: Connection, record: Record, source: str) -> GameEntry | None:
    uid = record.header.notes.uid
    for row in database.game_rows(db):
        summary = decode(row.summary, Summary)
        if summary.heading.source == source:
            # A hand-written position may be played again once its last game is over and archived.
            played_out = summary.winners and not row.current and summary.length > record.length
            return None if played_out and not uid else database.game_entry(db, row)
        if row.uid == uid if uid else row.current or summary.length == record.length:
            entry = unless_damaged(database.game_entry, db, row)
            if entry and _same_game(entry.record, record):
                return entry
    return None


def _same_game(stored: Record, loaded: Record) -> bool:
    """Return whether one record extends the other. With no id, they must share a roll too."""
    shorter, longer = sorted((stored.statements_text(), loaded.statements_text()), key=len)
    ours, theirs = stored.header, loaded.header
    if (ours.game, ours.players, ours.first) != (theirs.game, theirs.players, theirs.first):
        return False
    identified = theirs.notes.uid is not None or (ours.names == theirs.names and "roll" in shorter)
    return identified and longer.startswith(shorter)
