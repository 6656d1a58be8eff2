"""The table's logic: gestures, setup, play, undo, the menus and the kiosk.

The table is one immutable value, and `step` is its only transition. Time and chance are inputs.
"""

from .events import (
    Decide,
    DescribePerson,
    Edge,
    Event,
    FillSeat,
    Forget,
    GiveUp,
    Hours,
    Key,
    NameSeats,
    New,
    Pause,
    Press,
    Rename,
    Reset,
    Resume,
    SetLanguage,
    Sleep,
    StartSelfTest,
    Tick,
    Wake,
)
from .input.buttons import SIX_BUTTONS, Button, Source
from .input.dispatch import form_of
from .phrases import Phrase, say, say_plural, verbatim
from .play.computer import ai_requests_of
from .play.match import Match
from .reducer import deadline, start, step
from .settings import Plan, Player, Settings
from .state import MachineStatus, Moment, Table
from .table_config import KioskLimits, TableConfig

__all__ = [
    "SIX_BUTTONS",
    "Button",
    "Decide",
    "DescribePerson",
    "Edge",
    "Event",
    "FillSeat",
    "Forget",
    "GiveUp",
    "Hours",
    "Key",
    "KioskLimits",
    "MachineStatus",
    "Match",
    "Moment",
    "NameSeats",
    "New",
    "Pause",
    "Phrase",
    "Plan",
    "Player",
    "Press",
    "Rename",
    "Reset",
    "Resume",
    "SetLanguage",
    "Settings",
    "Sleep",
    "Source",
    "StartSelfTest",
    "Table",
    "TableConfig",
    "Tick",
    "Wake",
    "ai_requests_of",
    "deadline",
    "form_of",
    "say",
    "say_plural",
    "start",
    "step",
    "verbatim",
]
