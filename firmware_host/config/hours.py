"""Opening hours, such as "tue-fri 09:30-17:00" or "sat, sun 20:00-02:00"."""

import re
from functools import lru_cache

from .messages import shown

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAY = 24 * 60

_GROUPS = {"daily": "mon-sun", "weekdays": "mon-fri", "weekends": "sat-sun", "weekend": "sat-sun"}
_DASH = re.compile(r"\s*(?:[-\u2010-\u2015\u2212]|\bto\b)\s*")
_TIME = re.compile(r"([0-9]{1,2})(?:[:.h]([0-9]{2}))?\s*(am|pm)?")
_FORM = 'write the days and then the times, such as "tue-fri 09:30-17:00"'


@lru_cache(maxsize=64)
def openings(text: str) -> tuple[tuple[int, int], ...]:
    """Parse weekly hours into (minute of the week, length) pairs. Raises `ValueError` if bad."""
    plain = _DASH.sub("-", text.strip().lower())
    days = re.split("[0-9]", plain, maxsplit=1)[0]
    times = [_span(span, text) for span in plain.removeprefix(days).split(",")]
    return tuple((day * DAY + start, length) for day in _days(days) for start, length in times)


def _days(text: str) -> list[int]:
    days: list[int] = []
    for word in re.findall(r"[^\s,:&]+", text) or ["daily"]:
        first, dash, last = _GROUPS.get(word, word).partition("-")
        start, end = _day(first), _day(last if dash else first)
        days += [(start + step) % 7 for step in range((end - start) % 7 + 1)]
    return days


def _day(word: str) -> int:
    stem = word.removesuffix(".")
    for number, day in enumerate(DAYS):
        if len(stem) >= 2 and f"{day}s".startswith(stem):
            return number
    raise ValueError(f"{shown(word)} is not a day; use mon, tue, wed, thu, fri, sat, sun or daily")


def _span(span: str, text: str) -> tuple[int, int]:
    """Parse one "from-to" time range into its first minute and its length."""
    ends = [_TIME.fullmatch(end.strip()) for end in span.split("-")]
    if len(ends) != 2 or ends[0] is None or ends[1] is None:
        raise ValueError(f"cannot read the hours {shown(text)}; {_FORM}")
    start, end = _minute(ends[0]), _minute(ends[1])
    # "9-5" and "1-5pm" may each mean a working day or a night.
    halves = [time[3] for time in (ends[0], ends[1]) if time[3]]
    if len(halves) == 1 or (not halves and len(ends[1][1]) == 1 and start < 13 * 60):
        raise ValueError(f"{shown(span)} is unclear; use the 24-hour clock, such as 09:00-17:00")
    if start in (end, DAY):
        raise ValueError(f"{shown(span)} never opens; for the whole day, write 00:00-24:00")
    return start, (end - start) % DAY or DAY


def _minute(time: re.Match[str]) -> int:
    hour, minute, half = int(time[1]), int(time[2] or 0), time[3]
    if minute > 59 or hour * 60 + minute > DAY or (half and not 1 <= hour <= 12):
        raise ValueError(f"{shown(time[0])} is not a time of day; use 00:00 to 24:00")
    if half:
        hour = hour % 12 + (12 if half == "pm" else 0)
    return hour * 60 + minute
