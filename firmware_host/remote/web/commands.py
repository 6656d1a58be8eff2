"""What a page may send, one short line at a time, and who may send it.

anybody
  token TEXT         asks to work the whole table
  join WORDS         asks to join with the code on the panel
  key TEXT           says which phone it is, with the key that it was given
  voice on|off       asks for what to say aloud, or for no more of it
a phone that has joined, or a trusted page
  seat N [NAME]      takes a seat; `seat none` leaves it
a page in the seat to act, or one that plays
  act ID LINE        one of offers.py, for the position of that id
a page that plays: it is trusted, and in no seat
  down B, up B       an edge of one of the six buttons
  hold B             a whole long press
  speak CODE         the table's language
  invite             shows a code for phones
"""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable, Collection

from firmware_host.table import SIX_BUTTONS, Button, Event, Press, SetLanguage, Source, phones, say
from firmware_host.table.events import AskForCode, Join, TakeSeat
from firmware_host.table.input.gestures import RELEASE_QUIET
from firmware_host.table.scenes import Purpose

from .auth import Access, Guesses, phone_id
from .offers import offers
from .sources import Json, Sources
from .speech import SpeechFeed

# A click's edges can arrive together, and the table would take them for chatter.
EDGE_GAP = 2 * RELEASE_QUIET


class Page:
    """One open page. `told` is what its frames hold for it alone."""

    def __init__(self, trusted: bool) -> None:
        self.trusted = trusted  # it has the token, or needs none
        self.phone_id: str | None = None
        self.held: set[str] = set()
        self.next_edge_at = 0.0
        self.told: Json = {}
        self.speech: SpeechFeed | None = None

    def refuse(self, reason: str) -> None:
        self.told["refusal"] = time.monotonic(), reason  # the time makes each one news


class Commands:
    def __init__(self, sources: Sources, access: Access, pages: Collection[Page]) -> None:
        self._host, self._rig, self._access, self._pages = sources.host, sources.rig, access, pages
        self._guesses, self._utterance = Guesses(), sources.wording.utterance
        self._verbs: dict[str, Callable[[Page, str], Awaitable[None]]] = {
            "token": self._token,
            "join": self._join,
            "key": self._key,
            "voice": self._voice,
            "seat": self._seat,
            "act": self._act,
        }

    def seat_of(self, page: Page) -> int | None:
        phone = phones.find(self._host.table, page.phone_id)
        return phone.seat if phone else None

    def plays(self, page: Page) -> bool:
        return page.trusted and self.seat_of(page) is None

    async def press(self, page: Page, verb: str, what: str) -> bool:
        """Whether the line was a press, or the like, and this page's to make."""
        if verb == "up" and what in page.held:
            await self._edge(page, what, down=False)
        elif not self.plays(page):
            return False
        elif verb == "down" and what in SIX_BUTTONS:
            await self._edge(page, what, down=True)
        elif verb == "hold" and what in SIX_BUTTONS:
            await asyncio.sleep(page.next_edge_at - time.monotonic())  # after the page's last tap
            await self._submit(Press(Button(what), held=True, source=Source.PAGE))
        elif verb == "speak":
            await self._submit(SetLanguage(what))
        elif verb == "invite":
            await self._try(page, AskForCode(Purpose.JOIN))
        else:
            return False
        return True

    async def request(self, page: Page, verb: str, what: str) -> None:
        if obey := self._verbs.get(verb):
            await obey(page, what)

    async def let_go(self, page: Page) -> None:
        for button in sorted(page.held):
            await self._edge(page, button, down=False)

    async def _token(self, page: Page, token: str) -> None:
        if self._access.token and self._access.may_play(token):
            page.trusted, page.told["token"] = True, token

    async def _key(self, page: Page, key: str) -> None:
        page.phone_id = phone_id(key)

    async def _voice(self, page: Page, what: str) -> None:
        page.speech = SpeechFeed(self._utterance, self._host.table) if what == "on" else None

    async def _join(self, page: Page, words: str) -> None:
        event = Join(self._phone_id(page), words)
        await self._guesses.judge(lambda: self._try(page, event))

    async def _seat(self, page: Page, what: str) -> None:
        which, _, name = what.partition(" ")
        seat = int(which) if which.isascii() and which.isdecimal() else None
        if (seat or which == "none") and (
            page.trusted or phones.find(self._host.table, page.phone_id)
        ):
            await self.let_go(page)
            await self._try(page, TakeSeat(self._phone_id(page), seat, name or None, page.trusted))

    async def _act(self, page: Page, what: str) -> None:
        (position_id, _, line), table = what.partition(" "), self._host.table
        offer = next((offer for offer in offers(table) if offer.line == line), None)
        to_act = table.match and table.match.position.turn
        if position_id != table.position_id or offer is None:
            page.refuse(say("The game has moved on").text)
        elif not self.plays(page) and self.seat_of(page) != to_act:
            page.refuse(say("It is not your turn").text)
        else:
            await self._try(page, offer.event)  # which names the seat and the position again

    def _phone_id(self, page: Page) -> str:
        if page.phone_id is None:
            page.told["key"] = key = secrets.token_urlsafe(16)
            page.phone_id = phone_id(key)
        return page.phone_id

    async def _try(self, page: Page, event: Event) -> bool:
        if reason := await self._submit(event):
            page.refuse(reason)
        return not reason

    async def _submit(self, event: Event) -> str | None:
        return await asyncio.shield(asyncio.wrap_future(self._host.submit(event)))

    async def _edge(self, page: Page, button: str, down: bool) -> None:
        """A mock pin's switch is closed for as long as any page holds its button."""
        if down != (button in page.held):
            await asyncio.sleep(page.next_edge_at - time.monotonic())
            page.held ^= {button}
            self._rig.press(button, any(button in each.held for each in self._pages))
            page.next_edge_at = time.monotonic() + EDGE_GAP
