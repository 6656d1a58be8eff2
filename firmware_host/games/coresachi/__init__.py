"""Coresachi, a game of last one standing.

rules.py      what may happen: splits, the coins' steps, and who is out (with splits.py)
controls.py   what the buttons do
view.py       how the panel draws it and the lights show it
page.py       how the browser draws and explains it
print.py      the printed board and card
ai/           the computer player
"""

from types import ModuleType
from typing import TYPE_CHECKING

from firmware_host.games.interface import Parts

if TYPE_CHECKING:
    from firmware_host.kit.design import Design
    from firmware_host.remote.web.game_page import GamePage
    from firmware_host.table.play.match import Controls
    from firmware_host.views.game_view import GameView


def _controls() -> "Controls":
    from .controls import CoresachiControls

    return CoresachiControls()


def _view() -> "GameView":
    from .view import CoresachiView

    return CoresachiView()


def _page() -> "GamePage":
    from .page import CoresachiPage

    return CoresachiPage()


def _design() -> "Design":
    from .print import DESIGN

    return DESIGN


def _ai() -> ModuleType:
    from . import ai

    return ai


PARTS = Parts(_controls, _view, _page, _design, _ai)
