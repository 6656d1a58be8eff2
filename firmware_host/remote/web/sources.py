"""What the page needs from the rest of the program. All of it may be used from any thread."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from msgspec import Struct
from PIL import Image

from firmware_host.config import Config
from firmware_host.records import Record
from firmware_host.remote.host import Host
from firmware_host.table import Table
from firmware_host.table.phrases import Catalogue
from firmware_host.visits.month import Month

Json = dict[str, object]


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
        """None for a game that no computer player knows."""


class Sources(Struct, frozen=True):
    config: Config
    host: Host
    rig: Rig
    contrast: Callable[[], int]  # the panel's, from 0 to 255
    wording: Wording
    archive: Archive
