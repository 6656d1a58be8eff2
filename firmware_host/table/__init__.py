"""The table's logic: gestures, commands, play, undo, the menus and the kiosk.

The table is one immutable value, and `step` is its only transition. Time and chance are inputs.
"""

from .commands.actors import Actor, Request, Role
from .events import Event, Tick
from .input.buttons import SIX_BUTTONS, Button, Edge, Key, Press, Source
from .input.dispatch import form_of
from .phrases import Phrase, say, say_plural, verbatim
from .play.computer import ai_requests_of
from .play.match import Match
from .reducer import deadline, start, step
from .settings import Plan, Player, Settings
from .state import MachineStatus, Moment, Table
from .table_config import KioskLimits, TableConfig
