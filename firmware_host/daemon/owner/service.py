"""`OwnerService` starts each job on a thread, holds the owner's sessions, and ends the run."""

import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from firmware_host.common.background import reporting, start_thread
from firmware_host.common.files import digest
from firmware_host.common.structs import replace
from firmware_host.config import Config
from firmware_host.daemon.event_queue import EventQueue
from firmware_host.daemon.loop import Loop
from firmware_host.devices import Wires
from firmware_host.maintenance.table_files import MaintenanceError
from firmware_host.remote.host import Change
from firmware_host.system import client
from firmware_host.system.paths import CARD_FAULTS, UPDATE_RESULT
from firmware_host.table import Phrase, Source, say, verbatim
from firmware_host.table.events import OwnerIn
from firmware_host.table.scenes import Job, JobWanted

from .dialogs import ANSWER_SECONDS, TURN_SECONDS, Dialogs, NoAnswerError
from .restarts import Handover, Run

log = logging.getLogger(__name__)

SESSION_SECONDS = 1800.0  # since its last use
MOST_SESSIONS = 8
REPLY_SECONDS = 0.3  # for the page to have its answer before the server goes
_TRANSLATED = {
    phrase.text: phrase
    for phrase in (
        say("there is no USB stick; plug one in"),
        say("this stick cannot be read; format it as FAT32 or exFAT"),
    )
}


def jobs_on_offer() -> tuple[Job, ...]:
    """Without root's helper, there is only what needs no more than the state directory."""
    return tuple(Job) if client.available() else (Job.SET_UP,)


class OwnerService:
    def __init__(
        self,
        run: Run,
        config: Config,
        loop: Loop,
        event_queue: EventQueue,
        wires: Wires,
        virtual: bool,
        is_dark: bool,
    ) -> None:
        self.run, self.files, self.config = run, run.files, config
        self.loop, self.wires = loop, wires
        self.dialogs = Dialogs(loop)
        self.installed = client.available()
        # A virtual table's own buttons are those on its page.
        self.own_buttons = frozenset(
            source for source in Source if source.wired or (virtual and source is Source.PAGE)
        )
        self.trusted_buttons = self.own_buttons | {Source.PROTOCOL}
        self.began = time.monotonic()
        self.run_id = os.urandom(4).hex()  # so that the page can tell this run from the last
        self.news: Phrase | None = None  # how the last job ended, for the page
        self.card_faults = ""
        self.is_dark = is_dark  # it looked for a panel, and found none
        self.is_new = not (config.kiosk.enabled or loop.table.match or run.files.settings.exists())
        self.pin_watch = ExitStack()
        self._event_queue = event_queue
        self._scene: object = None
        self._sessions: dict[str, float] = {}
        self._page_until = 0.0

    @property
    def closing(self) -> bool:
        return self._event_queue.closed

    def start(self) -> None:
        with suppress(OSError):
            self.card_faults = (self.files.state / CARD_FAULTS).read_text(errors="replace")
        for session in self.run.handover.sessions:
            self._extend(session)
        self.loop.subscribe(self._follow)
        self.loop.health.services.append(self._health)
        handover, run = self.run.handover, self.run
        news = (
            handover.updating
            or handover.undone
            or handover.restored
            or handover.set_up
            or run.on_trial
        )
        faults = self.card_faults or run.faults
        updated = os.path.lexists(self.files.state / UPDATE_RESULT)
        if news or faults or updated or self.config.preset == "auto":
            from . import startup

            self.start_job(say("This table"), lambda: startup.at_start(self))

    def start_job(self, title: Phrase, work: Callable[[], object]) -> None:
        def job() -> None:
            with reporting("job"), suppress(MaintenanceError), self.job(title, on_panel=True):
                work()

        start_thread("job", job)

    @contextmanager
    def job(self, title: Phrase, on_panel: bool = False) -> Iterator[None]:
        """Have the turn. A failure is told `on_panel`, or else raised as a `MaintenanceError`."""
        patience = ANSWER_SECONDS if on_panel else TURN_SECONDS  # the panel says "One moment"
        with self.dialogs.turn(patience), suppress(NoAnswerError):
            try:
                yield
            except (MaintenanceError, client.HelperError, OSError) as error:
                self.dialogs.ending = False
                cause = getattr(error, "strerror", None) or str(error)
                if isinstance(error, MaintenanceError) and not on_panel:
                    raise
                if not on_panel:
                    raise MaintenanceError(cause) from error
                why = _TRANSLATED.get(cause) or verbatim(cause)
                self.tell(title, say("Not done: {why}", why=why))

    def tell(self, title: Phrase, text: Phrase) -> None:
        """On the panel and on the page. A kiosk soon goes back to its visitors."""
        self.news = text
        self.dialogs.tell(title, text, 20 if self.config.kiosk.enabled else 120)

    def hand_over(self, handover: Handover) -> None:
        sessions = [it for it, until in self._sessions.copy().items() if until > time.monotonic()]
        self.run.hand_over(replace(handover, keep_game=True, sessions=sessions))

    def restart(self, handover: Handover, machine: bool = False) -> None:
        self.dialogs.show(say("Restart"), say("Starting again…"), final=True)
        self.hand_over(handover)
        if machine:
            client.ask("reboot")
            return

        def end() -> None:
            time.sleep(REPLY_SECONDS)
            self.run.again = True
            self._event_queue.close()

        start_thread("job", end)

    def open_session(self) -> str:
        token = os.urandom(24).hex()
        self._page_until = 0.0
        self._extend(_hashed(token), used_code=True)
        return token

    def has_session(self, token: str) -> bool:
        if known := self._sessions.get(_hashed(token), 0) > time.monotonic():
            self._extend(_hashed(token))
        return known

    def close_sessions(self) -> None:
        self._sessions.clear()
        self.loop.submit(OwnerIn(REPLY_SECONDS))

    def _extend(self, session: str, used_code: bool = False) -> None:
        until = time.monotonic() + SESSION_SECONDS
        others = [(it, end) for it, end in self._sessions.copy().items() if it != session]
        self._sessions = dict([*others, (session, until)][-MOST_SESSIONS:])
        if until > self._page_until + 60:
            self._page_until = until
            self.loop.submit(OwnerIn(SESSION_SECONDS, used_code))

    def _health(self) -> dict[str, str]:
        """Only where the fault is: health goes to the network, and its cause may quote a name."""
        files = ["tableside.toml on the card"] * bool(self.card_faults)
        files += [error.path.name for error in self.run.faults]
        return {"settings": f"there is a fault in {' and '.join(files)}"} if files else {}

    def _follow(self, change: Change) -> None:
        before, self._scene = self._scene, change.table.scene
        if isinstance(scene := change.table.scene, JobWanted) and scene is not before:

            def work() -> None:
                from .menu_jobs import JOBS

                JOBS[scene.job](self, scene.question.title)

            self.start_job(scene.question.title, work)


def _hashed(token: str) -> str:
    return digest(token.encode(errors="replace"))
