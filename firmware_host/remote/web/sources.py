"""What the page needs from the rest of the program. All of it may be used from any thread."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import BinaryIO, Protocol

from msgspec import Struct
from PIL import Image

from firmware_host.config import Config
from firmware_host.records import Record
from firmware_host.remote.host import Host
from firmware_host.table import Table
from firmware_host.table.phrases import Catalogue
from firmware_host.visits.month import Month

Json = dict[str, object]
Scalar = str | bool | int | float
Edits = dict[str, Scalar | list[Scalar] | None]


class Rig(Protocol):
    """The emulated buttons, panel, lights and buzzer."""

    def press(self, button: str, down: bool) -> None: ...

    def picture(self) -> Image.Image: ...

    def spots(self) -> Sequence[tuple[int, int, int]]: ...

    def seat_leds(self) -> Sequence[bool]: ...

    def warning_led(self) -> bool: ...

    def lamps(self) -> Mapping[str, bool]: ...

    def tone(self) -> float: ...

    def watch(self, callback: Callable[[], None]) -> None: ...


class Wording(Struct, frozen=True):
    """What the page takes from the views: screens, captions, translations and the die's timing."""

    screen: Callable[[Table, float, tuple[int, int]], tuple[Image.Image, float, float]]
    caption: Callable[[Table], str]
    catalogue: Callable[[str], Catalogue]  # by a language's code
    tumble_seconds: float
    utterance: Callable[[Table | None, Table], tuple[str, str, bool] | None]  # as views/speech.py


class UnreadableError(Exception):
    """The store of past games cannot be read just now."""


class Archive(Protocol):
    """Past games. Any call may be slow, or raise `UnreadableError`. Dataclasses pass as JSON."""

    def games(self, limit: int, before: int | None) -> Sequence[object]: ...

    def record(self, number: int) -> Record | None: ...

    def statistics(self) -> object: ...

    def league(self) -> object: ...

    def visits(self, month: str) -> Month: ...

    def visits_page(self, month: str, language: str) -> str: ...

    def catch_up(self, most: int) -> Json:
        """Review so many games for the league. Says how many are `done`, and how many `left`."""

    def review(self, record: Record) -> Json | None:
        """Review a finished game. Return None if no computer player knows that game."""


class Owner(Protocol):
    """What the settings page does. After `state`, each may be slow or raise `NotDoneError`."""

    def has_session(self, token: str) -> bool: ...
    def log_in(self, code: str) -> str | None: ...
    def log_out(self) -> None: ...
    def opens_by_press(self) -> bool: ...
    def state(self) -> Json: ...
    def log_in_by_press(self) -> str | None: ...
    def answer(self, question: int, option: int | None) -> Json: ...
    def look(self, subject: str) -> Json: ...
    def change(self, edits: Edits) -> Json: ...
    def set_clock(self, seconds: float, zone: str | None) -> Json: ...
    def do(self, action: str) -> Json: ...
    def download(self, kind: str) -> tuple[str, BinaryIO]: ...
    def upload(self, kind: str, length: int, chunks: Iterable[bytes]) -> Json: ...


class Sources(Struct, frozen=True):
    config: Config
    host: Host
    rig: Rig
    contrast: Callable[[], int]  # the panel's, from 0 to 255
    wording: Wording
    archive: Archive
