"""Parses the lines that a page sends on its WebSocket. The gate decides which it may send.

token TEXT         shows the token
key TEXT           says which phone it is, with the key that it was given
voice on|off       asks for what to say aloud, or for no more of it
join WORDS         joins with the code on the panel
seat N [NAME]      takes a seat; `seat none` leaves it
act ID LINE        one of offers.py or evening.py, for the position or the stage of that id
speak CODE         sets the table's language
invite             shows a code for phones
down B, up B       an edge of one of the six buttons, or of the single switch
hold B             a whole long press
"""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable, Collection

from firmware_host.remote.host import Host
from firmware_host.table import SIX_BUTTONS, Button, Event, Phrase, Press, Source, say
from firmware_host.table.commands.actors import Actor, Command, Request, Role
from firmware_host.table.commands.device import SetLanguage
from firmware_host.table.commands.invitations import Invite, Join, LeaveSeat
from firmware_host.table.commands.policy import may_press
from firmware_host.table.commands.seats import SeatChange, SetSeats
from firmware_host.table.input.gestures import RELEASE_QUIET

from .auth import Access, Guesses, phone_id
from .evening import evening_command
from .offers import offers
from .sources import Json, Sources
from .speech import SpeechFeed

# A click's edges can arrive together, and the table would take them for chatter.
EDGE_GAP = 2 * RELEASE_QUIET


class Page:
    """One open page. `replies` are the parts of its frames that answer its own lines."""

    def __init__(self, trusted: bool) -> None:
        self.trusted = trusted  # it has the token, or needs none
        self.phone_id: str | None = None
        self.held: set[str] = set()
        self.next_edge_at = 0.0
        self.replies: Json = {}
        self.speech: SpeechFeed | None = None

    @property
    def actor(self) -> Actor:
        return Actor(Role.TRUSTED if self.trusted else Role.WATCHER, self.phone_id)

    def refuse(self, reason: Phrase) -> None:
        # With the time, the same refusal twice in a row is still sent as a change.
        self.replies["refusal"] = time.monotonic(), reason.text, dict(reason.values)

    def give_key(self) -> None:
        """Give it the key that makes it a phone of its own, unless it has one."""
        if self.phone_id is None:
            self.replies["key"] = key = secrets.token_urlsafe(16)
            self.phone_id = phone_id(key)


class Commands:
    def __init__(self, sources: Sources, access: Access, pages: Collection[Page]) -> None:
        self._host, self._rig, self._access, self._pages = sources.host, sources.rig, access, pages
        self._guesses = Guesses()
        self._verbs: dict[str, Callable[[Page, str], Awaitable[object]]] = {
            "token": self._token,
            "key": self._key,
            "voice": self._voice,
            "join": self._join,
            "seat": self._seat,
            "act": self._act,
            "speak": lambda page, code: self._send(page, SetLanguage(code)),
            "invite": lambda page, _: self._send(page, Invite()),
        }

    async def press(self, page: Page, verb: str, what: str) -> bool:
        """Make the press that a line asks for. Return False if it is none, or is not allowed."""
        is_button = what in SIX_BUTTONS or (verb, what) == ("down", Button.SWITCH)
        if verb == "up" and what in page.held:
            await self._edge(page, what, down=False)
        elif not is_button or not may_press(self._host.table, page.actor):
            return False
        elif verb == "down":
            await self._edge(page, what, down=True)
        elif verb == "hold":
            await asyncio.sleep(page.next_edge_at - time.monotonic())  # after the page's last tap
            await submit(self._host, Press(Button(what), held=True, source=Source.PAGE))
        return verb in ("up", "down", "hold")

    async def request(self, page: Page, verb: str, what: str) -> None:
        if obey := self._verbs.get(verb):
            await obey(page, what)

    async def let_go(self, page: Page) -> None:
        for button in sorted(page.held):
            await self._edge(page, button, down=False)

    async def _token(self, page: Page, token: str) -> None:
        if self._access.token and self._access.accepts(token):
            page.trusted, page.replies["token"] = True, token

    async def _key(self, page: Page, key: str) -> None:
        page.phone_id = phone_id(key)

    async def _voice(self, page: Page, what: str) -> None:
        page.speech = SpeechFeed(self._host.table) if what == "on" else None

    async def _join(self, page: Page, words: str) -> None:
        page.give_key()
        await self._guesses.judge(lambda: self._send(page, Join(words)))

    async def _seat(self, page: Page, what: str) -> None:
        which, _, name = what.partition(" ")
        if which == "none":
            await self._send(page, LeaveSeat())
        elif which.isascii() and which.isdecimal():
            page.give_key()
            await self.let_go(page)
            await self._send(page, SetSeats((SeatChange(int(which), name or None),), sit=True))

    async def _act(self, page: Page, what: str) -> None:
        (seen_id, _, line), table = what.partition(" "), self._host.table
        offer = next((offer for offer in offers(table) if offer.line == line), None)
        if offer and seen_id == table.position_id:
            await self._send(page, offer.command)  # with the id, as the game may yet move on
        elif command := evening_command(table, line):
            await self._send(page, command, seen_id)
        else:
            page.refuse(say("The game has moved on"))

    async def _send(self, page: Page, command: Command, stage_id: str | None = None) -> bool:
        """Send a command, and tell the page if it is refused. Return whether it was applied."""
        if reason := await submit(self._host, Request(page.actor, command, stage_id)):
            page.refuse(reason)
        return not reason

    async def _edge(self, page: Page, button: str, down: bool) -> None:
        """Close or open a mock pin. It stays closed for as long as any page holds its button."""
        if down != (button in page.held):
            await asyncio.sleep(page.next_edge_at - time.monotonic())
            page.held ^= {button}
            self._rig.press(button, any(button in each.held for each in self._pages))
            page.next_edge_at = time.monotonic() + EDGE_GAP


async def submit(host: Host, event: Event) -> Phrase | None:
    """Send an event to the table, and wait until it is saved or refused."""
    return await asyncio.shield(asyncio.wrap_future(host.submit(event)))
