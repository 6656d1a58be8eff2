"""The frames for the WebSocket: what every page shows, in parts that are sent as they change."""

import base64
import time
from collections import deque
from datetime import datetime
from itertools import chain

from PIL import Image

from firmware_host import views
from firmware_host.config import seat_colours
from firmware_host.games import GAMES
from firmware_host.table import Table, codes, phones, seating
from firmware_host.table.next_game import on_offer
from firmware_host.table.scenes import Purpose, in_service
from firmware_host.table.settings import VOLUMES
from firmware_host.table.state import Idle
from firmware_host.views.graphics.dice_pictures import tumble_ends

from .board import SPIRAL, board_of, game_json
from .offers import turn_json
from .sources import Json, Sources

MOST_TONES = 24  # more than any tune has
REGULARS = 12  # names to suggest


class Frames:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._tones: deque[tuple[float, float]] = deque([(0, 0)], MOST_TONES)
        self._latest: dict[bool, tuple[Table, Json]] = {}
        self._drawn: tuple[Table, float, Image.Image] | None = None
        self._size = sources.rig.picture().size
        config, table_config = sources.config, sources.host.table.config
        self._config = {
            "spiral": SPIRAL,
            "panelSize": self._size,
            "colours": ["#" + bytes(colour).hex() for colour in seat_colours(config.seats)],
            "games": [game_json(game) for game in GAMES.values()],
            "languages": table_config.languages,
            "kiosk": table_config.kiosk is not None,
            "idleSeconds": config.kiosk.idle_seconds,
            "warningLed": config.leds.warning is not None,
        }
        if config.look.in_use:
            from .look import look_json

            self._config["look"] = look_json(config.look, table_config.language_codes)

    def listen(self) -> None:
        """Note the buzzer's pitch as it changes. A tone can be shorter than a frame."""
        if (hertz := self._sources.rig.tone()) != self._tones[-1][1]:
            self._tones.append((round(time.monotonic(), 3), hertz))

    def picture(self, trusted: bool) -> Image.Image:
        """Return the panel's picture. A watcher's is redrawn, as the emulator may show a code."""
        if trusted:
            return self._sources.rig.picture()
        table, now = self._sources.host.table, time.monotonic()
        if self._drawn is None or self._drawn[0] is not table or self._drawn[1] <= now:
            image, _, until = views.screen(codes.without_secrets(table), now, self._size)
            self._drawn = table, until, image
        return self._drawn[2]

    def newest(self, trusted: bool) -> tuple[Json, float]:
        """Return the parts that pages share, and how long a tumbling die holds the rest back."""
        rig, table = self._sources.rig, self._sources.host.table
        wait = max(0, tumble_ends(table) - time.monotonic())
        parts: Json = {
            "config": self._config,
            "staff": in_service(table.scene),
            "tumbling": wait > 0,
            "panel": _packed(self.picture(trusted).tobytes()),
            "contrast": rig.panel.contrast,
            "lights": _packed(bytes(chain.from_iterable(rig.spots()))),
            "leds": {"seats": rig.seat_leds(), "warning": rig.warning_led()},
            "lamps": rig.lamps(),
            "volume": table.settings.volume / VOLUMES[-1],
            "tones": tuple(self._tones.copy()),
        }
        return parts if wait else parts | self._settled(table, trusted), wait

    def _settled(self, table: Table, trusted: bool) -> Json:
        if trusted not in self._latest or self._latest[trusted][0] is not table:
            self._latest[trusted] = table, self._describe(table, trusted)
        return self._latest[trusted][1]

    def _describe(self, table: Table, trusted: bool) -> Json:
        scene = {
            "mode": table.mode,
            "dark": table.dark,
            "closed": table.closed_for_the_night,
            "opens": self._opens() if table.closed_for_the_night else None,
            "warned": table.idle is Idle.WARNED,
            "recorded": table.match is not None,
            "over": table.match is not None and table.match.over,
            "offered": on_offer(table),
            "invites": table.config.invites,
            "joinable": any(code.purpose is Purpose.JOIN for code in table.codes),
        }
        table = table if trusted else codes.without_secrets(table)
        return {
            "board": board_of(table),
            "palette": seating.colours(table),
            "regulars": [
                it.name for it in sorted(table.people, key=lambda it: -it.seen)[:REGULARS]
            ],
            "turn": turn_json(table),
            "held": [*phones.holders(table, seating.seats_of(table))],
            "scene": scene,
            "past": _stamp_of_the_past(table),
            "caption": views.caption(table),
        }

    def _opens(self) -> datetime | None:
        """Return when a closed kiosk opens. Without a clock that is set, its hours are ignored."""
        from firmware_host.config.calendar import next_opening

        if self._sources.journal.hour() is None:
            return None
        return next_opening(self._sources.config.kiosk, datetime.now())


def _stamp_of_the_past(table: Table) -> str:
    """Return a text that changes when the past games or the league may have, but not at a move."""
    match, people = table.match, [person.name for person in table.people]
    game = match and (match.key, match.begun, match.over, match.names)
    return str(hash((game, *people, *(it.number for it in table.paused), table.status.saving)))


def _packed(data: bytes) -> str:
    return base64.b64encode(data).decode()
