"""The events that the reducer takes."""

from msgspec import Struct

from firmware_host.games import Decision, Roll

from .input.buttons import Button, Source
from .phrases import Phrase
from .play.ai_requests import AiResult
from .scenes import Code, Purpose, Question
from .settings import Player


class Edge(Struct, frozen=True):
    """A contact closed or opened. It has not been debounced."""

    button: Button
    down: bool
    at: float
    source: Source = Source.PIN
    switch: str = ""  # tells apart the switches that one source has for one button


class Key(Struct, frozen=True):
    """A device's key went down or up. Which button it is, if any, is in the settings."""

    device: str  # "MODEL@SOCKET"
    name: str
    down: bool
    at: float


class Press(Struct, frozen=True):
    """A whole tap or long press, which needs no debouncing."""

    button: Button
    held: bool = False
    source: Source = Source.PROTOCOL


class Decide(Struct, frozen=True):
    """A whole decision for a seat. A `Roll` is the number that a real die showed."""

    decision: Decision | Roll
    source: Source = Source.PROTOCOL
    seat: int | None = None  # refused unless this seat is to act; None is whichever is
    position_id: str | None = None  # refused unless the table still has this `position_id`


class New(Struct, frozen=True):
    game: str
    players: int


class Hours(Struct, frozen=True):
    """Opening or closing time."""

    open: bool


class SetLanguage(Struct, frozen=True):
    language: str


class Tick(Struct, frozen=True):
    """The deadline has come, or something outside the table has changed."""


class Reset(Struct, frozen=True): ...


class Sleep(Struct, frozen=True): ...


class Wake(Struct, frozen=True): ...


class StartSelfTest(Struct, frozen=True): ...


class NameSeats(Struct, frozen=True):
    """Name every seat of the game on the table."""

    names: tuple[str, ...]


class FillSeat(Struct, frozen=True):
    """Say who has one seat: of the game on the table or, while setup shows, of the next."""

    seat: int
    name: str | None  # as it was typed; "" takes the name away, and None leaves it
    player: Player | None = Player.PERSON  # None leaves it


class DescribePerson(Struct, frozen=True):
    """Set somebody's colour and language. A name that is new becomes a person."""

    name: str
    colour: int | None = None
    language: str | None = None


class Rename(Struct, frozen=True):
    old: str
    new: str
    merge: bool = False  # with the person who has that name


class Forget(Struct, frozen=True):
    name: str


class Pause(Struct, frozen=True): ...


class Resume(Struct, frozen=True):
    number: int


class GiveUp(Struct, frozen=True):
    """Abandon a paused game."""

    number: int


class Redraft(Struct, frozen=True):
    """A page's change to the draft, which all screens follow. It is refused like a `Decide`."""

    seat: int
    position_id: str
    selected: int | None = None
    split: tuple[int, ...] | None = None
    hint_wanted: bool = False


class TakeBack(Struct, frozen=True):
    seat: int
    position_id: str


class AskForCode(Struct, frozen=True):
    purpose: Purpose


class GiveCode(Struct, frozen=True):
    """The daemon's answer to a `CodeScreen`: a code, or why there is none."""

    answer: Code | Phrase


class Join(Struct, frozen=True):
    phone: str
    words: str


class TakeSeat(Struct, frozen=True):
    """`trusted` is a page that may work the whole table, and so needs no code."""

    phone: str
    seat: int | None  # None leaves it
    name: str | None = None  # as in `FillSeat`
    trusted: bool = False


class Ask(Struct, frozen=True):
    """A job's next question, or None once the job is over."""

    question: Question | None


class OwnerIn(Struct, frozen=True):
    """The settings page is in use, and has to stay on for so many seconds more."""

    seconds: float
    used_code: bool = False


PageEvent = Redraft | TakeBack | AskForCode | Join | TakeSeat
PeopleEvent = NameSeats | FillSeat | DescribePerson | Rename | Forget
PauseEvent = Pause | Resume | GiveUp
Command = New | Reset | Sleep | Wake | Hours | SetLanguage | StartSelfTest
Event = (
    Edge
    | Key
    | Press
    | Decide
    | Tick
    | AiResult
    | Command
    | PeopleEvent
    | PauseEvent
    | PageEvent
    | GiveCode
    | Ask
    | OwnerIn
)
