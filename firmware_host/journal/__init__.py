"""Games, settings and daily counts in SQLite. `Journal` writes them, and `History` reads them."""

from .game_entry import SavedGame
from .history import History
from .journal import Journal
from .storage_errors import InUseError, StorageError
