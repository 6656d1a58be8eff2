"""Write rows as CSV that a spreadsheet opens as text and numbers, never as formulas."""

import csv
import io
from collections.abc import Iterable, Sequence

from firmware_host.common.text import plain


def spreadsheet(rows: Iterable[Sequence[object]], excel: bool) -> bytes:
    """Encode rows as CSV. `excel` uses semicolons and a byte-order mark, for Excel in Europe."""
    text = io.StringIO()
    cells = ([_as_text(it) if isinstance(it, str) else it for it in row] for row in rows)
    csv.writer(text, delimiter=";" if excel else ",").writerows(cells)
    return text.getvalue().encode("utf-8-sig" if excel else "utf-8")


def _as_text(cell: str) -> str:
    """Escape a cell against formula injection, and drop semicolons, where some programs split."""
    cell = plain(cell).replace(";", " ")
    return cell if cell[:1].isalnum() else f"'{cell}"
