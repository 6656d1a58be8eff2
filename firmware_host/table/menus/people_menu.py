"""The menus of known people and of paused games."""

from firmware_host.common.names import Person
from firmware_host.common.structs import replace
from firmware_host.common.text import fold
from firmware_host.table import people
from firmware_host.table.events import DescribePerson, Forget, Pause, Resume
from firmware_host.table.phrases import Phrase, say, say_plural, verbatim
from firmware_host.table.play import pausing
from firmware_host.table.scenes import (
    Menu,
    PausedGames,
    PeopleList,
    PersonMenu,
    Removing,
    Spelling,
)
from firmware_host.table.settings import SEAT_ORDER
from firmware_host.table.state import Moment, PausedGame, Table

from . import fields, naming, setup
from .forms import Field, Form, choice, submenu_form

COLOUR_NAMES = {
    phrase.text.lower(): phrase
    for phrase in (
        *(say("Red"), say("Blue"), say("White"), say("Magenta"), say("Green"), say("Cyan")),
        *(say("Violet"), say("Yellow"), say("Orange"), say("Pink"), say("Purple")),
    )
}


def entries(table: Table, menu: Menu) -> list[Field]:
    """Those that the main menu has a use for now."""
    pause = Field(
        say("Pause game"),
        open=lambda moment: pausing.apply(table, Pause(), moment.now),
        verb=say("put it aside"),
    )
    names = naming.field(table, menu.behind)
    if (match := table.match) and match.over and any(match.names):
        names = replace(names, open=lambda moment: setup.opened_on_names(table, match, moment.now))
    return [
        names,
        *([pause] if table.match and not table.match.over else []),
        *([fields.opening(table, say("Resume game"), PausedGames(menu))] if table.paused else []),
        *([fields.opening(table, say("People"), PeopleList(menu))] if table.people else []),
    ]


def form(table: Table, scene: PausedGames | PeopleList | PersonMenu | Removing) -> Form:
    """The page may take away what one of these lists while it is open."""
    match scene:
        case PausedGames():
            title, listed = say("Resume game"), [_paused(table, it) for it in table.paused[::-1]]
        case PeopleList():
            title, listed = say("People"), [_person(table, scene, it) for it in _by_name(table)]
        case PersonMenu() | Removing():
            person = table.person(scene.name)
            title = fields.person_label(table, scene.name)
            if person and isinstance(scene, Removing):
                return _removal(table, scene, person)
            listed = _details(table, scene, person) if person else []
    return submenu_form(table, scene, title, listed or [Field(say("Nothing here"))])


def _paused(table: Table, game: PausedGame) -> Field:
    match, number = game.match, game.number or 0
    names = ", ".join(filter(None, match.names))
    count = say_plural("{count} player", "{count} players", match.plan.players)
    return Field(
        verbatim(f"{number} · {match.game.title}"),
        verbatim(names, otherwise=count) if names else count,
        open=lambda moment: pausing.apply(table, Resume(number), moment.now),
        verb=say("resume"),
    )


def _by_name(table: Table) -> list[Person]:
    return sorted(table.people, key=lambda person: fold(person.name))


def _person(table: Table, scene: PeopleList, person: Person) -> Field:
    label = fields.person_label(table, person.name)
    return fields.opening(table, label, PersonMenu(scene, person.name))


def _details(table: Table, scene: PersonMenu | Removing, person: Person) -> list[Field]:
    name, languages = person.name, dict(table.config.languages)

    def colour_name(seat: int | None) -> Phrase:
        colour = table.config.colours[seat - 1] if seat else ""
        return COLOUR_NAMES.get(colour, verbatim(colour)) if seat else say("Any")

    colour = person.colour if person.colour in SEAT_ORDER else None
    language = person.language if person.language in languages else None
    merge = fields.opening(table, say("Merge"), Removing(scene.behind, name, merging=True))
    return [
        choice(
            say("Colour"),
            (None, *SEAT_ORDER),
            colour,
            colour_name,
            lambda chosen: people.apply(table, DescribePerson(name, chosen, language)),
        ),
        choice(
            say("Language"),
            (None, *languages),
            language,
            lambda code: verbatim(languages[code]) if code else say("Any"),
            lambda chosen: people.apply(table, DescribePerson(name, colour, chosen)),
        ),
        fields.opening(table, say("Rename"), Spelling(scene.behind, name, renaming=name)),
        *([merge] if len(table.people) > 1 else []),
        fields.opening(table, say("Forget"), Removing(scene.behind, name)),
    ]


def _removal(table: Table, scene: Removing, person: Person) -> Form:
    """It cannot be undone, so it opens on the answer that changes nothing."""
    merging = scene.merging
    others = [it.name for it in _by_name(table) if it is not person]
    answers = [None, *(others if merging else [""])]
    answer = answers[scene.turned % len(answers)]

    def accept(moment: Moment) -> Table:
        after = table.back(moment.now)
        if answer:
            return people.rename(after, person.name, answer, merge=True)
        return after if answer is None else people.apply(after, Forget(person.name))

    if answer is None:
        value = say("Nobody") if merging else say("No")
    else:
        value = fields.person_label(table, answer) if answer else say("Yes")
    field = Field(
        say("Is the same person as") if merging else say("Forget for good?"),
        value,
        lambda steps: replace(table, scene=replace(scene, turned=scene.turned + steps)),
    )
    title = fields.person_label(table, person.name)
    return Form(title, [field], 0, say("confirm"), accept, lambda moment: table.back(moment.now))
