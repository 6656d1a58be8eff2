"""Pig, the example of docs/programmers/adding-a-game.md: a game's folder, outside the package."""

from firmware_host.games.interface import Parts


def _controls():
    from .controls import PigControls

    return PigControls()


def _view():
    from .view import PigView

    return PigView()


def _page():
    from .page import PigPage

    return PigPage()


def _design():
    from .print import DESIGN

    return DESIGN


def _ai():
    from . import ai

    return ai


PARTS = Parts(_controls, _view, _page, _design, _ai)
