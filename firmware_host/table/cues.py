"""What has just happened, for the views to sound and animate."""

from enum import Enum, auto

from msgspec import Struct

from .phrases import Phrase

REMARK_SECONDS = 5.0  # for which a cue's words are shown


class CueKind(Enum):
    """The sorts of event. Each has a tune, and a game sorts its own events into them."""

    QUIET = auto()
    CLICK = auto()
    REFUSED = auto()
    UNDONE = auto()
    BEGUN = auto()
    ROLLED = auto()
    MOVED = auto()
    BONUS = auto()  # a move that wins the mover something
    BANKED = auto()  # any other end of a turn
    BUST = auto()  # a roll that loses the turn
    THREAT = auto()  # a turn that brings a danger nearer
    OUT = auto()
    OVER = auto()
    WARNING = auto()
    AGAIN = auto()  # the voice is to pause or go on or, if it has finished, to repeat
    SCALE = auto()  # the self-test's tune
    TEST_CUE = auto()  # the self-test's cue to the room


class Cue(Struct, frozen=True, eq=False):
    """The latest event. Each replaces the one before, so a press ends any animation."""

    kind: CueKind
    at: float
    words: Phrase | None = None
    tumbles: bool = False  # an electronic die was thrown: it tumbles before anything is given away
    by_computer: bool = False  # it came with no press

    def shows(self, words: Phrase, now: float) -> bool:
        return self.words == words and now < self.at + REMARK_SECONDS
