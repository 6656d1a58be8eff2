"""A kiosk's closed days and special hours."""

from datetime import datetime

import pytest

from firmware_host.config import ConfigError, KioskConfig
from firmware_host.config.calendar import is_open

HOURS = ["tue-sun 09:30-17:00", "sat 20:00-02:00"]
CLOSED = ["2027-04-02", "12-24..01-02", "02-29", "2027-08-01..2027-08-31", "2027-05-01"]
SPECIAL = ["12-31 10:00-12:00, 22:00-01:00", "2027-05-17 18:00-23:00", "08-15 10:00-12:00"]


@pytest.mark.parametrize(
    ("when", "expected"),
    [
        ("2027-04-02 12:00", False),
        ("2028-04-02 12:00", True),  # a date does not come round again
        ("2026-12-23 16:59", True),
        ("2026-12-24 12:00", False),
        ("2031-01-02 12:00", False),  # over the new year, in any year
        ("2031-01-03 12:00", True),
        ("2028-02-29 12:00", False),
        ("2028-03-01 12:00", True),
        ("2026-12-31 11:00", True),  # one day beats the closed span around it
        ("2026-12-31 13:00", False),
        ("2027-01-01 00:30", True),  # the night belongs to the day before
        ("2027-05-02 01:00", False),  # and so does a closed one
        ("2027-05-09 01:00", True),
        ("2027-05-17 19:00", True),  # a Monday
        ("2027-08-15 11:00", False),  # this year's closing beats a yearly opening
        ("2028-08-15 11:00", True),
    ],
)
def test_when_it_is_open(when, expected):
    kiosk = KioskConfig(hours=HOURS, closed=CLOSED, special_hours=SPECIAL)
    assert is_open(kiosk, datetime.fromisoformat(when)) is expected


def test_without_hours_it_is_open_whenever_it_is_not_closed():
    times = ["2026-12-23 23:59", "2026-12-24 00:00", "2027-01-02 23:59", "2027-01-03 00:00"]
    found = [is_open(KioskConfig(closed=CLOSED), datetime.fromisoformat(when)) for when in times]
    assert found == [True, False, False, True]


@pytest.mark.parametrize(
    "typed",
    [
        '["2027-04-02", "12-24..12-26"]',
        '[2027-04-02, "12-24 .. 12-26"]',
        "[2027-04-02, 12-24..12-26]",
        "2027-04-02, 12-24 to 12-26",
        '"2027-04-02; 12\u201324 \u2013 12\u201326"',
    ],
)
def test_closed_days_are_read_as_people_write_them(load, typed):
    closed = load(f"[kiosk]\nclosed = {typed}").kiosk.closed
    days = ["2027-04-02", "2030-12-24", "2030-12-26", "2030-12-27"]
    kiosk = KioskConfig(closed=closed)
    assert [is_open(kiosk, datetime.fromisoformat(day)) for day in days] == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('closed = ["24-12"]', "month first"),
        ('closed = ["2027-02-29"]', "no day of the year"),
        ('closed = ["24.12.2027"]', "2027-04-02"),
        ("closed = 12.24", "2027-04-02"),
        ('closed = ["monday"]', "2027-04-02"),
        ('closed = ["2027-12-24..12-26"]', "one end only"),
        ('closed = ["2027-12-24..2027-01-02"]', "ends before it begins"),
        ('special_hours = ["12-31"]', "a date and its hours"),
        ('special_hours = ["10:00-14:00"]', "a date and its hours"),
        ('special_hours = ["12-31 9-5"]', "24-hour clock"),
    ],
)
def test_a_date_that_could_be_misread_is_refused(load, line, cause):
    with pytest.raises(ConfigError, match=cause):
        load(f"[kiosk]\n{line}")
