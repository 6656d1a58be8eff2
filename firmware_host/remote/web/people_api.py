"""The HTTP routes for naming seats, people, the league and paused games.

Whoever may watch may read them. A change needs the token or a phone's key, and a phone is held to
its seat here too: it cannot stop a game, or play for a rival by way of the computer.
"""

import asyncio

import msgspec
from aiohttp import web

from firmware_host.table import (
    DescribePerson,
    Event,
    FillSeat,
    Forget,
    GiveUp,
    Pause,
    Phrase,
    Rename,
    Resume,
    Table,
    people,
    phones,
    say,
)
from firmware_host.table.menus.people_menu import COLOUR_NAMES
from firmware_host.table.settings import Phone

from .auth import Access, phone_id
from .board import names_json
from .history_api import JobQueue, as_json
from .sources import Json, Sources

REVIEWS_AT_ONCE = 5

_CHANGES: dict[str, type[Event]] = {
    "seat": FillSeat,
    "describe": DescribePerson,
    "rename": Rename,
    "forget": Forget,
    "pause": Pause,
    "resume": Resume,
    "give-up": GiveUp,
}


class PeopleApi:
    def __init__(self, sources: Sources, access: Access) -> None:
        self._host, self._archive, self._access = sources.host, sources.archive, access
        self._reading, self._reviewing = JobQueue(), JobQueue()

    def routes(self) -> list[web.RouteDef]:
        if self._host.table.config.kiosk:
            return []
        return [
            web.get("/page/people", self._people),
            web.post(f"/page/people/{{change:{'|'.join(_CHANGES)}}}", self._change),
            web.get("/page/league", self._league),
            web.get("/page/league/waiting", self._review),
        ]

    async def _people(self, _request: web.Request) -> web.Response:
        return as_json(people_json(self._host.table))

    async def _league(self, _request: web.Request) -> web.Response:
        return as_json(await self._reading.run(self._archive.league))

    async def _review(self, _request: web.Request) -> web.Response:
        """Reviews a few more games, so that this work stops when the reader leaves."""
        return as_json(await self._reviewing.run(lambda: self._archive.catch_up(REVIEWS_AT_ONCE)))

    async def _change(self, request: web.Request) -> web.Response:
        """Answers with the reason for a refusal, or null."""
        table = self._host.table
        trusted = self._access.runs_the_table(request, table)
        phone = phones.find(table, phone_id(request.headers.get("Tableside-Key", "")))
        if not (trusted or phone):
            return as_json(say("Join the table first").text)
        try:
            kind = _CHANGES[request.match_info["change"]]
            event: Event = msgspec.json.decode(await request.read(), type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise web.HTTPBadRequest(text="That is not a change that the table knows.\n") from None
        if phone and not trusted and (reason := _not_for(phone, table, event)):
            return as_json(reason.text)
        return as_json(await asyncio.shield(asyncio.wrap_future(self._host.submit(event))))


def _not_for(phone: Phone, table: Table, event: Event) -> Phrase | None:
    match = table.match
    under_way = match and match.begun and not match.over
    if isinstance(event, FillSeat) and event.seat != phone.seat:
        held = any(other.seat == event.seat for other in phones.known(table))
        in_play = under_way and not people.setup_behind(table.scene)
        return say("That seat is taken") if held or (in_play and event.player is not None) else None
    if isinstance(event, Pause | Resume) and match and under_way:
        return None if phone.seat == match.position.turn else say("It is not your turn")
    return None


def people_json(table: Table) -> Json:
    game, match = people.setup_behind(table.scene) or table.match, table.match
    names = people.seated(table) if game else ()
    return {
        "seats": [*zip(names, game.plan.seats if game else (), strict=False)],
        "next": game is not match,
        "people": [person._asdict() for person in sorted(table.people, key=lambda it: -it.seen)],
        "colours": [
            COLOUR_NAMES[it].text if it in COLOUR_NAMES else it for it in table.config.colours
        ],
        "pausable": match is not None and not match.over,
        "paused": [
            {
                "number": number,
                "game": it.game.name,
                "names": names_json([name or "" for name in it.names], it.plan.seats),
                "palette": it.plan.colours,
                "turn": it.position.turn,
            }
            for number, it in reversed(table.paused)
        ],
    }
