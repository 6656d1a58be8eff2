"""Read a country and a time zone, by the system's own lists."""

import re
from contextlib import suppress
from pathlib import Path

from .messages import nearest, only, same, shown

COUNTRIES = Path("/usr/share/zoneinfo/iso3166.tab")


def countries() -> dict[str, str]:
    """Map each country's English name to its two-letter code."""
    return {name: code for code, name in _rows(COUNTRIES)}


def zones_in_use() -> list[str]:
    """List the current time zones, without the old aliases that still work."""
    return sorted(row[2] for row in _rows(COUNTRIES.with_name("zone.tab")))


def _renamed_zones() -> dict[str, str]:
    """Map old names, such as Asia/Calcutta, to the current ones.

    Browsers still report the old names. Debian 13 has no files for them, but lists them as links.
    """
    source = COUNTRIES.with_name("tzdata.zi")
    links = re.findall(r"(?m)^L (\S+) (\S+/\S+)$", source.read_text() if source.exists() else "")
    in_use = set(zones_in_use())
    return {old: new for new, old in links if old not in in_use}


def _rows(table: Path) -> list[list[str]]:
    lines = table.read_text("utf-8").splitlines() if table.exists() else []
    return [line.split("\t") for line in lines if line[2:3] == "\t"]


def read_country(text: str) -> str:
    """Convert a country's code or English name to its two-letter code."""
    listed = countries()
    codes = listed | {"UK": "GB", "United Kingdom": "GB", "USA": "US"}
    if name := same(text, codes):
        return codes[name]
    code = text.strip().upper()
    if code in codes.values() or (not listed and re.fullmatch("[A-Z]{2}", code)):
        return code
    raise ValueError('this is no country; give its two letters, such as "GB", "US" or "DE"')


def read_zone(text: str) -> str:
    """Convert a time zone's name, or just its city, to its current IANA name."""
    from zoneinfo import ZoneInfo, available_timezones

    renamed = _renamed_zones()
    # Listing every zone takes a second on a Pi, so try the exact name first.
    if re.fullmatch(r"[A-Z][A-Za-z]+(/[A-Z][\w+-]+){1,2}", text):
        with suppress(KeyError, OSError, ValueError):
            return ZoneInfo(renamed.get(text, text)).key
    # Leave out "EST" and the like, which look right but have no daylight saving time.
    zones = {it: it for it in sorted(available_timezones()) if "/" in it or it == "UTC"} | renamed
    cities = sorted({zones[it] for it in zones if same(text, [it.rpartition("/")[2]])})
    if found := zones.get(same(text, zones) or "") or only(cities):
        return found
    guess = cities[0] if cities else nearest(text, zones)
    fix = f'did you mean "{guess}"?' if guess else 'name the nearest capital, as in "Europe/Berlin"'
    raise ValueError(f"{shown(text)} is not a time zone; {fix}")
