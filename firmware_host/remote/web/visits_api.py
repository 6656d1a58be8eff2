"""The HTTP routes for a month's report. It holds nothing personal, so any watcher may read it."""

import base64
import hashlib
import re
import socket
import time

from aiohttp import web

from firmware_host.visits.month import MONTH, Month

from .jobs import JobQueue
from .routes import Need, Route
from .sources import Sources


class VisitsApi:
    def __init__(self, sources: Sources) -> None:
        self._sources, self._reading = sources, JobQueue()

    def routes(self) -> list[Route]:
        month = f"/visits/{{month:current|{MONTH}}}"
        return [
            Route(Need.NOTHING, "GET", "/visits", _to_this_month),
            Route(Need.NOTHING, "GET", f"{month}.html", self._page),
            Route(Need.NOTHING, "GET", f"{month}.csv", self._csv),
        ]

    async def _page(self, request: web.Request) -> web.Response:
        from firmware_host.views.languages import available
        from firmware_host.views.report_page import report_page

        table = self._sources.host.table
        language = request.query.get("language", "")
        language = language if language in available() else table.own_language
        page = await self._reading.run(
            lambda: report_page(self._month(request), language, True, "inherited" in request.query)
        )
        style = re.findall("(?s)<style>(.*?)</style>", page)[0]
        digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
        policy = (
            f"default-src 'none'; style-src 'sha256-{digest}'; img-src 'self';"
            " frame-ancestors 'none'"
        )
        headers = {"Content-Security-Policy": policy}
        return web.Response(text=page, content_type="text/html", headers=headers)

    async def _csv(self, request: web.Request) -> web.Response:
        month = await self._reading.run(self._month, request)
        body = month.csv(excel="excel" in request.query)
        headers = {"Content-Disposition": f'attachment; filename="visits-{month.name}.csv"'}
        return web.Response(body=body, content_type="text/csv", charset="utf-8", headers=headers)

    def _month(self, request: web.Request) -> Month:
        name = request.match_info["month"].replace("current", time.strftime("%Y-%m"))
        journal = self._sources.journal
        journal.catch_up()  # or the newest counts would wait for the next save
        days = journal.history.counts(details=True, inherited="inherited" in request.query)
        return Month(name, {socket.gethostname(): days}, self._sources.config.look.title)


async def _to_this_month(request: web.Request) -> web.Response:
    """Redirect from the short address that the panel shows."""
    raise web.HTTPFound(f"visits/current.html?{request.rel_url.raw_query_string}".rstrip("?"))
