"""The browser table, joined to the screens, the emulators, the journal and the computer players."""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from firmware_host import ai, views
from firmware_host.config import Config
from firmware_host.journal import History, Journal, StorageError
from firmware_host.journal.history import PastGame
from firmware_host.journal.statistics import Statistics
from firmware_host.records import Record
from firmware_host.remote.host import Change, Host
from firmware_host.remote.web import Server, Sources, UnreadableError, Wording, statement_json
from firmware_host.remote.web.sources import Owner
from firmware_host.table import Table, codes
from firmware_host.views import languages
from firmware_host.visits.month import Month

from . import league
from .loop import Loop
from .owner import parts
from .virtual_rig import VirtualRig


def serve(
    address: tuple[str, int],
    config: Config,
    host: Loop,
    rig: VirtualRig,
    directory: Path,
    for_guests: bool = False,
    owner: parts.Owner | None = None,
) -> Server:
    """Start a web server. Raises `OSError` if it cannot listen, `ValueError` for a bad token."""
    games = {game.name: game for game in host.table.config.installed}
    wording = Wording(
        views.screen, views.caption, languages.catalogue, views.TUMBLE_SECONDS, _utterance
    )
    archive = JournalArchive(History(directory, games), host.journal)
    sources = Sources(
        config, WithoutOwnersSecrets(host), rig, lambda: rig.panel.contrast, wording, archive
    )
    return Server(address, sources, for_guests, partial(_owner_page, owner) if owner else None)


def _owner_page(owner: parts.Owner) -> Owner:
    from .owner.page import OwnerPage

    return OwnerPage(owner)


class WithoutOwnersSecrets:
    """The `Host` that pages see, so that nothing which they draw or speak can hold one."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self.health, self.submit = host.health, host.submit
        self._latest = host.table, codes.for_pages(host.table)

    @property
    def table(self) -> Table:
        return self._shown(self._host.table)

    def subscribe(self, listener: Callable[[Change], None]) -> Callable[[], None]:
        return self._host.subscribe(lambda it: listener(it._replace(table=self._shown(it.table))))

    def _shown(self, table: Table) -> Table:
        """Hide the secrets, and cache the result, as pages tell by identity that nothing is new."""
        if (latest := self._latest)[0] is not table:
            latest = self._latest = table, codes.for_pages(table)
        return latest[1]


def _utterance(before: Table | None, table: Table) -> tuple[str, str, bool] | None:
    from firmware_host.views.speech import utterance  # once a page has switched its voice on

    return utterance(before, table)


class JournalArchive:
    def __init__(self, history: History, journal: Journal) -> None:
        self._history, self._journal = history, journal

    def games(self, limit: int, before: int | None) -> list[PastGame]:
        with _reading():
            return self._history.games(limit, before)

    def record(self, number: int) -> Record | None:
        with _reading():
            return self._history.record(number)

    def statistics(self) -> Statistics:
        with _reading():
            return self._history.statistics()

    def league(self) -> object:
        from .standings import standings

        self._journal.wait_for_store()  # a renaming may still be on its way to past games
        with _reading():
            return standings(self._history)

    def visits(self, month: str) -> Month:
        self._journal.catch_up()  # counts otherwise wait for the next save
        with _reading():
            return Month(month, {socket.gethostname(): self._history.counts(details=True)})

    def visits_page(self, month: str, language: str) -> str:
        from firmware_host.views.report_page import report_page

        return report_page(self.visits(month), language, links=True)

    def catch_up(self, most: int) -> dict[str, object]:
        done, left = league.review_newest(self._journal, most)
        return {"done": done, "left": left}

    def review(self, record: Record) -> dict[str, object] | None:
        if not ai.knows(record.header.game):
            return None
        review = ai.review(record)
        return {
            "chances": [[round(share, 4) for share in shares] for shares in review.chances],
            "costliest": [
                {
                    "index": mistake.index,
                    "seat": mistake.seat,
                    "played": statement_json(mistake.played),
                    "better": statement_json(mistake.better),
                    "loss": mistake.loss,
                }
                for mistake in review.costliest
            ],
            "luck": review.luck,
            "skill": review.skill,
            "exact": review.exact,
        }


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise UnreadableError(str(error)) from error
