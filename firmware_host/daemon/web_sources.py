"""Starts a web server for the running table, and keeps the owner's secrets from its pages."""

from collections.abc import Callable
from functools import partial

from firmware_host.config import Config
from firmware_host.remote.host import Change, Host
from firmware_host.remote.virtual_rig import VirtualRig
from firmware_host.remote.web.server import Server
from firmware_host.remote.web.sources import Owner, Sources
from firmware_host.table import Table, codes

from . import league
from .loop import Loop
from .owner import parts


def serve(
    address: tuple[str, int],
    config: Config,
    host: Loop,
    rig: VirtualRig,
    for_guests: bool = False,
    owner: parts.Owner | None = None,
) -> Server:
    """Start a web server. Raises `OSError` if it cannot listen, `ValueError` for a bad token."""
    review_newest = partial(league.review_newest, host.journal)
    sources = Sources(config, WithoutOwnersSecrets(host), rig, host.journal, review_newest)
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
