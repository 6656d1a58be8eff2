"""The `Host` interface: the running table as remotes see it, from any thread."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple, Protocol

from firmware_host.games import as_json
from firmware_host.table import Event, Phrase, Table


class Change(NamedTuple):
    """A step that has been saved. `lines` is what it did to the record: new lines, or "undo"."""

    table: Table
    lines: tuple[str, ...]
    before: Table | None = None  # the table of the last change


class RecordFollower:
    """Compares each table's record with the one before, to give `Change.lines`."""

    def __init__(self, table: Table) -> None:
        self._match = table.match

    def news(self, table: Table) -> tuple[str, ...]:
        before, match = self._match, table.match
        if match is None:
            return ()
        self._match = match
        if before is None or before.key != match.key:
            return tuple(match.record.lines())
        if before.record.header.names != match.record.header.names:
            return () if match.begun else tuple(match.record.lines())
        undone, played = match.record.changes_since(before.record)
        return ("undo",) * undone + tuple(map(str, played))


class Host(Protocol):
    @property
    def table(self) -> Table:
        """The newest table that has been saved."""

    def health(self) -> dict[str, str]:
        """Each device and the storage, with "ok" or what is wrong."""

    def submit(self, event: Event) -> Future[Phrase | None]:
        """Queue an event. The future gives None once it is saved, or the reason for a refusal."""

    def subscribe(self, listener: Callable[[Change], None]) -> Callable[[], None]:
        """Call a listener, which must not block, after each change. Return how to unsubscribe."""


def state_of(host: Host) -> dict[str, object]:
    table = host.table
    return {
        "mode": table.mode,
        "position": table.match and as_json(table.match.position),
        "asleep": table.dark,
        "health": host.health(),
        "stuck": list(table.gestures.stuck),
        "silent": list(table.status.silent),
    }
