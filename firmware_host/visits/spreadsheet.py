"""Write rows as CSV that a spreadsheet opens as text and numbers, never as formulas."""

import csv
import io
from collections.abc import Iterable, Sequence

from firmware_host.common.text import plain


def spreadsheet(rows: Iterable[Sequence[object]], excel: bool) -> bytes:
    """Where the comma is the decimal sign, Excel splits at semicolons. It wants UTF-8 marked."""
    text = io.StringIO()
    cells = ([_as_text(it) if isinstance(it, str) else it for it in row] for row in rows)
    csv.writer(text, delimiter=";" if excel else ",").writerows(cells)
    return text.getvalue().encode("utf-8-sig" if excel else "utf-8")


def _as_text(cell: str) -> str:
    """A spreadsheet works out a cell that opens like a formula, and some split at a semicolon."""
    cell = plain(cell).replace(";", " ")
    return cell if cell[:1].isalnum() else f"'{cell}"
