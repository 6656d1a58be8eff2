"""The frames for the WebSocket: all that the page shows, in parts that are sent as they change."""

import base64
import time
from collections import deque
from itertools import chain

from PIL import Image

from firmware_host.common.structs import replace
from firmware_host.config import seat_colours
from firmware_host.table import Actor, Role, Table, codes, phones, seating
from firmware_host.table.commands import gate, policy
from firmware_host.table.commands.moves import Decide
from firmware_host.table.commands.seats import SeatChange, SetSeats
from firmware_host.table.next_game import on_offer
from firmware_host.table.scenes import Purpose, in_service
from firmware_host.table.settings import VOLUMES
from firmware_host.table.state import Idle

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
            "games": [game_json(game) for game in table_config.installed],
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
            image, _, until = self._sources.wording.screen(
                codes.without_secrets(table), now, self._size
            )
            self._drawn = table, until, image
        return self._drawn[2]

    def newest(self, trusted: bool) -> tuple[Json, float]:
        """Return the parts that pages share, and how long a tumbling die holds the rest back."""
        rig, table = self._sources.rig, self._sources.host.table
        tumble = self._sources.wording.tumble_seconds if table.cue.tumbles else 0
        wait = max(0, table.cue.at + tumble - time.monotonic()) if tumble else 0
        parts: Json = {
            "config": self._config,
            "staff": in_service(table.scene),
            "tumbling": wait > 0,
            "panel": _packed(self.picture(trusted).tobytes()),
            "contrast": self._sources.contrast(),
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
            "held": [seat for it in phones.known(table) if (seat := phones.seat_of(table, it))],
            "scene": scene,
            "caption": self._sources.wording.caption(table),
        }


class OwnParts:
    """Makes the parts of one page's frames that are its own: what it may do, and its language."""

    def __init__(self, sources: Sources) -> None:
        self._caption = sources.wording.caption
        self._latest: tuple[Table, Actor, bool, Json] | None = None
        self._open_seats: tuple[object, list[int]] = None, []

    def of(self, table: Table, actor: Actor, tumbling: bool) -> Json:
        latest = self._latest
        if not (latest and latest[0] is table and latest[1:3] == (actor, tumbling)):
            latest = self._latest = table, actor, tumbling, self._describe(table, actor, tumbling)
        return latest[3]

    def _describe(self, table: Table, actor: Actor, tumbling: bool) -> Json:
        phone, seen = phones.find(table, actor.phone_id), as_seen_by(actor, table)
        name, is_phone = phone.name if phone else "", Role.PHONE in actor.roles(table)
        parts: Json = {
            "plays": policy.may_press(table, actor),
            "phone": {"seat": actor.seat(table)} if is_phone else None,
            "person": name,
            "language": seen.language,
        }
        if not tumbling:  # or these would give the roll away
            parts["acts"] = not policy.refusal(table, actor, Decide)
            parts["openSeats"] = self._seats_open_to(table, actor, name)
            if seen.language != table.language:
                parts["caption"] = self._caption(seen)
        return parts

    def _seats_open_to(self, table: Table, actor: Actor, name: str) -> list[int]:
        """Try each seat at the gate. That is too slow for every move, so it is cached."""
        seats = seating.seats_of(table)
        depends_on = (
            actor,
            seats,
            table.phones,
            table.mode,
            len(table.paused),
            policy.states_of(table),
        )
        if depends_on != self._open_seats[0]:
            sitter = Actor(actor.role, actor.phone_id or "with no key yet")
            tries = {n: SeatChange(n, name or None) for n in range(1, len(seats) + 1)}
            self._open_seats = (
                depends_on,
                [
                    n
                    for n in tries
                    if not gate.refusal(table, sitter, SetSeats((tries[n],), sit=True))
                ],
            )
        return self._open_seats[1]


def as_seen_by(actor: Actor, table: Table) -> Table:
    """Return the table for one page: a watcher's has no codes, and a phone's is in its language."""
    if Role.PHONE in actor.roles(table) and (phone := phones.find(table, actor.phone_id)):
        table = replace(table, reader_language=phones.language_of(table, phone))
    return table if actor.role is Role.TOKEN else codes.without_secrets(table)


def _packed(data: bytes) -> str:
    return base64.b64encode(data).decode()
