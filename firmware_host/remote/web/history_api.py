"""The HTTP routes for records, past games, their reviews, the statistics and the onlookers."""

import msgspec
from aiohttp import web

from firmware_host.common.files import digest
from firmware_host.games import Phase
from firmware_host.records import Record

from .jobs import JobQueue
from .review import replay_json, review_json
from .routes import Need, Route, as_json
from .sources import Sources

GAMES_AT_ONCE = 25
MOST_STEPS = 3000  # of a record far longer than any game, only the end can be stepped through
KEPT_REVIEWS = 8

_NUMBER = "[0-9]{1,18}"
_GAME = f"{{game:current|{_NUMBER}}}"


class HistoryApi:
    def __init__(self, sources: Sources) -> None:
        self._host, self._journal = sources.host, sources.journal
        self._sources, self._history = sources, sources.journal.history
        self._reading, self._reviewing, self._explaining = JobQueue(), JobQueue(), JobQueue()
        self._reviews: dict[str, bytes] = {}

    def routes(self) -> list[Route]:
        return [
            Route(Need.NOTHING, "GET", f"/games/{_GAME}.txt", self._download),
            Route(Need.STAFF, "GET", "/page/games", self._games),
            Route(Need.STAFF, "GET", f"/page/games/before/{{number:{_NUMBER}}}", self._games),
            Route(Need.STAFF, "GET", f"/page/games/{_GAME}", self._steps),
            Route(Need.STAFF, "GET", f"/page/games/{_GAME}/review", self._review),
            Route(Need.STAFF, "GET", "/page/games/current/number", self._current_number),
            Route(Need.STAFF, "GET", "/page/statistics", self._statistics),
            Route(Need.NOTHING, "GET", "/page/onlookers", self._onlookers),
        ]

    async def _download(self, request: web.Request) -> web.Response:
        record, which = await self._record(request), request.match_info["game"]
        name = record.header.game.name + ("" if which == "current" else f"-{which}")
        headers = {"Content-Disposition": f'attachment; filename="{name}.txt"'}
        return web.Response(text=await self._reading.run(record.text), headers=headers)

    async def _games(self, request: web.Request) -> web.Response:
        before = int(request.match_info["number"]) if request.match_info else None
        games = await self._reading.after_renamings(
            self._journal, self._history.games, GAMES_AT_ONCE + 1, before
        )
        return as_json({"games": games[:GAMES_AT_ONCE], "more": len(games) > GAMES_AT_ONCE})

    async def _current_number(self, _request: web.Request) -> web.Response:
        """Answer with the number of the game on the table, or null if the store lacks any of it."""
        saved = self._host.table.match and self._host.table.status.saving
        return as_json(await self._reading.run(self._history.current_number) if saved else None)

    async def _statistics(self, _request: web.Request) -> web.Response:
        return as_json(await self._reading.run(self._history.statistics))

    async def _onlookers(self, _request: web.Request) -> web.Response:
        from .onlookers import onlookers_json

        return as_json(await self._explaining.run(onlookers_json, self._sources))

    async def _steps(self, request: web.Request) -> web.Response:
        record = await self._record(request)
        return as_json(await self._reading.run(replay_json, record, MOST_STEPS))

    async def _review(self, request: web.Request) -> web.Response:
        record = await self._record(request)
        if record.position.phase is not Phase.OVER:  # it would be a hint, and hints may be off
            raise web.HTTPNotFound(text="Only a finished game has a review.\n")
        return as_json(msgspec.Raw(await self._reviewing.run(lambda: self._reviewed(record))))

    def _reviewed(self, record: Record) -> bytes:
        # The cache goes by the record's text: after an undo, the same number is another game.
        key = digest(record.text().encode())
        if (encoded := self._reviews.pop(key, None)) is None:
            encoded = msgspec.json.encode(review_json(record, MOST_STEPS))
        self._reviews[key] = encoded
        if len(self._reviews) > KEPT_REVIEWS:
            del self._reviews[next(iter(self._reviews))]
        return encoded

    async def _record(self, request: web.Request) -> Record:
        which, match = request.match_info["game"], self._host.table.match
        if which == "current":
            record = match.exported() if match else None
        else:
            record = await self._reading.after_renamings(
                self._journal, self._history.record, int(which)
            )
        if record is None:
            raise web.HTTPNotFound(text="There is no such game.\n")
        return record
