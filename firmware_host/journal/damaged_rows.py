"""Read the rows of an SQLite table that has lost some of its pages."""

import re
import sqlite3
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from .state_files import PAGE
from .storage_errors import unless_damaged

Row = tuple[Any, ...]

_LONGEST_GAP = 2**24
_LEAF = b"\x0d"  # the first byte of a B-tree leaf page, which holds rows
# The columns are spelt out, as damage can change the stored schema.
_SELECT = {
    "games": "SELECT rowid, current, played, summary FROM games",
    "lines": "SELECT rowid, text FROM lines",
    "records": "SELECT rowid, text FROM records",
    "settings": "SELECT rowid, json FROM settings",
    "counts": "SELECT rowid, day, json FROM counts",
    **{name: f"SELECT rowid, json FROM {name}" for name in ("people", "renamings", "reviews")},
}
# A page does not record which table it belongs to, so guess from the text of its rows.
_ROW_PATTERNS = {
    "games": re.compile(rb'{"heading":'),
    "records": re.compile(rb'{"uid":(?<!:{"uid":)'),
    "counts": re.compile(rb'{"(?:(?<=-\d\d{")|(?<=undated{"))'),
}


def readable_rows(db: sqlite3.Connection, table: str) -> Iterator[Row]:
    """Yield a table's rows in order, skipping the pages that cannot be read."""

    def seek(condition: str, rowid: int) -> list[Row] | None:
        query = f"{_SELECT[table]} WHERE rowid {condition} LIMIT 1"
        return unless_damaged(lambda: db.execute(query, (rowid,)).fetchall())

    after, gap = -1, 0
    while gap < _LONGEST_GAP:
        rows = seek("> ? ORDER BY rowid", min(after + gap, 2**62))
        if rows == []:
            return
        if rows is None or rows[0][0] <= after:
            gap += 1 + gap // 32
            continue
        while gap and (earlier := seek("< ? ORDER BY rowid DESC", rows[-1][0])):
            if not after < earlier[0][0] < rows[-1][0]:
                break
            rows += earlier  # the skip passed over some readable rows
        yield from reversed(rows)
        after, gap = rows[0][0], 0


def surviving_rows(db: sqlite3.Connection, copy: Path, table: str) -> Iterator[Row]:
    """Yield the readable rows and then, if the table is damaged, the rows on orphaned pages.

    Those can include duplicates, and rows of other tables.
    """
    yield from readable_rows(db, table)
    if unless_damaged(lambda: db.execute(f"SELECT count(*) FROM {table} NOT INDEXED").fetchone()):
        return
    with copy.open("rb") as file:
        pages = enumerate(iter(partial(file.read, PAGE), b""), 1)
        matches = _ROW_PATTERNS[table].search
        leaves = [number for number, page in pages if page.startswith(_LEAF) and matches(page)]
    for leaf in leaves:
        yield from unless_damaged(_rows_on_page, db, table, leaf) or ()


def _rows_on_page(db: sqlite3.Connection, table: str, page: int) -> list[Row]:
    """Read one page's rows, by making it the table's root page in a transaction that rolls back."""
    db.execute("BEGIN")
    try:
        db.execute("UPDATE sqlite_master SET rootpage = ? WHERE name = ?", (page, table))
        _reread_schema(db)
        return db.execute(_SELECT[table]).fetchall()
    finally:
        db.rollback()
        _reread_schema(db)


def _reread_schema(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA writable_schema = RESET")
    db.execute("PRAGMA writable_schema = ON")
