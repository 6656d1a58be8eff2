"""The HTTP routes for a month's report. It holds nothing personal, so any watcher may read it."""

import base64
import hashlib
import re
import time

from aiohttp import web

from firmware_host.visits.month import MONTH

from .jobs import JobQueue
from .routes import Need, Route
from .sources import Sources


class VisitsApi:
    def __init__(self, sources: Sources) -> None:
        self._host, self._archive, self._reading = sources.host, sources.archive, JobQueue()

    def routes(self) -> list[Route]:
        month = f"/visits/{{month:current|{MONTH}}}"
        return [
            Route(Need.NOTHING, "GET", f"{month}.html", self._page),
            Route(Need.NOTHING, "GET", f"{month}.csv", self._csv),
        ]

    async def _page(self, request: web.Request) -> web.Response:
        month, config = _month(request), self._host.table.config
        language = request.query.get("language", "")
        language = language if language in config.language_codes else config.language
        page = await self._reading.run(lambda: self._archive.visits_page(month, language))
        style = re.findall("(?s)<style>(.*?)</style>", page)[0]
        digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
        policy = (
            f"default-src 'none'; style-src 'sha256-{digest}'; img-src 'self';"
            " frame-ancestors 'none'"
        )
        headers = {"Content-Security-Policy": policy}
        return web.Response(text=page, content_type="text/html", headers=headers)

    async def _csv(self, request: web.Request) -> web.Response:
        name, excel = _month(request), "excel" in request.query
        body = await self._reading.run(lambda: self._archive.visits(name).csv(excel))
        headers = {"Content-Disposition": f'attachment; filename="visits-{name}.csv"'}
        return web.Response(body=body, content_type="text/csv", charset="utf-8", headers=headers)


def _month(request: web.Request) -> str:
    return request.match_info["month"].replace("current", time.strftime("%Y-%m"))
