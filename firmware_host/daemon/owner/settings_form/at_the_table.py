"""What the page says about the table itself: its questions, its hours, and choices made on it."""

from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache

from firmware_host.common.names import by_seat
from firmware_host.common.structs import replace
from firmware_host.config import KioskConfig
from firmware_host.config.calendar import next_opening
from firmware_host.config.descriptions import SECTIONS
from firmware_host.devices import OK
from firmware_host.table import Phrase, Table, next_game, say, seating, verbatim
from firmware_host.table.state import Visit

# The keys that a choice at the table overrides, each with the field of `Settings` that holds it.
OVERRIDDEN_BY = {
    "table.language": "language",
    "table.large_type": "large_type",
    "table.pieces": "pieces",
    "speech.enabled": "speech",
    "seats.names": "names",
    "kiosk.games": "withdrawn",
}
# Anybody can read a question on a phone, so there it has to point to the panel.
ON_A_PHONE = {
    say("Can you read this, and do the buttons work? If not, just wait."): say(
        "Look at the table, not at this page. Its screen should ask “Can you read this, and do "
        "the buttons work?” If so, press ROLL there. If not, wait: the old settings come back."
    ),
    say("Can you read this?"): say(
        "Look at the table, not at this page. Its screen should ask “Can you read this?” Does it?"
    ),
    say("Which colour is lit?"): say("Look at the lights on the board. Which colour is lit?"),
}
_next_opening = lru_cache(maxsize=1)(next_opening)  # the page asks every second


def picked(table: Table) -> dict[str, object]:
    """Return the values in force, by key, where a choice at the table differs from the config."""
    table, names = replace(table, visit=Visit()), seating.next_names(table)
    in_force: dict[str, tuple[object, object]] = {
        "table.language": (table.own_language, table.config.language),
        "table.large_type": (table.large_type, table.config.large_type),
        "table.pieces": (table.pieces, table.config.pieces),
        "speech.enabled": (bool(table.speech), table.config.speech),
        "seats.names": (names, by_seat(table.config.names, len(names))),
        "kiosk.games": (next_game.on_offer(table), next_game.kiosk_games(table)),
    }
    return {key: now for key, (now, configured) in in_force.items() if now != configured}


def opening(table: Table, kiosk: KioskConfig, health: Mapping[str, str]) -> dict[str, object]:
    """Say whether a kiosk is closed and, if its calendar knows, until when."""
    ignored = health.get("clock", OK) != OK
    minute = datetime.now().replace(second=0, microsecond=0)
    until = _next_opening(kiosk, minute) if table.closed and not ignored else None
    return {"closed": table.closed, "opens": until and until.isoformat(), "hoursIgnored": ignored}


def part_label(part: str) -> Phrase:
    """Name a part of the table's health as the form does."""
    section = {"storage": "history", "tcp": "control", "phones": "web", "lamps": "leds"}
    found = SECTIONS.get(section.get(part, part))
    return say(found.title) if found else verbatim(part)
