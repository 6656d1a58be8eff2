"""Until when a closed kiosk stays closed."""

from datetime import datetime

import pytest

from firmware_host.config import KioskConfig
from firmware_host.config.calendar import next_opening

WEEK = ("tue-fri 09:30-17:00",)


@pytest.mark.parametrize(
    ("calendar", "now", "opens"),
    [
        ({"hours": WEEK}, "2026-06-16 08:00", "2026-06-16 09:30"),
        ({"hours": WEEK}, "2026-06-19 17:00", "2026-06-23 09:30"),
        ({"hours": WEEK}, "2026-06-16 12:00", "2026-06-17 09:30"),  # sent to sleep while open
        ({"hours": ("09:00-12:00, 14:00-17:00",)}, "2026-06-16 12:30", "2026-06-16 14:00"),
        ({"hours": ("sat 20:00-02:00",)}, "2026-06-20 21:00", "2026-06-27 20:00"),
        ({"hours": WEEK, "closed": ("12-24..01-05",)}, "2026-12-23 18:00", "2027-01-06 09:30"),
        ({"closed": ("12-24..12-26",)}, "2026-12-24 10:00", "2026-12-27 00:00"),
        (
            {"hours": WEEK, "special_hours": ("2026-06-21 11:15-13:00",)},
            "2026-06-19 17:00",
            "2026-06-21 11:15",
        ),
        ({"closed": ("01-01..12-31",)}, "2026-06-16 12:00", None),
        ({}, "2026-06-16 12:00", None),
    ],
)
def test_the_next_opening_follows_the_whole_calendar(calendar, now, opens):
    found = next_opening(KioskConfig(**calendar), datetime.fromisoformat(now))
    assert found == (opens and datetime.fromisoformat(opens))
