"""The scenes that the panel can show. A scene is only data; `mode` is its name in `STATE`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto
from typing import ClassVar

from firmware_host.games import Setup

from .input.buttons import Button, Source
from .phrases import Phrase, say
from .play.match import Match
from .settings import MappedKey, Plan


@dataclass(frozen=True)
class Scene:
    mode: ClassVar[str]


class Playing(Scene):
    mode = "play"


@dataclass(frozen=True)
class Attract(Scene):
    mode = "attract"
    demo: Match


@dataclass(frozen=True, kw_only=True)
class FormScene(Scene):
    """Any scene that is a list of fields."""

    cursor: int = 0


@dataclass(frozen=True)
class GameSetup(FormScene):
    mode = "setup"
    plan: Plan
    finished: Match | None = None  # kept, so that leaving a result by mistake costs nothing


@dataclass(frozen=True)
class Overlay(Scene):
    """Any scene that was opened over another, and goes back to it."""

    mode = "menu"
    behind: Scene


@dataclass(frozen=True)
class Submenu(Overlay, FormScene):
    """A list of fields over another scene."""


@dataclass(frozen=True)
class Menu(Submenu):
    by_hand: bool = True  # then it begins with a way out; a script finds "New game" first


class Seating(Submenu):
    pass


@dataclass(frozen=True)
class Correcting(Submenu):
    setup: Setup  # always legal, so the lights can show it
    turn: int  # as chosen; the setup passes it on for as long as that seat is out


@dataclass(frozen=True)
class Naming(Submenu):
    turned: int = 0  # how far BACK and FORWARD have gone through the people on offer
    turned_at: int = 0  # for which field


@dataclass(frozen=True)
class Spelling(Overlay):
    text: str = ""
    letter: int = 0  # the next, as a place in the alphabet; 0 is none
    alphabet: int = 0
    renaming: str | None = None  # whom; None names the seat that is being asked for behind


class PausedGames(Submenu):
    pass


class PeopleList(Submenu):
    pass


@dataclass(frozen=True)
class PersonMenu(Submenu):
    name: str


@dataclass(frozen=True)
class Removing(Submenu):
    """Asks before a person is forgotten, or merged into another."""

    name: str
    merging: bool = False
    turned: int = 0


class AllPositions(Overlay):
    pass


@dataclass(frozen=True)
class PlainDice(Overlay):
    mode = "dice"
    faces: tuple[int, ...] = ()


class Purpose(StrEnum):
    """What a code lets its holder do. The value is its key in a link: `/#join=WORDS`."""

    JOIN = auto()
    OWNER = auto()  # its link is `/owner#WORDS`
    WIFI = auto()  # which a job shows in a `Question`


@dataclass(frozen=True, repr=False)
class Code:
    """A secret: `link` is for the QR code, and `address` and `words` are for typing."""

    purpose: Purpose
    link: str
    address: str
    words: tuple[str, ...]
    until: float = 0


@dataclass(frozen=True)
class CodeScreen(Overlay):
    """Shows a secret: see codes.py."""

    purpose: Purpose
    until: float
    code: Code | None = None
    fault: Phrase | None = None


class Job(StrEnum):
    """What the daemon can do for the menu "This table"."""

    NETWORK = auto()
    HOTSPOT = auto()
    CLOCK = auto()
    BACKUP = auto()
    RESTORE = auto()
    UPDATE = auto()
    REPORT = auto()
    SET_UP = auto()
    RESTART = auto()
    SHUT_DOWN = auto()


class OwnerMenu(Submenu):
    pass


@dataclass(frozen=True, eq=False)
class Question:
    """What a job says or asks. ROLL answers it, and STOP leaves it."""

    title: Phrase
    text: Phrase
    verb: Phrase | None  # what ROLL does, if anything
    way_out: Phrase | None = say("STOP: leave")  # noqa: RUF009
    options: tuple[Phrase, ...] = ()
    chosen: int = 0  # at first
    sources: frozenset[Source] = frozenset()  # whose buttons may answer, if not everybody's
    listens: bool = False  # the answer is whichever button is pressed
    offer: bool = False  # NEXT takes it up. Any other button does what it would without it
    firm: bool = False  # it gives way to no other job
    final: bool = False  # no button leaves it
    code: Code | None = None  # shown in place of all else
    light: str = ""  # "r", "g" or "b", for the whole strip


@dataclass(frozen=True)
class Dialog(Overlay):
    question: Question
    chosen: int = 0


@dataclass(frozen=True)
class Answered(Dialog):
    """It looks the same, until the job has its next question ready."""

    answer: int | str = 0


@dataclass(frozen=True, kw_only=True)
class JobWanted(Dialog):
    job: Job


class Service(Submenu):
    mode = "service"


class GamesOnOffer(Submenu):
    mode = "service"


class Counts(Submenu):
    mode = "service"


class FaultList(Submenu):
    mode = "service"


class Check(IntEnum):
    CARD = auto()  # a picture that gives away a wrong panel driver
    BUTTONS = auto()
    WALK = auto()  # one light, along every spot
    COLOURS = auto()
    BUZZER = auto()
    CUES = auto()  # only where they are sent


@dataclass(frozen=True)
class SelfTest(Overlay):
    mode = "self-test"
    since: float
    check: Check = Check.CARD
    tried: frozenset[Button] = frozenset()
    bounce_ms: Mapping[Button, int] = field(default_factory=dict)  # each pin's longest dropout
    spot: int | None = None  # where a press has halted the walk


@dataclass(frozen=True)
class KeyMapping(Overlay):
    """Asks for each button in turn."""

    since: float  # when it asked for this one
    step: int = 0  # of the six
    found: tuple[MappedKey, ...] = ()
    held: MappedKey | None = None  # it counts once it is let go


def in_service(scene: Scene) -> bool:
    return isinstance(scene, Service) or (isinstance(scene, Overlay) and in_service(scene.behind))
