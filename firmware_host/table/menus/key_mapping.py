"""Mapping keys to buttons by pressing each in turn, and what a mapped key then means.

A key is any switch that comes as a `Key` event. One mapping may take keys from several devices.
"""

import math

from firmware_host.common.structs import replace
from firmware_host.table.cues import CueKind
from firmware_host.table.input.buttons import SIX_BUTTONS, Button, Gesture, Key
from firmware_host.table.phrases import RefusedError, say, verbatim
from firmware_host.table.scenes import KeyMapping
from firmware_host.table.settings import MappedKey
from firmware_host.table.state import Moment, Table

PATIENCE_SECONDS = 20.0  # for each button; then the rest are taken not to be there
OPENING_SECONDS = 0.4  # a press that comes sooner is the second half of a double tap
MOST_KEYS = 32 * len(SIX_BUTTONS)


def keys_of(table: Table, device: str) -> dict[str, Button]:
    """Return a device's mapping. In a new socket, it is that of the newest device of its model."""
    keys, model = table.settings.keys, device.partition("@")[0]
    alike = [it.device for it in keys if it.device.partition("@")[0] == model]
    known = device if device in alike or not alike else alike[-1]
    return {it.key: it.button for it in keys if it.device == known}


def is_new(table: Table, key: Key) -> bool:
    """Whether this press starts a mapping. The spare keys of a device with all six do nothing."""
    keys = keys_of(table, key.device)
    return key.down and key.name not in keys and len(keys) < len(SIX_BUTTONS)


def take(table: Table, scene: KeyMapping, key: Key, now: float) -> Table:
    """Map a key once it is released, so that one which is stuck down is never mapped."""
    mapped = MappedKey(key.device, key.name, SIX_BUTTONS[scene.step])
    if not key.down:
        was_held = mapped == scene.held
        return _ask_for_next(table, scene, (*scene.found, mapped), now) if was_held else table
    if scene.step == 0 and now < scene.since + OPENING_SECONDS:
        return table
    for device, name, button in scene.found:
        if (device, name) == (key.device, key.name):
            taken = say("That one is {button}", button=verbatim(button.name))
            # Some triggers are a key and an axis at once, and the key has just gone down too.
            table = replace(table, scene=replace(scene, held=None))
            return table.cued(CueKind.REFUSED, now, taken)
    return replace(table, scene=replace(scene, held=mapped))


def press(table: Table, scene: KeyMapping, gesture: Gesture, moment: Moment) -> Table:
    """Skip, go back or leave, with buttons that work already, such as the page's."""
    if gesture.button is Button.NEXT:
        return _ask_for_next(table, scene, scene.found, moment.now)
    if gesture.button is Button.UNDO and scene.step:
        found = tuple(it for it in scene.found if it.button is not SIX_BUTTONS[scene.step - 1])
        return replace(table, scene=KeyMapping(scene.behind, moment.now, scene.step - 1, found))
    if gesture.button in (Button.STOP, Button.UNDO):
        return table.back(moment.now)
    raise RefusedError(say("NEXT skips, STOP leaves"))


def due(table: Table) -> float:
    scene = table.scene
    return scene.since + PATIENCE_SECONDS if isinstance(scene, KeyMapping) else math.inf


def time_out(table: Table, now: float) -> Table:
    """End the mapping. Keep what was found only for a device that had fewer keys before."""
    assert isinstance(table.scene, KeyMapping)
    found = table.scene.found

    def gains(device: str) -> bool:
        return sum(it.device == device for it in found) > len(keys_of(table, device))

    return _save_mapping(table, tuple(it for it in found if gains(it.device)), now)


def _ask_for_next(
    table: Table, scene: KeyMapping, found: tuple[MappedKey, ...], now: float
) -> Table:
    if scene.step + 1 == len(SIX_BUTTONS):
        return _save_mapping(table, found, now)
    asking = KeyMapping(scene.behind, now, scene.step + 1, found)
    return replace(table, scene=asking).cued(CueKind.CLICK, now)


def _save_mapping(table: Table, found: tuple[MappedKey, ...], now: float) -> Table:
    devices = {it.device for it in found}
    keys = (*(it for it in table.settings.keys if it.device not in devices), *found)[-MOST_KEYS:]
    table = replace(table.back(now), settings=replace(table.settings, keys=keys))
    return table.cued(CueKind.BEGUN if found else CueKind.QUIET, now)
