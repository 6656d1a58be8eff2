"""What the games' computer players share: levels, advice, reviews, matches and networks.

Importing this does not load numpy. That waits until a game's expert is first asked.
"""

import os

from .decisions import Level, advise, choose, knows
from .game_review import review

# The matrices are small, and thinking shares the cores with the buttons. numpy reads it on import.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

__all__ = ["Level", "advise", "choose", "knows", "review"]
