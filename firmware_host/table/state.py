"""The table's whole state as one immutable value, and the time and dice that a step is given."""

import zlib
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct

from firmware_host.common.names import Person, Renaming
from firmware_host.common.structs import replace
from firmware_host.common.text import fold
from firmware_host.games import as_json

from .cues import Cue, CueKind
from .input.buttons import Button
from .input.gestures import GestureDetector
from .phrases import Phrase
from .play.match import Match
from .scenes import Attract, Code, Overlay, Playing, Scene, in_service
from .settings import NORMAL_VOLUME, Settings
from .table_config import TableConfig

Die = Callable[[int], int]  # sides -> a face, from 1


class Moment(NamedTuple):
    """Time and chance. `lot` serves the demo and the choice of opener, so `die` is the players'."""

    now: float
    die: Die
    lot: Die


class MachineStatus(Struct, frozen=True):
    """How the machine around the table is doing."""

    saving: bool = True
    faulty: tuple[str, ...] = ()  # devices
    silent: tuple[Button, ...] = ()  # buttons that have not fired in many games
    counts: tuple[tuple[str, int], ...] = ()  # today's


class PausedGame(NamedTuple):
    number: int | None  # in the history, once it has been saved
    match: Match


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
    match: Match | None = None  # the visitors' game
    matches_begun: int = 0
    status: MachineStatus = MachineStatus()
    idle: Idle = Idle.AWAKE
    asleep: bool = False
    closed: bool = False  # a kiosk that sleeps whenever it would attract
    visitor_language: str | None = None
    code_so_far: tuple[Button, ...] | None = None  # of the staff code
    ignored_tap: tuple[Button, float] | None = None  # until when, as the rest of a double tap
    people: tuple[Person, ...] = ()
    paused: tuple[PausedGame, ...] = ()
    codes: tuple[Code, ...] = ()  # that have been shown, and are still good
    renamings: tuple[Renaming, ...] = ()  # for the next save to take to past games

    @property
    def mode(self) -> str:
        return self.scene.mode

    @property
    def dark(self) -> bool:
        return self.asleep or self.idle is Idle.BLANK

    @property
    def language(self) -> str:
        staffs = self.settings.language or self.config.language
        if in_service(self.scene):
            return staffs
        return self.visitor_language or self._movers_language() or staffs

    def _movers_language(self) -> str | None:
        match = self.running
        if not self.people or match is None or match.over:
            return None
        mover = self.person(match.name(match.position.turn) or "")
        return mover.language if mover and mover.language in self.config.language_codes else None

    def person(self, name: str) -> Person | None:
        wanted = fold(name)
        return next((person for person in self.people if fold(person.name) == wanted), None)

    @property
    def speech(self) -> int:
        """How loud the table speaks, or 0."""
        if self.settings.speech is None:
            return NORMAL_VOLUME if self.config.speech else 0
        return self.settings.speech

    @property
    def match_to_keep(self) -> Match | None:
        """The visitors' game, unless all its presses so far may be those of the staff code."""
        return self.match if self.code_so_far is None or self.asleep else None

    @property
    def running(self) -> Match | None:
        """The game that is in front and going on: the visitors', or the demo."""
        if isinstance(self.scene, Attract):
            return self.scene.demo
        return self.match if isinstance(self.scene, Playing) else None

    @property
    def position_id(self) -> str | None:
        """Names the players' position, so that a decision which was made on another is refused."""
        if self.match is None:
            return None
        digest = zlib.crc32(repr(as_json(self.match.position)).encode())
        return f"{self.match.key}-{self.match.record.length}-{digest:08x}"

    def with_running(self, match: Match) -> "Table":
        if isinstance(self.scene, Attract):
            return replace(self, scene=Attract(match))
        return replace(self, match=match)

    def cued(self, cue_kind: CueKind, now: float, words: Phrase | None = None) -> "Table":
        return replace(self, cue=Cue(cue_kind, now, words))

    def showing(self, scene: Scene, now: float) -> "Table":
        """Change the scene. A computer player starts its wait afresh, so nobody misses its move."""
        return replace(self, scene=scene, match=self.match and replace(self.match, since=now))

    def back(self, now: float) -> "Table":
        assert isinstance(self.scene, Overlay)
        return self.showing(self.scene.behind, now)
