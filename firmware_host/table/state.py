"""The table's whole state as one immutable value, and the time and dice that a step is given."""

import math
import zlib
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

from msgspec import Struct

from firmware_host.common.names import Person, Renaming
from firmware_host.common.same_name import name_key
from firmware_host.common.structs import replace
from firmware_host.common.text import fold
from firmware_host.games import as_json

from .cues import Cue, CueKind
from .input.buttons import Button
from .input.gestures import GestureDetector
from .phrases import Phrase, RefusedError, say
from .play.match import Match
from .scenes import Attract, Code, Guide, Overlay, Playing, Scene, in_service
from .scores import Score
from .settings import NORMAL_VOLUME, Settings
from .table_config import TableConfig

Die = Callable[[int], int]  # sides -> a face, from 1

CANNOT_SAVE = say("Not while the table cannot save")
NAME_IS_LEFT = say("Past games keep the old name until the card has room")


class Moment(NamedTuple):
    """The time and the dice of a step. `die` is the players'; `lot` serves demos and who opens."""

    now: float
    die: Die
    lot: Die


class MachineStatus(Struct, frozen=True):
    """How the machine around the table is doing."""

    saving: bool = True
    faulty: tuple[str, ...] = ()  # devices
    silent: tuple[Button, ...] = ()  # buttons that have not fired in many games
    counts: tuple[tuple[str, int], ...] = ()  # today's
    name_is_left: bool = False  # in past games, as a renaming waits for the disk
    # The real-time clock's time, or "" if it is unset. Only the self-test has it read.
    clock: str | None = None


class PausedGame(NamedTuple):
    number: int | None  # in the history, once it has been saved
    match: Match


class Phone(Struct, frozen=True):
    """A page that has joined with a code, or a trusted one that has taken a seat."""

    id: str  # the digest of its key
    invited: bool  # it came with a code
    name: str = ""  # of its person, once she has given one
    sitting: bool = False  # it holds its person's seat, whenever she has one


class Visit(Struct, frozen=True):
    """A visitor's own choices, which a kiosk forgets in attract. None leaves one to `Settings`."""

    language: str | None = None  # or a phone's, in the copy of the table that it sees
    speech: int | None = None
    large_type: bool | None = None
    switch_pace: int | None = None
    scanning: bool = False  # from a press of the single switch until one of any other button
    choices: tuple[Button, ...] = ()  # for that switch: the one on show, and those to come
    next_choice_at: float = math.inf

    @property
    def aided(self) -> bool:
        return bool(self.speech or self.large_type or self.scanning)


class Idle(Enum):
    AWAKE = auto()
    DIM = auto()
    BLANK = auto()
    WARNED = auto()  # a kiosk, counting down


class Table(Struct, frozen=True):
    config: TableConfig
    settings: Settings
    scene: Scene
    gestures: GestureDetector
    cue: Cue
    active_at: float
    visited_at: float = -math.inf  # the last activity of a player, and not of the owner or a clock
    match: Match | None = None  # the players' game, as against a kiosk's demo
    matches_begun: int = 0
    status: MachineStatus = MachineStatus()
    idle: Idle = Idle.AWAKE
    asleep: bool = False
    closed: bool = False  # a kiosk that sleeps whenever it would attract
    visit: Visit = Visit()
    code_so_far: tuple[Button, ...] | None = None  # of the staff code
    ignored_tap: tuple[Button, float] | None = None  # until when, as the rest of a double tap
    people: tuple[Person, ...] = ()
    paused: tuple[PausedGame, ...] = ()
    tonight: Score = Score()
    series: Score = Score()  # for the next game to go on from: see evening.py
    phones: tuple[Phone, ...] = ()
    codes: tuple[Code, ...] = ()  # that have been shown, and are still valid
    owner_page_until: float | None = None  # the settings page is in use, and stays on until then
    renamings: tuple[Renaming, ...] = ()  # for the next save to take to past games

    @property
    def mode(self) -> str:
        return self.scene.mode

    @property
    def dark(self) -> bool:
        return self.asleep or self.idle is Idle.BLANK

    @property
    def closed_for_the_night(self) -> bool:
        return self.asleep and self.closed

    @property
    def own_language(self) -> str:
        return self.settings.language or self.config.language

    @property
    def language(self) -> str:
        """The panel's language. In a game, it changes to that of the person whose turn it is."""
        if in_service(self.scene):
            return self.own_language
        match = self.running if self.people else None
        mover = match.name(match.position.turn) if match and not match.over else None
        return self.visit.language or (mover and self.language_of(mover)) or self.own_language

    def language_of(self, name: str) -> str | None:
        person = self.person(name)
        return person.language if person and person.language in self.config.language_codes else None

    def person(self, name: str) -> Person | None:
        """Find somebody by her name as it is spelt, or else as another keyboard would type it."""
        for key in (fold, name_key) if name else ():
            wanted = key(name)
            if found := next((it for it in self.people if key(it.name) == wanted), None):
                return found
        return None

    def setting(self, name: str, default: Any = None) -> Any:
        """Return the visitor's choice, unless staff are at the table; or else the table's own."""
        layers = (self.settings,) if in_service(self.scene) else (self.visit, self.settings)
        values = (getattr(layer, name, None) for layer in layers)
        return next((value for value in values if value is not None), default)

    @property
    def speech(self) -> int:
        """How loud the table speaks, or 0."""
        return int(self.setting("speech", NORMAL_VOLUME if self.config.speech else 0))

    @property
    def large_type(self) -> bool:
        return self.visit.scanning or bool(self.setting("large_type", self.config.large_type))

    @property
    def pieces(self) -> str:
        return self.settings.pieces or self.config.pieces

    @property
    def has_pieces(self) -> bool:
        """Whether players move real pieces by hand. At a kiosk, the lights are the pieces."""
        by_lights = self.pieces == "lights" and self.config.has_strip
        return not (by_lights or self.config.kiosk or isinstance(self.scene, Guide))

    @property
    def quick_play(self) -> bool:
        """Whether the usual move needs no press from a person. Scripts have to ask for that."""
        return self.config.quick_play is not False

    @property
    def match_to_keep(self) -> Match | None:
        """The game to save. It is None while the presses that began it may be the staff code."""
        return self.match if self.code_so_far is None or self.asleep else None

    @property
    def running(self) -> Match | None:
        """The game that is in front and going on: the players', the demo or the guided one."""
        if isinstance(self.scene, Attract | Guide):
            return self.scene.demo
        return self.match if isinstance(self.scene, Playing) else None

    @property
    def position_id(self) -> str | None:
        """An id of the players' position, by which a decision that comes too late is refused."""
        if self.match is None:
            return None
        digest = zlib.crc32(repr(as_json(self.match.position)).encode())
        return f"{self.match.key}-{self.match.record.length}-{digest:08x}"

    def require_match(self) -> Match:
        if self.match is None:
            raise RefusedError(say("No game is on"))
        return self.match

    def require_saving(self) -> None:
        if not self.status.saving:
            raise RefusedError(CANNOT_SAVE)

    def with_running(self, match: Match) -> "Table":
        if isinstance(self.scene, Attract | Guide):
            return replace(self, scene=replace(self.scene, demo=match))
        return replace(self, match=match)

    def with_visit(self, **choices: Any) -> "Table":
        return replace(self, visit=replace(self.visit, **choices))

    def cued(self, cue_kind: CueKind, now: float, words: Phrase | None = None) -> "Table":
        return replace(self, cue=Cue(cue_kind, now, words))

    def showing(self, scene: Scene, now: float) -> "Table":
        """Change the scene. A computer player starts its wait afresh, so nobody misses its move."""
        return replace(self, scene=scene, match=self.match and replace(self.match, since=now))

    def back(self, now: float) -> "Table":
        assert isinstance(self.scene, Overlay)
        return self.showing(self.scene.behind, now)


Handled = tuple[Table, Phrase | None]  # the next table, and the reason if the event was refused
