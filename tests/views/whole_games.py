"""Whole games, played with the buttons, for the tests that look at every frame."""

from firmware_host import views
from firmware_host.common.structs import replace
from tests.support.games import buttons_for, history

COLOURS = (
    RED := (255, 0, 0),
    BLUE := (0, 80, 255),
    (255, 255, 255),
    (255, 0, 200),
    (0, 255, 0),
    (0, 255, 255),
    (150, 70, 255),
)


def presses(harness, record):
    """Play a recorded game on the table, and pause after each press."""
    for _, statement, _ in history(record):
        for button in buttons_for(statement, lambda: harness.table.match):
            yield harness.roll(statement.face) if button == "roll" else harness.press(button)


def playing_quickly(harness):
    """Give the harness's presses quick play, as fingers have."""
    harness.table = replace(harness.table, config=replace(harness.table.config, quick_play=True))
    return harness


def frames(view, table, start, seconds):
    """Each (time, frame) that a daemon would show, going only by `until`."""
    now = start
    while now < start + seconds:
        frame = view(table, now)
        assert frame.until > now
        yield now, frame
        now = frame.until


def lights(table, now):
    return views.lights(table, now, COLOURS)
