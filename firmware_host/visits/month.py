"""Add up a month of daily counts, from one table or many, and write them as CSV.

A count with a colon in its name, such as `language:de`, is recorded only for these reports.
"""

import calendar
import re
from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from . import UNDATED
from .spreadsheet import spreadsheet

Days = Mapping[str, Mapping[str, int]]

MONTH = "2[0-9]{3}-(?:0[1-9]|1[0-2])"
HOURS = tuple(f"{hour:02}" for hour in range(24))
# Each column of the CSV, and the count that it holds.
TOTALS = {
    "visits": "visits:all",
    "visit_seconds": "seconds:visiting",
    "games_started": "games_started",
    "games_finished": "games_finished",
    "games_abandoned": "games_abandoned",
    "game_seconds": "game_seconds",
    "out_of_order_seconds": "seconds:out_of_order",
}


def newest_months(days: Days, months: int) -> Days:
    newest = sorted({day[:7] for day in days if re.match(MONTH, day)})[-months:]
    return {day: counts for day, counts in days.items() if day[:7] in (*newest, UNDATED)}


class Month(Struct, frozen=True):
    name: str  # such as 2027-03
    tables: Mapping[str, Days]
    title: str | None = None  # of the museum or the exhibit

    @property
    def days(self) -> list[str]:
        _, length = calendar.monthrange(*map(int, self.name.split("-")))
        return [f"{self.name}-{day:02}" for day in range(1, length + 1)]

    def totals(self, table: str | None = None, day: str | None = None) -> Counter[str]:
        """Add up the counts of one table or all, for one day or the whole month."""
        totals: Counter[str] = Counter()
        for days in self.tables.values() if table is None else [self.tables[table]]:
            for each in self.days if day is None else [day]:
                totals.update(days.get(each, {}))
        return totals

    def undated(self, table: str | None = None) -> tuple[int, int]:
        """Return the visits and games that belong to no month, as the clock was not set."""
        counts = self.totals(table, UNDATED)
        ended = counts["games_finished"] + counts["games_abandoned"]
        return counts["visits:all"], max(counts["games_started"], ended)

    def choices(self, kind: str) -> list[tuple[str, int]]:
        """Return how often each game or language was chosen, the commonest first."""
        named = ((*name.partition(":")[::2], n) for name, n in self.totals().most_common())
        return [(choice, n) for prefix, choice, n in named if prefix == kind and n]

    def csv(self, excel: bool) -> bytes:
        columns = dict(TOTALS)
        for kind in "game", "language":
            columns |= {f"{kind}_is_{it}": f"{kind}:{it}" for it, _ in sorted(self.choices(kind))}
        columns |= {f"visits_at_{hour}": f"visits:{hour}" for hour in HOURS}
        left_out = ["undated_visits", "undated_games"] if any(self.undated()) else []
        rows: list[list[object]] = [["table", "day", *columns, *left_out]]
        for table, days in self.tables.items():
            for day in self.days:
                counts = (days.get(day, {}).get(count, 0) for count in columns.values())
                # Only in a table's first row, so that each column adds up.
                undated = self.undated(table) if day == self.days[0] else (0, 0)
                rows.append([table, day, *counts, *(undated if left_out else ())])
        return spreadsheet(rows, excel)
