"""The list of games, and the interface that they share. Rules use no clock, randomness or I/O.

Each game is one folder here, and no code outside that folder names it.
See docs/programmers/adding-a-game.md.
"""

from .cocawount.rules import COCAWOUNT
from .coresachi.rules import CORESACHI
from .interface import PLAYERS, Game, Phase, Position, as_json, first_setup, next_seat, play
from .statements import (
    Decision,
    IllegalError,
    MalformedError,
    Move,
    Neutral,
    Roll,
    RuleError,
    Setup,
    Statement,
    Step,
    Stop,
    Throw,
)

GAMES = {game.name: game for game in (COCAWOUNT, CORESACHI)}
