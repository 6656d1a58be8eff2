"""`OwnerPage` does what the settings page asks for."""

import hmac
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from shutil import disk_usage
from tempfile import TemporaryFile
from typing import BinaryIO

from firmware_host import doctor
from firmware_host.common.files import replace_file
from firmware_host.config import ConfigError
from firmware_host.config.keys import SETTINGS
from firmware_host.daemon.opening_hours import trusted
from firmware_host.maintenance import restore
from firmware_host.maintenance.backup import write_backup
from firmware_host.maintenance.changes import SettingsError
from firmware_host.maintenance.form import settings_form
from firmware_host.maintenance.table_files import MOST_FILE_BYTES, MaintenanceError, upload_name
from firmware_host.remote.web.settings_api import Edits, NotDoneError
from firmware_host.remote.web.sources import Json
from firmware_host.system import bundle, client
from firmware_host.table import Phrase, StartSelfTest, codes, say
from firmware_host.table.scenes import Purpose
from firmware_host.views.languages import translate

from . import actions, set_up
from .restarts import Handover
from .service import SESSION_SECONDS, OwnerService
from .startup import UPLOADED_UPDATE

PRESS_SECONDS = 30.0
_TITLE = say("Settings")


class OwnerPage:
    def __init__(self, owner: OwnerService) -> None:
        self._owner, self._files = owner, owner.files
        self.has_session, self.log_out = owner.has_session, owner.close_sessions

    def log_in(self, code: str) -> str | None:
        lasting = (self._owner.config.web.owner_code or "").strip().encode()
        is_lasting = lasting and hmac.compare_digest(code.strip().encode(), lasting)
        if is_lasting or codes.is_right(self._owner.loop.table, Purpose.OWNER, code):
            return self._owner.open_session()
        return None

    def opens_by_press(self) -> bool:
        """A new table that cannot show a code takes a press as the sign that its owner is there."""
        owner = self._owner
        return owner.is_dark and owner.is_new and time.monotonic() < owner.began + SESSION_SECONDS

    def log_in_by_press(self) -> str | None:
        """If two pages ask at once, a press would not say whose it is, so neither gets in."""
        if self._owner.dialogs.busy:
            self._owner.dialogs.answer(None)
            return None
        with suppress(MaintenanceError), self._owner.job(_TITLE):
            set_up.wait_for_press(self._owner, PRESS_SECONDS)
            return self._owner.open_session()
        return None

    def state(self) -> Json:
        owner, dialogs = self._owner, self._owner.dialogs
        return {
            "run": owner.run_id,
            "version": _version(),
            "installed": owner.installed,
            "busy": dialogs.busy and not dialogs.question,
            "health": owner.loop.health(),
            "faults": [*owner.card_faults.splitlines(), *map(str, owner.run.faults)],
            "news": self._words(owner.news),
            "question": self._question(),
            "time": time.strftime("%Y-%m-%d %H:%M %Z"),
        }

    def answer(self, question: int, option: int | None) -> Json:
        dialogs = self._owner.dialogs
        if (asking := dialogs.question) is None or dialogs.asked != question:
            raise NotDoneError("the table is no longer asking that")
        if option is not None and asking.sources and not asking.listens:
            raise NotDoneError("answer this with the table's own buttons")
        if option is not None and option not in range(len(asking.options) or 1):
            raise NotDoneError("there is no such option")
        dialogs.answer(option)
        return {}

    def look(self, subject: str) -> Json:
        with _refusing():
            if subject == "values":
                return {"groups": settings_form(self._files, self._owner.installed)}
            if subject == "network":
                return {**client.ask("network"), "clockIsSet": trusted(time.time())}
            findings = doctor.examine(self._owner.config, self._files.state, doctor.Machine())
            return {"findings": [finding._asdict() for finding in findings]}

    def change(self, edits: Edits) -> Json:
        restart = None
        with self._job():
            restart = actions.change(self._owner, edits)
        return {"restart": restart}

    def set_clock(self, seconds: float, zone: str | None) -> Json:
        with self._job():
            client.ask("set_clock", seconds=seconds)
        return self.change({"clock.zone": zone} if zone else {})

    def do(self, action: str) -> Json:
        owner, answer = self._owner, Json()
        if action == "set-up":
            owner.start_job(set_up.TITLE, lambda: set_up.go_on(owner))
            return answer
        with self._job():
            if action in ("hotspot-on", "hotspot-off"):
                answer = client.ask("hotspot", on=action == "hotspot-on")
            elif action == "restart":
                owner.restart(Handover(), machine=owner.installed)
            elif action == "shut-down" and owner.installed:
                actions.shut_down(owner)
            elif action == "undo-restore":
                with TemporaryFile(dir=self._files.state) as file:
                    write_backup(
                        restore.last_replaced(self._files), file, self._files.state, self._files
                    )
                    answer = self._restore(file)
            elif action != "self-test":
                raise NotDoneError("this table has no such action")
        if action == "self-test":
            owner.loop.submit(StartSelfTest())
        return answer

    def download(self, kind: str) -> tuple[str, BinaryIO]:
        with _refusing(), ExitStack() as unless_written:
            if kind == "backup":
                file = unless_written.enter_context(TemporaryFile(dir=self._files.state))
                write_backup(self._files, file, self._files.state)
            else:  # which has to work on a card that cannot be written
                file = unless_written.enter_context(TemporaryFile())
                actions.report(self._owner, file)
            file.seek(0)
            unless_written.pop_all()
        return actions.file_name(kind), file

    def upload(self, kind: str, length: int, chunks: Iterable[bytes]) -> Json:
        most = {"restore": restore.MOST_BYTES, "update": bundle.MOST_BYTES}.get(kind)
        if most is None and not (kind in SETTINGS and SETTINGS[kind].names_file):
            raise NotDoneError("no key of that name takes a file")
        if length > (most := most or MOST_FILE_BYTES):
            raise NotDoneError(f"the file is over {most // 10**6} MB")
        if 2 * length > disk_usage(self._files.state).free:
            raise NotDoneError("the card has no room for the file")
        if kind == "update":
            return self._update(chunks)
        if kind != "restore":
            return self._keep_file(kind, b"".join(chunks))
        answer = Json()
        with _refusing(), TemporaryFile(dir=self._files.state) as file:
            file.writelines(chunks)
            with self._job():
                answer = self._restore(file)
        return answer

    def _restore(self, file: BinaryIO) -> Json:
        games = actions.stage(self._owner, file)
        self._owner.restart(Handover())
        return {"restart": "table", "games": games}

    def _keep_file(self, key: str, data: bytes) -> Json:
        path, restart = self._files.state / upload_name(data), None
        with self._job(), nullcontext() if path.exists() else _removed_on_failure(path):
            path.parent.mkdir(exist_ok=True)
            replace_file(path, data)
            restart = actions.change(self._owner, {key: str(path)})
        return {"restart": restart}

    def _update(self, chunks: Iterable[bytes]) -> Json:
        owner, path, found = self._owner, self._files.state / UPLOADED_UPDATE, ""
        if not owner.installed:
            raise NotDoneError("only a table that is installed on a Pi can do this")
        with self._job(), _removed_on_failure(path):
            with path.open("wb") as file:
                file.writelines(chunks)
            found = actions.version_in(path)

        def install() -> None:
            try:
                actions.update(owner, path, found)
            finally:
                path.unlink(missing_ok=True)

        owner.start_job(say("Update"), install)
        return {"version": found}

    @contextmanager
    def _job(self) -> Iterator[None]:
        with _refusing(), self._owner.job(_TITLE):
            self._owner.news = None
            yield

    def _question(self) -> Json | None:
        dialogs = self._owner.dialogs
        if (question := dialogs.question) is None or question.code or question.offer:
            return None
        return {
            "number": dialogs.asked,
            "title": self._words(question.title),
            "text": self._words(question.text),
            "options": [self._words(option) for option in question.options],
            "verb": self._words(question.verb),
            "listens": question.listens,
            "atTheTable": bool(question.sources),
            "mayLeave": question.way_out is not None,
        }

    def _words(self, phrase: Phrase | None) -> str | None:
        return translate(phrase, self._owner.loop.table.language) if phrase else None


_version: Callable[[], str] = cache(lambda: version("tableside"))


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except SettingsError as error:
        raise NotDoneError(str(error), error.faults) from error
    except (MaintenanceError, client.HelperError, ConfigError) as error:
        raise NotDoneError(str(error)) from error
    except OSError as error:
        raise NotDoneError(error.strerror or "the card cannot be used") from error


@contextmanager
def _removed_on_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception:
        path.unlink(missing_ok=True)
        raise
