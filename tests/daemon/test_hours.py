"""Opening hours, on a clock that may be wrong or may jump."""

import time
from datetime import datetime
from types import SimpleNamespace

import pytest

from firmware_host.config import Config, KioskConfig
from firmware_host.daemon import opening_hours
from firmware_host.daemon.opening_hours import OpeningHoursWatcher, kernel_is_synchronised, trusted
from firmware_host.table.commands.device import Hours
from tests.support.daemon_harness import DaemonHarness

NOON, NIGHT = (datetime(2026, 6, 16, hour).timestamp() for hour in (12, 23))
NINE_TO_FIVE = KioskConfig(hours=("mon-sun 09:00-17:00",))


def put(root, name, text=""):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_text(text)


def synchronise(root):
    put(root, "run/systemd/timesync/synchronized")


@pytest.mark.parametrize(
    ("rtc", "expected"), [(f"{NOON + 5:.0f}\n", True), (f"{NIGHT:.0f}\n", False), ("", False)]
)
def test_a_real_time_clock_has_to_agree(tmp_path, rtc, expected):
    put(tmp_path, "sys/class/rtc/rtc0/since_epoch", rtc)
    assert trusted(NOON, tmp_path) is expected


def test_weeks_of_drift_are_allowed_for(tmp_path):
    put(tmp_path, "sys/class/rtc/rtc0/since_epoch", f"{NOON + 400:.0f}")
    put(tmp_path, "proc/uptime", "60.5 100.0")
    assert not trusted(NOON, tmp_path)
    put(tmp_path, "proc/uptime", f"{42 * 86_400}.5 100.0")
    assert trusted(NOON, tmp_path)


def test_a_time_that_the_owner_has_set_counts(tmp_path):
    put(tmp_path, "run/tableside-clock-set")
    assert trusted(NOON, tmp_path)


@pytest.mark.parametrize(("answer", "expected"), [(0, True), (1, True), (5, False), (-1, False)])
def test_the_kernel_is_asked_whether_chrony_keeps_it_right(monkeypatch, answer, expected):
    monkeypatch.setattr("ctypes.CDLL", lambda _: SimpleNamespace(adjtimex=lambda _: answer))
    assert kernel_is_synchronised() is expected


def test_a_plausible_date_is_not_enough_and_an_impossible_one_never_is(tmp_path):
    assert not trusted(NOON, tmp_path)
    synchronise(tmp_path)
    assert (trusted(NOON, tmp_path), trusted(0, tmp_path)) == (True, False)


def test_a_change_of_time_zone_is_followed(tmp_path, monkeypatch):
    told = []
    synchronise(tmp_path)
    noon_utc = datetime.fromisoformat("2026-06-16T12:00Z").timestamp()
    watcher = OpeningHoursWatcher(NINE_TO_FIVE, told.append, lambda: noon_utc, tmp_path)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", f":{tmp_path}/localtime")
        for zone in "UTC", "Asia/Tokyo":
            (tmp_path / "next").symlink_to(f"/usr/share/zoneinfo/{zone}")
            (tmp_path / "next").replace(tmp_path / "localtime")
            watcher.check()
    time.tzset()
    assert [it.command for it in told] == [Hours(open=False)]


def test_the_hours_follow_the_clock_only_while_it_is_trusted(tmp_path):
    told, clock = [], [NIGHT]
    watcher = OpeningHoursWatcher(NINE_TO_FIVE, told.append, lambda: clock[0], tmp_path)

    def at(now):
        clock[0] = now
        told.clear()
        watcher.check()
        return [it.command for it in told]

    assert at(NIGHT) == []
    assert "ignored" in watcher.status.text
    synchronise(tmp_path)
    assert (at(NIGHT), watcher.status.text) == ([Hours(open=False)], "ok")
    assert at(NIGHT + 60) == []
    assert at(NOON) == [Hours(open=True)]
    assert at(NIGHT + 400 * 86_400) == [Hours(open=False)]
    assert at(0) == [Hours(open=True)]


def test_closed_days_alone_put_a_kiosk_to_sleep(tmp_path, monkeypatch):
    monkeypatch.setattr(opening_hours, "trusted", lambda *_: True)
    kiosk = KioskConfig(enabled=True, closed=("01-01..12-31",))
    with DaemonHarness(tmp_path, Config(kiosk=kiosk)) as harness:
        assert harness.wait(1).tap("roll").table.dark
