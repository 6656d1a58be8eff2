"""Forms: the lists of fields that make up setup and every menu, and how the buttons work them.

A form changes nothing itself. It gives commands, which go through the gate like anybody's.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec import Struct

from firmware_host.common.structs import replace
from firmware_host.table.commands.actors import Command
from firmware_host.table.commands.device import Show
from firmware_host.table.input.buttons import DIRECTIONS, REPEAT_STRIDE, Button, Gesture, Touch
from firmware_host.table.phrases import Phrase, say
from firmware_host.table.scenes import FormScene, Submenu
from firmware_host.table.state import Table

T = TypeVar("T")
Action = Command | tuple[Command, ...] | Phrase  # one command, several in order, or a refusal

_DISCARD = say("ROLL saves this. STOP discards it")


class Field(Struct, frozen=True):
    """One line of a form. BACK and FORWARD call `change`, and ROLL does `open`, if it has them."""

    label: Phrase
    value: Phrase | None = None
    change: Callable[[int], Action] | None = None
    open: Action | None = None
    seat: int | None = None  # whose it is, for the lights
    long: bool = False  # so many values that holding the button runs through them
    verb: Phrase | None = None  # what ROLL does here, if "open" would mislead
    read_out: str = ""  # a text too long for the panel, which is spoken when the cursor is here
    by_hand: bool = False  # a script's presses pass over it, and so count as they always did
    options: Mapping[Phrase, Callable[[], Action]] = {}  # for a phone, which picks from a list


class Form(NamedTuple):
    title: Phrase
    fields: Sequence[Field]
    cursor: int
    verb: Phrase  # what ROLL does, on a field that does not open
    accept: Action
    leave: Action
    way_out: Phrase | None = say("STOP: leave")  # None if there is nothing to go back to
    unsaved: bool = False  # leaving would lose changes
    asks_first: Action | None = None  # what a finger's ROLL does in place of `accept`

    @property
    def field(self) -> Field:
        return self.fields[self.cursor]

    @property
    def roll_verb(self) -> Phrase:
        return self.field.verb or (say("open") if self.field.open else self.verb)


def choice(
    label: Phrase,
    options: Mapping[T, Phrase],
    current: T,
    choose: Callable[[T], Action],
    seat: int | None = None,
) -> Field:
    """Make a field that goes round its options, each shown by its words."""
    values = list(options)

    def change(direction: int) -> Action:
        return choose(values[(values.index(current) + direction) % len(values)])

    picks = {words: partial(choose, value) for value, words in options.items()}
    return Field(label, options[current], change, seat=seat, options=picks)


def in_order(entries: Mapping[str, Field | None], order: Sequence[str] = ()) -> list[Field]:
    """List the entries that apply now: those in `order`, and then the rest, for fingers alone."""
    known = [field for name in order if (field := entries.get(name))]
    others = (field for name, field in entries.items() if field and name not in order)
    return [*known, *(replace(field, by_hand=bool(order)) for field in others)]


def submenu_form(scene: Submenu, title: Phrase, fields: Sequence[Field]) -> Form:
    """Make a form whose changes take effect at once, so that accepting it only leaves it."""
    leave = Show(scene.behind)
    return Form(title, fields, min(scene.cursor, len(fields) - 1), say("done"), leave, leave)


def press(table: Table, form: Form, gesture: Gesture, now: float) -> Action:
    field, button = form.field, gesture.button
    if gesture.touch is Touch.REPEAT:
        stride = DIRECTIONS[button] * REPEAT_STRIDE
        return field.change(stride) if field.change and field.long else ()
    if button is Button.ROLL:
        return field.open or (gesture.by_hand and form.asks_first) or form.accept
    if button is Button.STOP or (button is Button.UNDO and form.cursor == 0):
        warned = not gesture.by_hand or table.cue.shows(_DISCARD, now)
        return _DISCARD if form.unsaved and not (button is Button.STOP and warned) else form.leave
    if button in DIRECTIONS:
        if field.change is None:
            return say("ROLL opens this") if field.open else say("NEXT goes on")
        return field.change(DIRECTIONS[button])
    assert isinstance(table.scene, FormScene)
    way = 1 if button is Button.NEXT else -1
    cursor = (form.cursor + way) % len(form.fields)
    while form.fields[cursor].by_hand and not gesture.by_hand:
        cursor = (cursor + way) % len(form.fields)
    return Show(replace(table.scene, cursor=cursor))
