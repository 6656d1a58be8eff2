"""`Dialogs` lets a job on its own thread speak through the panel, and wait for the answer."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from firmware_host.common.structs import replace
from firmware_host.maintenance.table_files import MaintenanceError
from firmware_host.remote.host import Change, Host
from firmware_host.table import Phrase, say
from firmware_host.table.events import Ask
from firmware_host.table.scenes import Answered, Dialog, Question

ANSWER_SECONDS = 120.0
TURN_SECONDS = 6.0  # that a job waits for another to end


class NoAnswerError(Exception):
    """The question was left with STOP, or in any other way, or nobody came."""


class Dialogs:
    """One job has the `turn`. Another takes it over, unless the question that is up is `firm`."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._turn = threading.Lock()
        self._changed = threading.Condition()
        self._wanted = 0  # by so many jobs
        self._answers: list[int | str | None] = []
        self.question: Question | None = None  # that waits for its answer
        self.asked = 0  # how many have been
        self.ending = False  # the last screen of this run is up
        host.subscribe(self._follow)

    @property
    def busy(self) -> bool:
        return self._turn.locked()

    @contextmanager
    def turn(self, seconds: float) -> Iterator[None]:
        with self._changed:
            self._wanted += 1
            self._changed.notify_all()
        taken = self._turn.acquire(timeout=0 if self.ending else seconds)
        with self._changed:
            self._wanted -= 1
        if not taken:
            raise MaintenanceError("the table is busy; answer what it is asking, or wait a moment")
        try:
            yield
        finally:
            if not self.ending:  # then it keeps the turn, so that no job begins
                self._host.submit(Ask(None)).result()
                self._turn.release()

    def show(self, title: Phrase, text: Phrase, *, final: bool = False) -> None:
        """Put up a text that takes no answer."""
        self.ending = final
        self._host.submit(Ask(Question(title, text, None, final=final))).result()

    def tell(self, title: Phrase, text: Phrase, seconds: float = ANSWER_SECONDS) -> None:
        self.confirm(Question(title, text, say("done"), way_out=None), seconds)

    def confirm(self, question: Question, seconds: float = ANSWER_SECONDS) -> bool:
        try:
            self.ask(question, seconds)
        except NoAnswerError:
            return False
        return True

    def choose(self, question: Question) -> int:
        return int(self.ask(question))

    def ask(self, question: Question, seconds: float = ANSWER_SECONDS) -> int | str:
        """The option that was chosen, or what a question that `listens` has heard."""
        question = replace(question)  # it is known by its identity
        with self._changed:
            self._answers.clear()
            self.question, self.asked = question, self.asked + 1
        self._host.submit(Ask(question)).result()
        end = time.monotonic() + seconds
        with self._changed:
            try:
                while not self._answers:
                    scene, left = self._host.table.scene, end - time.monotonic()
                    if not isinstance(scene, Dialog) or scene.question is not question:
                        break
                    if isinstance(scene, Answered):
                        return scene.answer
                    if left <= 0 or (self._wanted and not question.firm):
                        break
                    self._changed.wait(None if left == math.inf else left)
                if self._answers and (answer := self._answers[0]) is not None:
                    return answer
                raise NoAnswerError
            finally:
                self.question = None

    def answer(self, answer: int | str | None) -> None:
        """Answer from somewhere other than the buttons. None leaves the question."""
        with self._changed:
            self._answers.append(answer)
            self._changed.notify_all()

    def _follow(self, _change: Change) -> None:
        if self.question:
            with self._changed:
                self._changed.notify_all()
