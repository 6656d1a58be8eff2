"""The fields that appear on more than one form."""

from collections.abc import Callable, Sequence

from firmware_host.common.names import by_seat
from firmware_host.common.structs import replace
from firmware_host.table.phrases import Phrase, say, verbatim
from firmware_host.table.scenes import Scene, SelfTest
from firmware_host.table.settings import BRIGHTNESSES, VOLUMES, Plan, Player, Settings
from firmware_host.table.state import Table

from .forms import Field, choice, switch

PLAYER_NAMES = {
    Player.PERSON: say("Person"),
    Player.EASY: say("CPU easy"),
    Player.MEDIUM: say("CPU medium"),
    Player.HARD: say("CPU hard"),
}
_VOLUME_NAMES = (say("Off"), say("Quiet"), say("Normal"), say("Loud"))


def seat_label(seat: int, names: Sequence[str]) -> Phrase:
    name, unnamed = by_seat(names, seat)[-1], say("Seat {seat}", seat=seat)
    return verbatim(f"{seat} {name}", otherwise=unnamed) if name else unnamed


def person_label(table: Table, name: str) -> Phrase:
    person = table.person(name)
    number = table.people.index(person) + 1 if person else "?"
    return verbatim(name, otherwise=say("Person {number}", number=number))


def seats(plan: Plan, names: Sequence[str], choose: Callable[[Plan], Table]) -> list[Field]:
    def field(seat: int) -> Field:
        return choice(
            seat_label(seat, names),
            tuple(Player),
            plan.seats[seat - 1],
            PLAYER_NAMES.__getitem__,
            lambda player: choose(plan.seating(seat, player)),
            seat,
        )

    return [field(seat) for seat in range(1, plan.players + 1)]


def language(table: Table, choose: Callable[[str], Table]) -> Field:
    names = dict(table.config.languages)
    return choice(
        say("Language"), tuple(names), table.language, lambda code: verbatim(names[code]), choose
    )


def opening(table: Table, label: Phrase, scene: Scene) -> Field:
    return Field(label, open=lambda moment: table.showing(scene, moment.now))


def self_test(table: Table) -> Field:
    return Field(
        say("Self-test"),
        open=lambda moment: table.showing(SelfTest(table.scene, moment.now), moment.now),
    )


def speech(table: Table) -> Field:
    def choose(volume: int) -> Table:
        return replace(table, settings=replace(table.settings, speech=volume))

    return choice(say("Speech"), VOLUMES, table.speech, _VOLUME_NAMES.__getitem__, choose)


def settings(table: Table) -> list[Field]:
    now = table.settings

    def keep(changed: Settings) -> Table:
        return replace(table, settings=changed)

    def set_language(code: str) -> Table:
        return replace(keep(replace(now, language=code)), visitor_language=None)

    return [
        choice(
            say("Sound"),
            VOLUMES,
            now.volume,
            _VOLUME_NAMES.__getitem__,
            lambda volume: keep(replace(now, volume=volume)),
        ),
        choice(
            say("Brightness"),
            BRIGHTNESSES,
            now.brightness,
            lambda level: verbatim(f"{level}/{BRIGHTNESSES[-1]}"),
            lambda level: keep(replace(now, brightness=level)),
        ),
        switch(say("Hints"), now.hints, lambda on: keep(replace(now, hints=on))),
        switch(say("Live odds"), now.odds, lambda on: keep(replace(now, odds=on))),
        language(table, set_language),
    ]
