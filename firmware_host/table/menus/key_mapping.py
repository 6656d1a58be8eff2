"""Mapping keys to buttons by pressing each in turn, and what a mapped key then means.

A key is any switch that comes as a `Key` event. One mapping may take keys from several devices.
"""

import math

from firmware_host.common.structs import replace
from firmware_host.table.cues import CueKind
from firmware_host.table.events import Key
from firmware_host.table.input.buttons import SIX_BUTTONS, Button, Gesture
from firmware_host.table.phrases import RefusedError, say, verbatim
from firmware_host.table.scenes import KeyMapping
from firmware_host.table.settings import MappedKey
from firmware_host.table.state import Table

from .forms import Field

PATIENCE_SECONDS = 20.0  # for each button; then the rest are taken not to be there
OPENING_SECONDS = 0.4  # a press that comes sooner is the second half of a double tap
MOST_KEYS = 32 * len(SIX_BUTTONS)


def keys_of(table: Table, device: str) -> dict[str, Button]:
    """One that was never mapped in this socket goes by the newest of its model."""
    keys, model = table.settings.keys, device.partition("@")[0]
    alike = [it.device for it in keys if it.device.partition("@")[0] == model]
    known = device if device in alike or not alike else alike[-1]
    return {it.key: it.button for it in keys if it.device == known}


def is_new(table: Table, key: Key) -> bool:
    """Whether this press asks for a mapping. Once a device has all six, its spare keys are idle."""
    keys = keys_of(table, key.device)
    return key.down and key.name not in keys and len(keys) < len(SIX_BUTTONS)


def opened(table: Table, now: float) -> Table:
    return table.showing(KeyMapping(table.scene, now), now)


def menu_fields(table: Table) -> list[Field]:
    field = Field(say("Map buttons"), open=lambda moment: opened(table, moment.now))
    return [field] if table.config.usb_buttons else []


def take(table: Table, scene: KeyMapping, key: Key, now: float) -> Table:
    """On its release, as the resting end of a trigger also goes down, but stays there."""
    mapped = MappedKey(key.device, key.name, SIX_BUTTONS[scene.step])
    if not key.down:
        return _go_on(table, scene, (*scene.found, mapped), now) if mapped == scene.held else table
    if scene.step == 0 and now < scene.since + OPENING_SECONDS:
        return table
    for device, name, button in scene.found:
        if (device, name) == (key.device, key.name):
            taken = say("That one is {button}", button=verbatim(button.name))
            return table.cued(CueKind.REFUSED, now, taken)
    return replace(table, scene=replace(scene, held=mapped))


def press(table: Table, scene: KeyMapping, gesture: Gesture, now: float) -> Table:
    """What the table's other buttons do meanwhile, such as the page's."""
    if gesture.button is Button.NEXT:
        return _go_on(table, scene, scene.found, now)
    if gesture.button is Button.UNDO and scene.step:
        found = tuple(it for it in scene.found if it.button is not SIX_BUTTONS[scene.step - 1])
        return replace(table, scene=KeyMapping(scene.behind, now, scene.step - 1, found))
    if gesture.button in (Button.STOP, Button.UNDO):
        return table.back(now)
    raise RefusedError(say("NEXT skips, STOP leaves"))


def due(table: Table) -> float:
    scene = table.scene
    return scene.since + PATIENCE_SECONDS if isinstance(scene, KeyMapping) else math.inf


def timed_out(table: Table, now: float) -> Table:
    """A pad with two buttons keeps those two. Walking away never costs a device what it had."""
    assert isinstance(table.scene, KeyMapping)
    found = table.scene.found

    def gains(device: str) -> bool:
        return sum(it.device == device for it in found) > len(keys_of(table, device))

    return _kept(table, tuple(it for it in found if gains(it.device)), now)


def _go_on(table: Table, scene: KeyMapping, found: tuple[MappedKey, ...], now: float) -> Table:
    if scene.step + 1 == len(SIX_BUTTONS):
        return _kept(table, found, now)
    asking = KeyMapping(scene.behind, now, scene.step + 1, found)
    return replace(table, scene=asking).cued(CueKind.CLICK, now)


def _kept(table: Table, found: tuple[MappedKey, ...], now: float) -> Table:
    devices = {it.device for it in found}
    keys = (*(it for it in table.settings.keys if it.device not in devices), *found)[-MOST_KEYS:]
    table = replace(table.back(now), settings=replace(table.settings, keys=keys))
    return table.cued(CueKind.BEGUN if found else CueKind.QUIET, now)
