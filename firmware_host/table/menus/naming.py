"""Who sits where: picking a known person for each seat, or spelling a new name."""

import re

from firmware_host.common.names import MAX_NAME
from firmware_host.common.structs import replace
from firmware_host.table import people
from firmware_host.table.input.buttons import DIRECTIONS, Button, Gesture, Touch
from firmware_host.table.phrases import Phrase, RefusedError, say
from firmware_host.table.scenes import Naming, Scene, Spelling
from firmware_host.table.settings import Player
from firmware_host.table.state import Moment, Table

from . import fields
from .forms import REPEAT_STRIDE, Field, Form

ALPHABETS = (
    "abcdefghijklmnopqrstuvwxyz-'.",
    "áàâäãåæçčćéèêëęíîïłñńóôöõøœřšśßúùûüýžż",
    "абвгґдеєёжзиіїйклмнопрстуфхцчшщъыьэюя",
    "αάβγδεέζηήθιίκλμνξοόπρσςτυύφχψωώ",
)
_NEW, _NOBODY, _COMPUTER = say("New name…"), say("No name"), say("Computer")


def field(table: Table, behind: Scene) -> Field:
    return fields.opening(table, say("Names"), Naming(behind))


def form(table: Table, scene: Naming) -> Form:
    """ROLL seats whoever is shown and goes on to the next seat, so a regular takes one press."""
    names, seat = people.seated(table), scene.cursor + 1
    options = _options(table, seat)
    turned = scene.turned if scene.turned_at == scene.cursor else 0
    shown = options[turned % len(options)]

    def turn(steps: int) -> Table:
        return replace(table, scene=replace(scene, turned=turned + steps, turned_at=scene.cursor))

    def accept(moment: Moment) -> Table:
        if shown is _NEW:
            return table.showing(Spelling(scene), moment.now)
        if shown is _COMPUTER:
            return _next_seat(table, moment)
        return _seat(table, shown if isinstance(shown, str) else "", moment)

    def words(option: str | Phrase) -> Phrase:
        return fields.person_label(table, option) if isinstance(option, str) else option

    def other(place: int) -> Field:
        at_present = _COMPUTER if _by_computer(table, place) else names[place - 1] or _NOBODY
        return Field(say("Seat {seat}", seat=place), words(at_present))

    listed = [other(place) for place in range(1, len(names) + 1)]
    listed[scene.cursor] = replace(
        listed[scene.cursor], value=words(shown), change=turn, seat=seat, long=len(options) > 10
    )
    verb = say("spell it") if shown is _NEW else say("choose")
    title = say("Who plays?")
    return Form(title, listed, scene.cursor, verb, accept, lambda moment: table.back(moment.now))


def letters(scene: Spelling) -> list[str]:
    """What BACK and FORWARD turn through, from the one that shows. A word begins with a capital."""
    alphabet = ["", *ALPHABETS[scene.alphabet]]
    if re.search("(^|[ .-])$", scene.text):
        alphabet = [letter.upper()[:1] for letter in alphabet]
    place = scene.letter % len(alphabet)
    return alphabet[place:] + alphabet[:place]


def spell(table: Table, scene: Spelling, gesture: Gesture, moment: Moment) -> Table:
    button, letter = gesture.button, letters(scene)[0]
    if button is Button.STOP:
        return table.back(moment.now)
    if button is Button.ROLL:
        return _spelt(table, scene, scene.text + letter, moment)
    if button in DIRECTIONS:
        stride = REPEAT_STRIDE if gesture.touch is Touch.REPEAT else 1
        scene = replace(scene, letter=scene.letter + DIRECTIONS[button] * stride)
    elif button is Button.UNDO:
        scene = replace(scene, text=scene.text if letter else scene.text[:-1], letter=0)
    elif gesture.touch is Touch.HOLD:
        scene = replace(scene, alphabet=(scene.alphabet + 1) % len(ALPHABETS), letter=1)
    elif len(scene.text) >= MAX_NAME:
        raise RefusedError(people.TOO_LONG)
    elif letter or scene.text[-1:].strip():
        scene = replace(scene, text=scene.text + (letter or " "), letter=0)
    else:
        raise RefusedError(say("FORWARD picks a letter"))
    return replace(table, scene=scene)


def _spelt(table: Table, scene: Spelling, name: str, moment: Moment) -> Table:
    if not name:
        raise RefusedError(say("FORWARD picks a letter"))
    table = table.back(moment.now)
    if scene.renaming:
        return people.rename(table, scene.renaming, name)
    return _seat(table, name, moment)


def _options(table: Table, seat: int) -> list[str | Phrase]:
    """Whoever has the seat, and then those who played last."""
    names = people.seated(table)
    may_swap = people.setup_behind(table.scene) or not (table.match and table.match.begun)
    taken = names[: seat - 1] if may_swap else names[: seat - 1] + names[seat:]
    own = names[seat - 1]
    known = sorted(table.people, key=lambda person: (person.name in names, -person.seen))
    free = [person.name for person in known if person.name not in (own, *taken)]
    computer = [_COMPUTER] if _by_computer(table, seat) else []
    return [*computer, *([own] if own else []), *free, _NEW, _NOBODY]


def _by_computer(table: Table, seat: int) -> bool:
    game = people.setup_behind(table.scene) or table.match
    return game is not None and game.plan.seats[seat - 1] is not Player.PERSON


def _seat(table: Table, name: str, moment: Moment) -> Table:
    assert isinstance(table.scene, Naming)
    return _next_seat(people.fill_seat(table, table.scene.cursor + 1, name, Player.PERSON), moment)


def _next_seat(table: Table, moment: Moment) -> Table:
    scene = table.scene
    assert isinstance(scene, Naming)
    if scene.cursor + 1 == len(people.seated(table)):
        return table.back(moment.now)
    return replace(table, scene=Naming(scene.behind, cursor=scene.cursor + 1))
