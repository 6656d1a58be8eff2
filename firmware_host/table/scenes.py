"""The scenes that the panel can show. A scene is only data; `mode` is its name in `STATE`."""

from collections.abc import Mapping
from enum import Enum, IntEnum, StrEnum, auto
from typing import ClassVar, TypeVar

from msgspec import Struct

from firmware_host.common.structs import replace
from firmware_host.games import Setup

from .input.buttons import Button, Source
from .phrases import Phrase, say
from .play.match import Match
from .settings import MappedKey, Plan


class Scene(Struct, frozen=True):
    mode: ClassVar[str]


S = TypeVar("S", bound=Scene)


class Playing(Scene, frozen=True):
    mode = "play"


class Attract(Scene, frozen=True):
    mode = "attract"
    demo: Match


class GameSetup(Scene, frozen=True):
    mode = "setup"
    plan: Plan
    finished: Match | None = None  # kept, so that leaving a result by mistake costs nothing
    cursor: int = 0
    afresh: bool = False  # the new game clears the scores


class Overlay(Scene, frozen=True):
    """Any scene that was opened over another, and goes back to it."""

    mode = "menu"
    behind: Scene


class Guide(Overlay, frozen=True):
    """A guided first game, with a loaded die. It is not the players' game, and is never saved."""

    demo: Match


class Submenu(Overlay, frozen=True, kw_only=True):
    """A list of fields over another scene."""

    cursor: int = 0


FormScene = GameSetup | Submenu


class Menu(Submenu, frozen=True):
    by_hand: bool = True  # then it begins with a way out; a script finds "New game" first


class Assistance(Submenu, frozen=True):
    """The aids that a visitor sets for herself."""


class Seating(Submenu, frozen=True):
    pass


class Correcting(Submenu, frozen=True):
    setup: Setup  # always legal, so the lights can show it
    turn: int  # as chosen; the setup passes it on for as long as that seat is out


class Naming(Submenu, frozen=True):
    turned: int = 0  # how far BACK and FORWARD have gone through the people on offer
    turned_at: int = 0  # for which field


class Spelling(Overlay, frozen=True):
    text: str = ""
    letter: int = 0  # the next, as a place in the alphabet; 0 is none
    alphabet: int = 0
    renaming: str | None = None  # whom; None names the seat that is being asked for behind


class PausedGames(Submenu, frozen=True):
    pass


class PeopleList(Submenu, frozen=True):
    pass


class PersonMenu(Submenu, frozen=True):
    name: str


class Removing(Submenu, frozen=True):
    """Asks before a person is forgotten, or merged into another."""

    name: str
    merging: bool = False
    turned: int = 0


class AllPositions(Overlay, frozen=True):
    pass


class PlainDice(Overlay, frozen=True):
    mode = "dice"
    faces: tuple[int, ...] = ()


class Purpose(StrEnum):
    """What a code lets its holder do. The value is its key in a link: `/#join=WORDS`."""

    JOIN = auto()
    OWNER = auto()  # its link is `/owner#WORDS`
    REPORT = auto()  # its link is `/visits`, which needs no words
    WIFI = auto()  # which a job shows in a `Question`


class Code(Struct, frozen=True):
    """A secret: `link` is for the QR code, and `address` and `words` are for typing."""

    purpose: Purpose
    link: str
    address: str
    words: tuple[str, ...]
    until: float = 0

    def __repr__(self) -> str:
        return f"<{self.purpose} code>"  # as a traceback may be logged


class CodeScreen(Overlay, frozen=True):
    """Shows a code for phones or for the owner: see codes.py."""

    purpose: Purpose
    until: float
    code: Code | None = None
    fault: Phrase | None = None


class Job(Enum):
    """What the daemon can do for the menu "This table". The value is its label there."""

    NETWORK = say("Network")
    HOTSPOT = say("Hotspot")
    CLOCK = say("Clock")
    BACKUP = say("Back up")
    RESTORE = say("Restore")
    UPDATE = say("Update")
    REPORT = say("Fault report")
    SET_UP = say("Set up parts")
    RESTART = say("Restart")
    SHUT_DOWN = say("Shut down")


class OwnerMenu(Submenu, frozen=True):
    pass


class Question(Struct, frozen=True, eq=False):
    """What a job says or asks. ROLL answers it, and STOP leaves it."""

    title: Phrase
    text: Phrase
    verb: Phrase | None  # what ROLL does, if anything
    way_out: Phrase | None = say("STOP: leave")
    options: tuple[Phrase, ...] = ()
    chosen: int = 0  # at first
    sources: frozenset[Source] = frozenset()  # whose buttons may answer, if not everybody's
    listens: bool = False  # the answer is whichever button is pressed
    offer: bool = False  # NEXT takes it up. Any other button does what it would without it
    firm: bool = False  # it must be answered: no command or other job takes it away
    final: bool = False  # the last screen of this run: no button or command takes it away
    code: Code | None = None  # shown in place of all else
    light: str = ""  # "r", "g" or "b", for the whole strip

    @property
    def pinned(self) -> bool:
        return self.firm or self.final


class Dialog(Overlay, frozen=True):
    question: Question
    chosen: int = 0


class Answered(Dialog, frozen=True):
    """A dialog that has been answered. It stays on show until the job has its next question."""

    answer: int | str = 0


class JobWanted(Dialog, frozen=True, kw_only=True):
    job: Job


class Service(Submenu, frozen=True):
    mode = "service"


class GamesOnOffer(Submenu, frozen=True):
    mode = "service"


class Counts(Submenu, frozen=True):
    mode = "service"


class FaultList(Submenu, frozen=True):
    mode = "service"


class Check(IntEnum):
    CARD = auto()  # a picture that gives away a wrong panel driver
    BUTTONS = auto()
    WALK = auto()  # one light, along every spot
    COLOURS = auto()
    BUZZER = auto()
    CUES = auto()  # only where they are sent
    CLOCK = auto()
    PIXELS = auto()  # all of them, in each colour, and a white light to point with
    VERDICT = auto()


class SelfTest(Overlay, frozen=True):
    mode = "self-test"
    since: float
    check: Check = Check.CARD
    tried: frozenset[Button] = frozenset()
    bounce_ms: Mapping[Button, int] = {}  # each pin's longest dropout
    spot: int | None = None  # where a press has halted the walk; for PIXELS, a place in the chain


class KeyMapping(Overlay, frozen=True):
    """Asks for the USB key of each button in turn."""

    since: float  # when it asked for this one
    step: int = 0  # of the six
    found: tuple[MappedKey, ...] = ()
    held: MappedKey | None = None  # it counts once it is let go


def find_scene(scene: Scene, kind: type[S]) -> S | None:
    """Return this scene if it is of that kind, or else the first such one behind it."""
    if isinstance(scene, kind):
        return scene
    return find_scene(scene.behind, kind) if isinstance(scene, Overlay) else None


def swap_scene(scene: Scene, old: Scene, new: Scene) -> Scene:
    """Put `new` in the place of `old`, which is this scene or one behind it."""
    if scene is old:
        return new
    assert isinstance(scene, Overlay)
    return replace(scene, behind=swap_scene(scene.behind, old, new))


def in_service(scene: Scene) -> bool:
    return find_scene(scene, Service) is not None
