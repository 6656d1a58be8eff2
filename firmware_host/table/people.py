"""The people whom the table knows: seating them, and renaming, merging and forgetting them.

A name belongs to the game on the table or, while setup shows, to the game that is about to begin.
A kiosk shows the names that it is given, and keeps nobody.
"""

from collections.abc import Sequence

from firmware_host.common.names import (
    NameFlaw,
    Person,
    Renaming,
    by_seat,
    flaw_in,
    for_record,
    is_stand_in,
    tidy_name,
)
from firmware_host.common.structs import replace
from firmware_host.common.text import fold
from firmware_host.games import PLAYERS

from .events import DescribePerson, FillSeat, Forget, NameSeats, PeopleEvent, Rename, TakeSeat
from .phrases import RefusedError, say
from .play.match import Draft, Match
from .scenes import GameSetup, Overlay, Scene
from .settings import SEAT_ORDER, Player
from .state import Table

MAX_PEOPLE = 200
# A refusal reaches the page as text, which it can translate only if no value was filled in.
TOO_LONG = say("A name has 1 to 40 characters")
_TOO_MANY = say("Too many people: the most is 200")
_FLAWS = {
    NameFlaw.LENGTH: TOO_LONG,
    NameFlaw.UNSHOWABLE: say("That name cannot be shown"),
    NameFlaw.SEPARATOR: say("A name cannot hold a comma or #"),
    NameFlaw.COLON: say("A name cannot begin with a colon"),
    NameFlaw.NUMBER: say("A name needs a letter"),
}


def apply(table: Table, event: PeopleEvent) -> Table:
    match event:
        case NameSeats(names):
            return _name_seats(table, names)
        case FillSeat(seat, name, player):
            return fill_seat(table, seat, name, player)
        case DescribePerson():
            return _describe(table, event)
        case Rename(old, new, merge):
            return rename(table, old, new, merge)
        case Forget(name):
            return _renamed_everywhere(table, Renaming(_known(table, name).name, ""))


def next_names(table: Table) -> tuple[str, ...]:
    """Who will sit in each of the seven seats, unless setup says otherwise. "" is nobody."""
    kept = () if table.config.kiosk else table.settings.names
    chosen = (*kept, *[None] * PLAYERS[-1])[: PLAYERS[-1]]
    taken = {fold(name) for name in chosen if name}
    return tuple(
        name if name is not None else "" if fold(fixed) in taken else fixed
        for name, fixed in zip(chosen, by_seat(table.config.names, PLAYERS[-1]), strict=True)
    )


def setup_behind(scene: Scene) -> GameSetup | None:
    if isinstance(scene, Overlay):
        return setup_behind(scene.behind)
    return scene if isinstance(scene, GameSetup) else None


def seated(table: Table) -> tuple[str, ...]:
    """The name in each seat that `fill_seat` can fill now."""
    if setup := setup_behind(table.scene):
        return next_names(table)[: setup.plan.players]
    header = _match(table).record.header
    return by_seat(header.names, header.players)


def alters_result(match: Match, event: FillSeat | TakeSeat) -> bool:
    """Whether it would take a finished game away from somebody who played it."""
    if not (match.over and event.seat and 1 <= event.seat <= match.plan.players):
        return False
    name = match.names[event.seat - 1]
    if name and event.name is not None and fold(tidy_name(event.name)) != fold(name):
        return True
    player = event.player if isinstance(event, FillSeat) else Player.PERSON
    return player not in (None, match.player(event.seat))


def fill_seat(table: Table, seat: int, text: str | None, player: Player | None = None) -> Table:
    """Somebody who has another seat changes places, unless the game has begun."""
    names, setup = list(seated(table)), setup_behind(table.scene)
    if not 1 <= seat <= len(names):
        raise RefusedError(say("There is no such seat"))
    if text is not None:
        name = _checked(table, text) if text.strip() else ""
        if setup:
            names = list(next_names(table))
        for other, theirs in enumerate(names):
            if name and fold(theirs) == fold(name) and other != seat - 1:
                if not setup and _match(table).begun:
                    raise RefusedError(say("That person has a seat already"))
                names[other] = names[seat - 1]
        names[seat - 1] = name
        table = _introduced(table, [name])
        table = remembered(table, names) if setup else _with_names(table, names)
    return table if player is None else _with_player(table, seat, player)


def welcomed(table: Table) -> Table:
    """Take note of who plays the game on the table. Before its first roll, deal the colours."""
    match = table.match
    if match is None or table.config.kiosk:
        return table
    names = [name or "" for name in match.names]
    people = {fold(person.name): person for person in table.people}
    if not match.begun:
        wishes = [people.get(fold(name), Person("")).colour for name in names]
        match = replace(match, plan=replace(match.plan, colours=colours_for(wishes)))
    newest = max((person.seen for person in table.people), default=0)
    if {fold(it.name) for it in table.people if it.seen == newest} != {*map(fold, names)} - {""}:
        newest += 1
    for name, colour in zip(names, match.plan.colours, strict=False):
        if name and (fold(name) in people or len(people) < MAX_PEOPLE):
            person = people.get(fold(name), Person(name))._replace(seen=newest)
            if person.colour is None and name not in table.config.names:  # whose seats have theirs
                person = person._replace(colour=colour)
            people[fold(name)] = person
    return replace(table, match=match, people=tuple(people.values()))


def colours_for(wishes: Sequence[int | None]) -> tuple[int, ...]:
    """Of two who wish for one colour, the earlier seat gets it. Others keep their own if free."""
    dealt: dict[int, int] = {}
    for asked in zip(SEAT_ORDER, wishes, strict=False), zip(SEAT_ORDER, SEAT_ORDER, strict=True):
        for seat, colour in asked:
            if colour in SEAT_ORDER and seat not in dealt and colour not in dealt.values():
                dealt[seat] = colour
    spare = (colour for colour in SEAT_ORDER if colour not in dealt.values())
    return tuple(dealt.get(seat) or next(spare) for seat in SEAT_ORDER)


def colours(table: Table) -> tuple[int, ...]:
    """Each seat's colour now, as the number of the seat that has it in the config."""
    if (setup := setup_behind(table.scene)) and table.people:
        players = zip(seated(table), setup.plan.seats, strict=False)
        people = (None if level else table.person(name) for name, level in players)
        return colours_for([person.colour if person else None for person in people])
    return table.match.plan.colours if table.match and not setup else SEAT_ORDER


def rename(table: Table, old: str, text: str, merge: bool = False) -> Table:
    person, name = _known(table, old), _checked(table, text) if merge else _valid(text)
    other = table.person(name)
    if merge:
        if _known(table, name) is person:
            raise RefusedError(say("Choose somebody else"))
        name = _known(table, name).name
    elif other and other is not person:
        raise RefusedError(say("Somebody has that name already"))
    table = _renamed_everywhere(table, Renaming(person.name, name))
    return table if merge else replace(table, people=(*table.people, person._replace(name=name)))


def _name_seats(table: Table, texts: Sequence[str]) -> Table:
    players = _match(table).plan.players
    if len(texts) != players:
        raise RefusedError(say("This game needs {count} names", count=players))
    names = ["" if is_stand_in(tidy_name(text)) else _checked(table, text) for text in texts]
    if len({fold(name) for name in names if name}) < sum(map(bool, names)):
        raise RefusedError(say("That person has a seat already"))
    return _with_names(_introduced(table, names), names)


def _describe(table: Table, event: DescribePerson) -> Table:
    _refuse_at_a_kiosk(table)
    if event.colour not in (None, *SEAT_ORDER):
        raise RefusedError(say("There is no such colour"))
    if event.language not in (None, *table.config.language_codes):
        raise RefusedError(say("There is no such language"))
    table = _introduced(table, [name := _checked(table, event.name)])
    people = (
        it._replace(colour=event.colour, language=event.language) if it.name == name else it
        for it in table.people
    )
    table = replace(table, people=tuple(people))
    return welcomed(table) if table.match and not table.match.begun else table


def _match(table: Table) -> Match:
    if table.match is None:
        raise RefusedError(say("No game is on"))
    return table.match


def _valid(text: str) -> str:
    name = tidy_name(text)
    if flaw := flaw_in(name):
        raise RefusedError(_FLAWS[flaw])
    if is_stand_in(name):
        raise RefusedError(say("That is the name of a seat"))
    return name


def _checked(table: Table, text: str) -> str:
    """A known person's name as she spells it, or a new one."""
    person = table.person(tidy_name(text))
    return person.name if person else _valid(text)


def _known(table: Table, name: str) -> Person:
    _refuse_at_a_kiosk(table)
    if person := table.person(tidy_name(name)):
        return person
    raise RefusedError(say("Nobody has that name"))


def _refuse_at_a_kiosk(table: Table) -> None:
    if table.config.kiosk:
        raise RefusedError(say("A kiosk keeps nobody"))


def _introduced(table: Table, names: Sequence[str]) -> Table:
    new = [Person(name) for name in names if name and not table.person(name)]
    if table.config.kiosk or not new:
        return table
    if len(table.people) + len(new) > MAX_PEOPLE:
        raise RefusedError(_TOO_MANY)
    return replace(table, people=(*table.people, *new))


def remembered(table: Table, names: Sequence[str]) -> Table:
    """For the next game. A seat that has the config's name goes on following the config."""
    if table.config.kiosk:
        return table
    before, fixed = next_names(table), by_seat(table.config.names, PLAYERS[-1])
    rest = ["" if name in names else name for name in before[len(names) :]]
    chosen = (None if it == same else it for it, same in zip((*names, *rest), fixed, strict=True))
    return replace(table, settings=replace(table.settings, names=tuple(chosen)))


def _with_names(table: Table, names: Sequence[str]) -> Table:
    match = _match(table)
    record, draft = match.record.with_names(for_record(names)), replace(match.draft, league=None)
    table = replace(table, match=replace(match, record=record, draft=draft))
    return welcomed(remembered(table, names))


def _with_player(table: Table, seat: int, player: Player) -> Table:
    def in_setup(scene: Scene) -> Scene:
        if isinstance(scene, Overlay):
            return replace(scene, behind=in_setup(scene.behind))
        assert isinstance(scene, GameSetup)
        return replace(scene, plan=scene.plan.seating(seat, player))

    if setup_behind(table.scene):
        return replace(table, scene=in_setup(table.scene))
    match = _match(table)
    if match.player(seat) is player:
        return table
    draft = Draft.fresh(match.position) if seat == match.position.turn else match.draft
    match = replace(match, plan=match.plan.seating(seat, player), draft=draft, resumed=False)
    return welcomed(replace(table, match=match))


def _renamed_everywhere(table: Table, renaming: Renaming) -> Table:
    """In each game that the table holds. The journal does it for those that are past."""
    if not table.status.saving:
        raise RefusedError(say("Not while the table cannot save"))

    def in_match(match: Match) -> Match:
        record = match.record.with_names(renaming.of(match.record.header.names))
        return replace(
            match, record=record, displaced=match.displaced and in_match(match.displaced)
        )

    def in_scene(scene: Scene) -> Scene:
        if isinstance(scene, Overlay):
            return replace(scene, behind=in_scene(scene.behind))
        if isinstance(scene, GameSetup) and scene.finished:
            return replace(scene, finished=in_match(scene.finished))
        return scene

    renamed = replace(
        table,
        match=table.match and in_match(table.match),
        scene=in_scene(table.scene),
        paused=tuple(it._replace(match=in_match(it.match)) for it in table.paused),
        people=tuple(person for person in table.people if person.name != renaming.old),
        renamings=(*table.renamings, renaming),
    )
    return remembered(renamed, by_seat(renaming.of(next_names(table)), PLAYERS[-1]))
