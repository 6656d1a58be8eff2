"""A real table on a fake clock, as a remote sees it."""

from concurrent.futures import Future

from firmware_host.common.structs import replace
from firmware_host.remote.host import Change
from firmware_host.table import MachineStatus, Tick
from tests.support.table_harness import TableHarness


class SittingHost(TableHarness):
    def __init__(self, *args, **options):
        self.parts, self.listeners, self.submitted = {"panel": "ok", "storage": "ok"}, [], []
        self.reporter = None
        super().__init__(*args, **options)

    def send(self, event):
        super().send(event)
        for listener in self.listeners:
            listener(Change(self.table, ()))
        return self

    def faring(self, **status):
        self.table = replace(self.table, status=MachineStatus(**status))
        return self.send(Tick())

    def health(self):
        """As in the daemon, the reporter is one of the parts. It may ask before it is set here."""
        return self.parts | {"mqtt": self.reporter.health if self.reporter else "ok"}

    def submit(self, event):
        self.submitted.append(event.command)
        done = Future()
        done.set_result(self.send(event).refusal)
        return done

    def subscribe(self, listener):
        self.listeners.append(listener)
        return lambda: self.listeners.remove(listener)
