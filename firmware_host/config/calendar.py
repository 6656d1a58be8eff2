"""A kiosk's calendar: its weekly hours, its closed days and its special hours."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from .hours import DAY, openings
from .messages import shown
from .schema import KioskConfig

DAYS_AHEAD = 370  # a closing that comes every year has ended by then
_LEAP_YEAR = 2000
_DATE = r"(?:([0-9]{4})-)?([0-9]{1,2})-([0-9]{1,2})"
_DATES = re.compile(rf"{_DATE}(?:\s*(?:\.{{2,3}}|…|\bto\b|\s-\s)\s*{_DATE})?")
_DASH = re.compile(r"[\u2010-\u2015\u2212]")
_FORM = 'write "2027-04-02", or month and day for each year, such as "12-24..12-26"'

Times = tuple[tuple[int, int], ...]  # each opening's minute of the day, and its length


class Dates(NamedTuple):
    """A range of days. A `yearly` one is stored in a leap year, and may wrap round into January."""

    first: date
    last: date
    yearly: bool

    def holds(self, day: date) -> bool:
        day = day.replace(year=_LEAP_YEAR) if self.yearly else day
        if self.first <= self.last:
            return self.first <= day <= self.last
        return not self.last < day < self.first

    @property
    def sort_key(self) -> tuple[bool, int]:
        """Sort key, most specific first: dated ranges before yearly ones, then the shortest."""
        days = (self.last - self.first).days
        return self.yearly, days % 366 if self.yearly else days


def is_open(kiosk: KioskConfig, when: datetime) -> bool:
    """Whether it is open at this local time. An opening past midnight belongs to its first day."""
    minute = when.hour * 60 + when.minute
    return any(
        start <= minute + days_ago * DAY < start + length
        for days_ago in (0, 1)
        for start, length in _times(kiosk, when.date() - timedelta(days_ago))
    )


def next_opening(kiosk: KioskConfig, now: datetime) -> datetime | None:
    """Return the local time at which the calendar next opens the kiosk, or None if not for a year.

    During opening hours it is the opening after this one, as that is when SLEEP ends.
    """
    weekly = (start % DAY for text in kiosk.hours for start, _ in openings(text))
    special = (start for text in kiosk.special_hours for start, _ in read_special_hours(text)[1])
    starts = sorted({0, *weekly, *special})
    midnight = datetime.combine(now.date(), datetime.min.time())
    times = (midnight + timedelta(day, minutes=it) for day in range(DAYS_AHEAD) for it in starts)
    minute, later = timedelta(minutes=1), (it for it in times if it > now)
    starting = (it for it in later if is_open(kiosk, it) and not is_open(kiosk, it - minute))
    return next(starting, None)


def _times(kiosk: KioskConfig, day: date) -> Times:
    """Return one day's openings. A closed day or special hours override the weekly hours.

    If several entries cover the day, the most specific wins. If two are equally specific, the
    closing wins.
    """
    closed = ((read_dates(text), ()) for text in kiosk.closed)
    exceptions = [*closed, *map(read_special_hours, kiosk.special_hours)]
    if found := [(dates.sort_key, times) for dates, times in exceptions if dates.holds(day)]:
        narrowest = [times for sort_key, times in found if sort_key == min(found)[0]]
        return sum(narrowest, ()) if all(narrowest) else ()
    return _on_weekday(kiosk.hours, day.weekday()) if kiosk.hours else ((0, DAY),)


def _on_weekday(hours: Sequence[str], weekday: int) -> Times:
    weekly = (opening for text in hours for opening in openings(text))
    return tuple((start % DAY, length) for start, length in weekly if start // DAY == weekday)


@lru_cache(maxsize=512)
def read_dates(text: str) -> Dates:
    """Parse a date or a range of dates. Bad input raises a `ValueError` that gives the fix."""
    found = _DATES.fullmatch(_DASH.sub("-", text.strip().lower()))
    if found is None:
        raise ValueError(f"cannot read the date {shown(text)}; {_FORM}")
    ends = [found.groups()[:3], found.groups()[3:] if found[5] else found.groups()[:3]]
    yearly = ends[0][0] is None
    if yearly != (ends[1][0] is None):
        raise ValueError(f"{shown(text)} has a year at one end only; give both a year, or neither")
    try:
        first, last = (date(int(year or _LEAP_YEAR), int(m), int(d)) for year, m, d in ends)
    except ValueError:
        raise ValueError(f"{shown(text)} is no day of the year; put the month first") from None
    if last < first and not yearly:
        raise ValueError(f"{shown(text)} ends before it begins; put the earlier date first")
    return Dates(first, last, yearly)


@lru_cache(maxsize=512)
def read_special_hours(text: str) -> tuple[Dates, Times]:
    plain = _DASH.sub("-", text.strip().lower())
    dates = _DATES.match(plain)
    times = re.fullmatch(r"[:,]?\s+([0-9].*)", plain[dates.end() :]) if dates else None
    if dates is None or times is None:
        raise ValueError(
            f'cannot read {shown(text)}; write a date and its hours, such as "12-31 10:00-14:00"'
        )
    return read_dates(dates[0]), _on_weekday([times[1]], 0)
