"""What the games' computer players share: levels, advice, reviews, simulations and networks.

Importing this does not load numpy. That waits until a game's expert is first asked.
"""

import os

from .decisions import Level, advise, choose, knows
from .game_review import review

# One BLAS thread suits small matrices, and leaves cores for the buttons. Set before numpy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
