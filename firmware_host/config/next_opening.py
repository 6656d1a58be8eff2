"""Works out until when a closed kiosk stays closed."""

from datetime import datetime, timedelta

from .calendar import is_open, read_special_hours
from .hours import DAY, openings
from .schema import KioskConfig

DAYS_AHEAD = 370  # a closing that comes every year has ended by then


def next_opening(kiosk: KioskConfig, now: datetime) -> datetime | None:
    """Return the local time at which the calendar next opens the kiosk, or None if not for a year.

    During opening hours it is the opening after this one, as that is when SLEEP ends.
    """

    def open_at(when: datetime) -> bool:
        return is_open(kiosk.hours, when, kiosk.closed, kiosk.special_hours)

    weekly = (start % DAY for text in kiosk.hours for start, _ in openings(text))
    special = (start for text in kiosk.special_hours for start, _ in read_special_hours(text)[1])
    starts = sorted({0, *weekly, *special})
    midnight = datetime.combine(now.date(), datetime.min.time())
    times = (midnight + timedelta(day, minutes=it) for day in range(DAYS_AHEAD) for it in starts)
    minute = timedelta(minutes=1)
    return next((it for it in times if it > now and open_at(it) and not open_at(it - minute)), None)
