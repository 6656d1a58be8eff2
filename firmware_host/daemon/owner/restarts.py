"""Start the daemon afresh in its own process, and what one run hands over to the next."""

import logging
import os
import sys
from contextlib import suppress
from typing import NoReturn

import msgspec

from firmware_host.common.files import remove_file, replace_file
from firmware_host.common.structs import replace
from firmware_host.config import ConfigError
from firmware_host.journal import InUseError
from firmware_host.maintenance.table_files import STAGED, TRIAL, TableFiles

log = logging.getLogger(__name__)

HANDOVER = "restart.json"
RESTARTED = "TABLESIDE_RESTARTED"  # in the environment, with the port that the page had


class Handover(msgspec.Struct):
    keep_game: bool = False  # which a kiosk otherwise forgets
    sessions: list[str] = []  # the owner's, hashed
    set_up: str | None = None  # the step to go on with
    restored: bool = False
    rebooted: bool = False  # for the buses of a restore or an undoing, which need it only once
    updating: bool = False
    undone: str | None = None  # why: the part that failed, "unconfirmed" or "start"


class Run:
    """One run of the daemon. Making it completes or undoes what the last one left half done."""

    def __init__(self, files: TableFiles) -> None:
        self.files = files
        self.handover = Handover()
        self.on_trial = False
        self.again = False  # whether another run is to follow in this process
        self.faults: list[ConfigError] = []  # in the state directory's layers
        self.was_restarted = RESTARTED in os.environ
        self.page_port = int(os.environ.pop(RESTARTED, 0))
        if any(os.path.lexists(files.state / name) for name in (HANDOVER, STAGED, TRIAL)):
            try:
                self._take_over()
            except InUseError:
                pass  # the start is about to say so
            except (OSError, ValueError, msgspec.DecodeError) as error:
                log.warning("Cannot finish the last change in %s: %s", files.state, error)

    def hand_over(self, handover: Handover) -> None:
        with suppress(OSError):  # a card that cannot be written must still restart
            replace_file(self.files.state / HANDOVER, msgspec.json.encode(handover), 0o600)

    def start_again(self) -> NoReturn:
        """The process stays the same, so systemd and a terminal both take it for one run."""
        sys.stdout.flush()
        sys.stderr.flush()
        os.execve(sys.executable, sys.orig_argv, {**os.environ, RESTARTED: str(self.page_port)})

    def _take_over(self) -> None:
        from firmware_host.maintenance import changes, restore

        files = self.files
        with restore.locked(files.state):
            with suppress(OSError, ValueError, msgspec.DecodeError):
                note = (files.state / HANDOVER).read_bytes()
                self.handover = msgspec.json.decode(note, type=Handover)
            if kept := restore.finish_restore(files):
                log.info("Restored a backup. What was there is kept in %s.", kept)
                self.handover.restored = True
                self.hand_over(self.handover)  # in case this run ends before it has said so
            trial = changes.read_trial(files)
            if trial is None:
                remove_file(files.state / TRIAL)
            elif trial.started and not trial.spare_starts:
                changes.undo(files, trial)
                self.handover = replace(self.handover, undone="start", set_up=None, rebooted=False)
            else:
                spare = trial.spare_starts - trial.started
                changes.write_trial(files, replace(trial, started=True, spare_starts=spare))
                self.on_trial = True
                return  # the note stays, for the run that follows if this one fails
            remove_file(files.state / HANDOVER)
