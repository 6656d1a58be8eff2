"""Forms: the lists of fields that make up setup and every menu, and how the buttons work them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from msgspec import Struct

from firmware_host.common.structs import replace
from firmware_host.table.input.buttons import DIRECTIONS, Button, Gesture, Touch
from firmware_host.table.phrases import Phrase, RefusedError, say
from firmware_host.table.scenes import FormScene
from firmware_host.table.state import Moment, Table

T = TypeVar("T")
Action = Callable[[Moment], Table]

REPEAT_STRIDE = 5
_DISCARD = say("ROLL saves this. STOP discards it")


class Field(Struct, frozen=True):
    """With `change` it holds a value, with `open` it leads somewhere, with neither it informs."""

    label: Phrase
    value: Phrase | None = None
    change: Callable[[int], Table] | None = None
    open: Action | None = None
    seat: int | None = None  # whose it is, for the lights
    long: bool = False  # so many values that holding the button runs through them
    verb: Phrase | None = None  # what ROLL does here, if "open" would mislead
    by_hand: bool = False  # a script's presses pass over it, and so count as they always did


class Form(NamedTuple):
    title: Phrase
    fields: Sequence[Field]
    cursor: int
    verb: Phrase  # what ROLL does, on a field that does not open
    accept: Action
    leave: Action
    way_out: Phrase | None = say("STOP: leave")  # None if there is nothing to go back to
    unsaved: bool = False  # leaving would lose changes

    @property
    def field(self) -> Field:
        return self.fields[self.cursor]

    @property
    def roll_verb(self) -> Phrase:
        return self.field.verb or (say("open") if self.field.open else self.verb)


def choice(
    label: Phrase,
    options: Sequence[T],
    current: T,
    name: Callable[[T], Phrase],
    choose: Callable[[T], Table],
    seat: int | None = None,
) -> Field:
    """A field that goes round its options."""

    def change(direction: int) -> Table:
        return choose(options[(options.index(current) + direction) % len(options)])

    return Field(label, name(current), change, seat=seat)


def switch(label: Phrase, current: bool, choose: Callable[[bool], Table]) -> Field:
    return choice(label, (False, True), current, lambda on: say("On") if on else say("Off"), choose)


def submenu_form(table: Table, scene: FormScene, title: Phrase, fields: Sequence[Field]) -> Form:
    """A form whose changes take effect at once, so that accepting it is leaving it."""

    def leave(moment: Moment) -> Table:
        return table.back(moment.now)

    return Form(title, fields, min(scene.cursor, len(fields) - 1), say("done"), leave, leave)


def press(table: Table, form: Form, gesture: Gesture, moment: Moment) -> Table:
    field, button = form.field, gesture.button
    if gesture.touch is Touch.REPEAT:
        stride = DIRECTIONS[button] * REPEAT_STRIDE
        return field.change(stride) if field.change and field.long else table
    if button is Button.ROLL:
        return (field.open or form.accept)(moment)
    if button is Button.STOP or (button is Button.UNDO and form.cursor == 0):
        warned = not gesture.by_hand or table.cue.says(_DISCARD, moment.now)
        if form.unsaved and not (button is Button.STOP and warned):
            raise RefusedError(_DISCARD)
        return form.leave(moment)
    if button in DIRECTIONS:
        if field.change is None:
            raise RefusedError(say("ROLL opens this") if field.open else say("NEXT goes on"))
        return field.change(DIRECTIONS[button])
    assert isinstance(table.scene, FormScene)
    way = 1 if button is Button.NEXT else -1
    cursor = (form.cursor + way) % len(form.fields)
    if form.fields[cursor].by_hand and not gesture.by_hand:
        cursor = (cursor + way) % len(form.fields)
    return replace(table, scene=replace(table.scene, cursor=cursor))
