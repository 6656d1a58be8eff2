"""Prepare values for the page's editors, so that it need not parse every spelling or picture."""

import base64
import io
from contextlib import suppress
from typing import Any

from firmware_host.common.language_files import name_of, read_story
from firmware_host.config import LookConfig
from firmware_host.config.calendar import Dates, read_dates, read_special_hours
from firmware_host.config.colours import rgb
from firmware_host.config.hours import DAY, DAYS, openings
from firmware_host.config.keys import Setting
from firmware_host.imaging.logo import on_background, read_logo
from firmware_host.remote.web.look import USUAL_GLOW
from firmware_host.table.phrases import Catalogue
from firmware_host.views.own_catalogues import shortcomings
from firmware_host.views.screens.look_screens import panel_logo

PREVIEW_SIZE = (400, 200)


def rows_of(setting: Setting, value: Any) -> object:
    """Respell a list in the one form that its editor reads and writes, with the same meaning."""
    match setting.kind:
        case "hours":
            days: dict[str, dict[str, None]] = {}
            for start, length in sorted(it for text in value for it in openings(text)):
                days.setdefault(_times(start, length), {})[DAYS[start // DAY][:3]] = None
            return tuple(f"{','.join(names)} {times}" for times, names in days.items())
        case "dates":
            return tuple(_dates(read_dates(text)) for text in value)
        case "special hours":
            read = map(read_special_hours, value)
            return tuple(f"{_dates(dates)} {_times(*it)}" for dates, times in read for it in times)
        case "colour":
            return tuple(f"#{bytes(rgb(colour)).hex()}" for colour in value)
    return value


def preview(kind: str | None, path: str, look: LookConfig, words: Catalogue) -> object:
    """Return what the page shows of a file: a logo, a story, or what a catalogue lacks."""
    with suppress(ValueError):  # the health says why
        if kind == "story":
            return "\n\n".join([name_of(path), *read_story(path)])
        if kind == "catalogue":
            return "\n".join(map(words.translate, shortcomings(path)))
        return _logo_preview(path, look) if kind == "picture" else None
    return name_of(path)


def _logo_preview(path: str, look: LookConfig) -> dict[str, object]:
    """Return a logo as browsers show it, in base64, and as the panel does, in rows of dots."""
    background, file = look.background or USUAL_GLOW, io.BytesIO()
    logo = on_background(read_logo(path), background).copy()
    logo.thumbnail(PREVIEW_SIZE)
    logo.save(file, "PNG")
    png = base64.b64encode(file.getvalue()).decode()
    return {"png": png, "background": background, "dots": panel_logo(path, look.title or "")}


def _times(start: int, length: int) -> str:
    ends = start % DAY, (start + length) % DAY or DAY
    return "-".join(f"{minute // 60:02}:{minute % 60:02}" for minute in ends)


def _dates(dates: Dates) -> str:
    ends = dict.fromkeys((dates.first, dates.last))
    return "..".join(f"{day:%m-%d}" if dates.yearly else day.isoformat() for day in ends)
