"""Commands about known people: describing, renaming, merging and forgetting them."""

from collections.abc import Iterable

from firmware_host.common.names import (
    MAX_NAME,
    NameFlaw,
    Person,
    Renaming,
    by_seat,
    flaw_in,
    tidy_name,
)
from firmware_host.common.same_name import is_blank, name_key
from firmware_host.common.structs import replace
from firmware_host.games import PLAYERS
from firmware_host.table import phones, seating
from firmware_host.table.phrases import RefusedError, say
from firmware_host.table.play import handovers
from firmware_host.table.play.match import Match
from firmware_host.table.scenes import GameSetup, find_scene, swap_scene
from firmware_host.table.settings import SEAT_ORDER
from firmware_host.table.state import Moment, Table

from .actors import Actor, Command, Role

TOO_LONG = say("A name has 1 to {most} characters", most=MAX_NAME)
_FLAWS = {
    NameFlaw.LENGTH: TOO_LONG,
    NameFlaw.UNSHOWABLE: say("That name cannot be shown"),
    NameFlaw.SEPARATOR: say("A name cannot hold a comma or #"),
    NameFlaw.COLON: say("A name cannot begin with a colon"),
    NameFlaw.NUMBER: say("A name needs a letter"),
}


class DescribePerson(Command, frozen=True):
    """Set somebody's colour and language. A name that is new becomes a person."""

    name: str
    colour: int | None = None
    language: str | None = None

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        name, phone = spelling_of(table, self.name), phones.find(table, actor.phone_id)
        if phone and actor.role is Role.WATCHER and not phones.belongs_to(phone, name):
            raise RefusedError(say("Use the table's own buttons"))
        if self.colour not in (None, *SEAT_ORDER):
            raise RefusedError(say("There is no such colour"))
        if self.language not in (None, *table.config.language_codes):
            raise RefusedError(say("There is no such language"))
        people = (
            it._replace(colour=self.colour, language=self.language) if it.name == name else it
            for it in add_people(table, [name]).people
        )
        table = replace(table, people=tuple(people))
        return seating.note_players(table) if table.match and not table.match.begun else table


class Rename(Command, frozen=True):
    """Change a name in every game. With `merge`, give the games to the person who has that name."""

    old: str
    new: str
    merge: bool = False

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        person = _known_person(table, self.old)
        if self.merge:
            if (heir := _known_person(table, self.new)) is person:
                raise RefusedError(say("Choose somebody else"))
            return _rename_everywhere(table, Renaming(person.name, heir.name))
        name = _valid_name(table, self.new)
        if table.person(name) not in (None, person):
            raise RefusedError(say("Somebody has that name already"))
        table = _rename_everywhere(table, Renaming(person.name, name))
        return replace(table, people=(*table.people, person._replace(name=name)))


class Forget(Command, frozen=True):
    """Take a name out of every game. The games stay."""

    name: str

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        return _rename_everywhere(table, Renaming(_known_person(table, self.name).name, ""))


def spelling_of(table: Table, typed: str) -> str:
    """Return a known person's name as she spells it, or else the typed name if it is valid."""
    person = table.person(tidy_name(typed))
    return person.name if person else _valid_name(table, typed)


def add_people(table: Table, names: Iterable[str]) -> Table:
    """Make a person of each name that is new."""
    new = [Person(name) for name in names if name and not table.person(name)]
    if new and len(table.people) + len(new) > seating.MAX_PEOPLE:
        raise RefusedError(say("Too many people: the most is {most}", most=seating.MAX_PEOPLE))
    return replace(table, people=(*table.people, *new))


def _valid_name(table: Table, typed: str) -> str:
    name = tidy_name(typed)
    if flaw := flaw_in(name):
        raise RefusedError(_FLAWS[flaw])
    if is_blank(name) or flaw_in(name_key(name)) is NameFlaw.NUMBER:
        raise RefusedError(_FLAWS[NameFlaw.NUMBER])
    if seating.is_seat_label(table, name):
        raise RefusedError(say("That is the name of a seat"))
    return name


def _known_person(table: Table, name: str) -> Person:
    if person := table.person(tidy_name(name)):
        return person
    raise RefusedError(say("Nobody has that name"))


def _rename_everywhere(table: Table, renaming: Renaming) -> Table:
    """Rename in all that the table holds. The next save has the journal do it in past games."""
    table.require_saving()

    def in_match(match: Match) -> Match:
        return handovers.renamed(match, renaming)

    scene = table.scene
    if (setup := find_scene(scene, GameSetup)) and setup.finished:
        scene = swap_scene(scene, setup, replace(setup, finished=in_match(setup.finished)))
    regulars = ((game, renaming.of_one(name)) for game, name in table.settings.regulars)
    renamed = replace(
        table,
        settings=replace(table.settings, regulars=tuple(it for it in regulars if it[1])),
        match=table.match and in_match(table.match),
        scene=scene,
        tonight=table.tonight.renamed(renaming),
        series=table.series.renamed(renaming),
        paused=tuple(it._replace(match=in_match(it.match)) for it in table.paused),
        people=tuple(person for person in table.people if person.name != renaming.old),
        phones=tuple(
            replace(it, name=renaming.new) if phones.belongs_to(it, renaming.old) else it
            for it in table.phones
        ),
        renamings=(*table.renamings, renaming),
    )
    names = by_seat(renaming.of(seating.next_names(table)), PLAYERS[-1])
    return seating.keep_names(renamed, names)
