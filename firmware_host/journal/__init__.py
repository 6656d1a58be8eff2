"""Games, settings and daily counts in SQLite. `Journal` writes them, and `History` reads them."""

from .dates import UNDATED
from .game_entry import SavedGame, StoredReview
from .history import GameState, History, PastGame
from .journal import Journal
from .statistics import DieTest, Results, Statistics, Verdict
from .storage_errors import InUseError, StorageError

__all__ = [
    "UNDATED",
    "DieTest",
    "GameState",
    "History",
    "InUseError",
    "Journal",
    "PastGame",
    "Results",
    "SavedGame",
    "Statistics",
    "StorageError",
    "StoredReview",
    "Verdict",
]
