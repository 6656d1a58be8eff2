"""Debounces the contacts' edges and turns them into gestures, on timestamps alone.

A contact is one button of one source. Its level is believed once it has been quiet for a moment:
a short one for a press, so that the table answers at once, and a longer one for a release, to ride
out a dropout. While one contact is down, any other that joins it is ignored until it is released.
"""

import math
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct

from .buttons import DIRECTIONS, EXTRA_BUTTONS, HOLD_BUTTONS, Button, Edge, Gesture, Source, Touch

PRESS_QUIET = 0.005
RELEASE_QUIET = 0.015  # unless the config gives the pins another
TREMOR_QUIET = 0.5  # for the single switch, so that a shaking hand makes one press
HOLD_SECONDS = 0.6
LONG_HOLD_SECONDS = 3.0
REPEAT_SECONDS = 0.35
KEY_SWITCH_SECONDS = 3.0
STUCK_SECONDS = 10.0


class ContactState(Enum):
    UP = auto()
    LIVE = auto()  # down, with gestures still to come
    IGNORED = auto()  # down, with no more gestures to come but a long hold
    DOWN_AT_START = auto()
    STUCK = auto()


class Contact(NamedTuple):
    button: Button
    source: Source
    closed: bool = False  # the raw level,
    changed_at: float = -math.inf  # and when it last changed
    state: ContactState = ContactState.UP
    down_at: float = 0.0
    hold_at: float = math.inf
    release_quiet: float = RELEASE_QUIET
    presses: int = 0
    switch: str = ""

    @property
    def identity(self) -> tuple[Button, Source, str]:
        return self.button, self.source, self.switch

    @property
    def due(self) -> float:
        """When something happens to this contact if no edge comes first."""
        if self.state is ContactState.UP:
            return self.changed_at + PRESS_QUIET if self.closed else math.inf
        if not self.closed:
            return self.changed_at + self.release_quiet
        if self.state is ContactState.STUCK or self.button in EXTRA_BUTTONS:
            return math.inf
        return min(self.hold_at, self.down_at + STUCK_SECONDS)

    @property
    def blocks(self) -> bool:
        """Whether it is down, so that other buttons are ignored."""
        pressed = self.state in (ContactState.LIVE, ContactState.IGNORED)
        return pressed and self.button not in EXTRA_BUTTONS

    def gesture(self, touch: Touch = Touch.TAP) -> Gesture:
        return Gesture(self.button, touch, self.source)

    def becoming(self, state: ContactState) -> "Contact":
        return self._replace(state=state, hold_at=math.inf)


class GestureDetector(Struct, frozen=True):
    contacts: tuple[Contact, ...] = ()  # each from its first edge on

    @classmethod
    def start(cls, held: Iterable[Button], now: float) -> "GestureDetector":
        state = ContactState.DOWN_AT_START
        return cls(tuple(Contact(button, Source.PIN, True, now, state, now) for button in held))

    @property
    def due(self) -> float:
        return min((contact.due for contact in self.contacts), default=math.inf)

    @property
    def down(self) -> tuple[Button, ...]:
        down = {it.button for it in self.contacts if it.state is not ContactState.UP}
        return tuple(button for button in Button if button in down)

    @property
    def stuck(self) -> tuple[Button, ...]:
        stuck = {it.button for it in self.contacts if it.state is ContactState.STUCK}
        return tuple(button for button in Button if button in stuck)

    def contact(self, button: Button, source: Source, switch: str = "") -> Contact:
        known = (it for it in self.contacts if it.identity == (button, source, switch))
        return next(known, None) or Contact(button, source, switch=switch)

    def counting(self, button: Button, source: Source) -> "GestureDetector":
        """Count a `Press`, which has no edges, towards the wear of its button."""
        contact = self.contact(button, source)
        return self._with(contact._replace(presses=contact.presses + 1))

    def edge(self, edge: Edge, release_quiet: float) -> "GestureDetector":
        contact = self.contact(edge.button, edge.source, edge.switch)
        return self._with(
            contact._replace(closed=edge.down, changed_at=edge.at, release_quiet=release_quiet)
        )

    def ignoring(self, button: Button) -> "GestureDetector":
        """Ignore the rest of this press: it makes no hold or repeat, however long it lasts."""
        for contact in self.contacts:
            if contact.button is button and contact.blocks and contact.state is ContactState.LIVE:
                return self._with(contact.becoming(ContactState.IGNORED))
        return self

    def advance(self) -> tuple["GestureDetector", Gesture | None]:
        """Handle the contact that is `due` first, and return the gesture that it makes, if any."""
        contact = min(self.contacts, key=lambda contact: contact.due)
        if contact.state is ContactState.UP:
            return self._press(contact)
        if not contact.closed:
            return self._release(contact)
        if contact.due < contact.hold_at:
            return self._with(contact.becoming(ContactState.STUCK)), None
        held = contact.becoming(ContactState.IGNORED)
        if contact.state is ContactState.IGNORED:
            return self._with(held), contact.gesture(Touch.LONG_HOLD)
        if contact.button is Button.NEXT:
            held = held._replace(hold_at=contact.down_at + LONG_HOLD_SECONDS)
        if contact.button in HOLD_BUTTONS:
            return self._with(held), contact.gesture(Touch.HOLD)
        again = contact._replace(hold_at=contact.hold_at + REPEAT_SECONDS)
        return self._with(again), contact.gesture(Touch.REPEAT)

    def _press(self, contact: Contact) -> tuple["GestureDetector", Gesture | None]:
        button, now = contact.button, contact.due
        others = [it for it in self.contacts if it.blocks and button not in EXTRA_BUTTONS]
        for other in others:
            if not other.closed:  # a new press shows that this was a release, not a dropout
                return self._release(other)
        down = contact._replace(down_at=now, presses=contact.presses + 1)
        if others:
            return self._with(down.becoming(ContactState.IGNORED)), None
        holds = button in DIRECTIONS or button in HOLD_BUTTONS
        hold_at = now + HOLD_SECONDS if holds else math.inf
        down = down._replace(state=ContactState.LIVE, hold_at=hold_at)
        return self._with(down), None if button in HOLD_BUTTONS else contact.gesture()

    def _release(self, contact: Contact) -> tuple["GestureDetector", Gesture | None]:
        gestures = self._with(contact.becoming(ContactState.UP))
        if contact.state is ContactState.LIVE and contact.button in HOLD_BUTTONS:
            return gestures, contact.gesture()
        held_for = contact.changed_at - contact.down_at
        if contact.button is Button.STAFF and held_for >= KEY_SWITCH_SECONDS:
            return gestures, contact.gesture(Touch.TURN_OFF)
        return gestures, None

    def _with(self, new: Contact) -> "GestureDetector":
        others = (it for it in self.contacts if it.identity != new.identity)
        return GestureDetector((*others, new))
