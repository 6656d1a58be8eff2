"""The settings that people choose at the table, and how stored ones are read back."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Any, NamedTuple

from msgspec import Struct

from firmware_host.common.structs import replace
from firmware_host.games import PLAYERS

from .input.buttons import SIX_BUTTONS, Button

SEAT_ORDER = tuple(range(1, PLAYERS.stop))
VOLUMES = range(4)
NORMAL_VOLUME = 2
BRIGHTNESSES = range(1, 6)
PLAIN_DICE = (4, 6, 8, 10, 12, 20, 100)
PLAIN_DICE_COUNTS = range(1, 5)


class Player(IntEnum):
    PERSON = 0
    EASY = 1
    MEDIUM = 2
    HARD = 3


class Plan(Struct, frozen=True):
    """Everything that setup asks. `seats` always lists seven, so that none is forgotten."""

    game: str
    players: int = 2
    short: bool = False
    real_die: bool = False
    seats: tuple[Player, ...] = (Player.PERSON,) * PLAYERS[-1]
    colours: tuple[int, ...] = SEAT_ORDER  # by seat: whose colour in the config it has

    def seating(self, seat: int, player: Player) -> "Plan":
        return replace(self, seats=(*self.seats[: seat - 1], player, *self.seats[seat:]))


class MappedKey(NamedTuple):
    device: str
    key: str
    button: Button


class Phone(Struct, frozen=True):
    id: str
    seat: int | None
    invited: bool  # it came with a code; any other was let in to play


class Settings(Struct, frozen=True):
    plan: Plan  # the last setup
    volume: int = NORMAL_VOLUME
    speech: int | None = None  # one of `VOLUMES`; None leaves it to the config
    brightness: int = 4
    hints: bool = False
    odds: bool = False
    language: str | None = None  # None leaves it to the config
    withdrawn: tuple[str, ...] = ()  # the games that staff have taken off offer
    plain_sides: int = 6
    plain_count: int = 1
    keys: tuple[MappedKey, ...] = ()  # of the USB buttons, the newest last
    phones: tuple[Phone, ...] = ()
    names: tuple[str | None, ...] = ()  # by seat, for the next game; None leaves it to the config


def restored_plan(default: Plan, stored: object, games: tuple[str, ...]) -> Plan:
    """A stored plan. Here and below, what is missing or makes no sense keeps its default."""
    values = stored if isinstance(stored, Mapping) else {}
    choices = {"game": games, "players": PLAYERS, "short": _SWITCH, "real_die": _SWITCH}
    plan = replace(default, **_allowed(values, choices))
    for seat, level in zip(range(1, PLAYERS.stop), _listed(values, "seats"), strict=False):
        if level in tuple(Player):
            plan = plan.seating(seat, Player(level))
    colours = [colour for colour in _listed(values, "colours") if type(colour) is int]
    return replace(plan, colours=tuple(colours)) if sorted(colours) == [*SEAT_ORDER] else plan


def restored_settings(
    stored: Mapping[str, Any], games: tuple[str, ...], languages: tuple[str, ...]
) -> Settings:
    choices = {
        "volume": VOLUMES,
        "speech": VOLUMES,
        "brightness": BRIGHTNESSES,
        "hints": _SWITCH,
        "odds": _SWITCH,
        "language": languages,
        "plain_sides": PLAIN_DICE,
        "plain_count": PLAIN_DICE_COUNTS,
    }
    return Settings(
        plan=restored_plan(Plan(games[0]), stored.get("plan"), games),
        phones=tuple(_restored_phones(_listed(stored, "phones"))),
        withdrawn=tuple(game for game in games if game in _listed(stored, "withdrawn")),
        names=tuple(it if isinstance(it, str) else None for it in _listed(stored, "names")),
        keys=tuple(_mapped_keys(_listed(stored, "keys"))),
        **_allowed(stored, choices),
    )


def _mapped_keys(stored: list[Any]) -> Iterator[MappedKey]:
    for entry in stored:
        match entry:
            case str(device), str(key), button if button in SIX_BUTTONS:
                yield MappedKey(device, key, Button(button))


def _restored_phones(stored: list[Any]) -> Iterator[Phone]:
    for phone in stored:
        match phone:
            case {"id": str(key), "seat": int() | None as seat, "invited": bool(invited)}:
                yield Phone(key, seat, invited)


_SWITCH = (False, True)


def _allowed(values: Mapping[str, Any], choices: Mapping[str, Any]) -> dict[str, Any]:
    return {key: choice for key in choices for choice in choices[key] if values.get(key) == choice}


def _listed(values: Mapping[str, Any], key: str) -> list[Any]:
    value = values.get(key)
    return list(value) if isinstance(value, list | tuple) else []
