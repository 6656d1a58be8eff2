"""The build kit: boards, templates, wiring and parts list, drawn from the config and the spiral.

Importing this needs the extra `[kit]`.
"""

from .banner import unprintable
from .contents import WIRING_DIAGRAM, WIRING_SOURCE, InTheWayError, build_files, game_files, write
from .wiring.diagram import GraphvizError, diagram

__all__ = [
    "WIRING_DIAGRAM",
    "WIRING_SOURCE",
    "GraphvizError",
    "InTheWayError",
    "build_files",
    "diagram",
    "game_files",
    "unprintable",
    "write",
]
