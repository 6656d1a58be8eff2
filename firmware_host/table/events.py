"""The events that the reducer takes: input, commands, time passing, and the daemon's news."""

from msgspec import Struct

from .commands.actors import Request
from .input.buttons import Edge, Key, Press
from .phrases import Phrase
from .play.ai_requests import AiResult
from .scenes import Code, Question


class Tick(Struct, frozen=True):
    """The deadline has come, or something outside the table has changed."""


class GiveCode(Struct, frozen=True):
    """The daemon's answer to a `CodeScreen`: a code, or why there is none."""

    answer: Code | Phrase


class Ask(Struct, frozen=True):
    """A job's next question, or None once the job is over."""

    question: Question | None


class KeepPageOn(Struct, frozen=True):
    """The settings page is in use, and has to stay on for so many seconds more."""

    seconds: float
    used_code: bool = False


class Spoken(Struct, frozen=True):
    """The table's voice has finished all that it had to say."""


Event = Edge | Key | Press | Request | Tick | Spoken | AiResult | GiveCode | Ask | KeepPageOn
