"""Old names of time zones, on a system that has no files for them, as Debian 13 has none."""

import shutil
import zoneinfo

import pytest

from firmware_host.config import places

CURRENT = "Asia/Kolkata", "Europe/Kyiv", "America/Argentina/Buenos_Aires", "Europe/Vatican", "UTC"


@pytest.fixture(autouse=True)
def without_old_names(tmp_path, monkeypatch):
    zones = tmp_path / "zoneinfo"
    for name in *CURRENT, "tzdata.zi", "zone.tab":
        (zones / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(places.COUNTRIES.parent / name, zones / name)
    monkeypatch.setattr(places, "COUNTRIES", zones / "iso3166.tab")
    zoneinfo.reset_tzpath([zones])
    zoneinfo.ZoneInfo.clear_cache()
    yield
    zoneinfo.reset_tzpath()


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Asia/Calcutta", "Asia/Kolkata"),
        ("europe/kiev", "Europe/Kyiv"),
        ("Kiev", "Europe/Kyiv"),
        ("America/Buenos_Aires", "America/Argentina/Buenos_Aires"),
        ("Buenos Aires", "America/Argentina/Buenos_Aires"),
        *((it, it) for it in CURRENT),
    ],
)
def test_a_zone_is_read_as_its_current_name(load, typed, zone):
    assert load(f'clock.zone = "{typed}"').clock.zone == zone
