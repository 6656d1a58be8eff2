"""Who sits where: picking a known person for each seat, or spelling a new name."""

import re

from firmware_host.common.names import MAX_NAME
from firmware_host.common.structs import replace
from firmware_host.table import seating
from firmware_host.table.commands.device import Show
from firmware_host.table.commands.people import TOO_LONG, Rename
from firmware_host.table.commands.seats import SeatChange, SetSeats
from firmware_host.table.input.buttons import DIRECTIONS, REPEAT_STRIDE, Button, Gesture, Touch
from firmware_host.table.phrases import Phrase, say
from firmware_host.table.scenes import GameSetup, Naming, Spelling, find_scene
from firmware_host.table.state import Table

from . import fields
from .forms import Action, Field, Form

ALPHABETS = (
    "abcdefghijklmnopqrstuvwxyz-'.",
    "áàâäãåæçčćéèêëęíîïłñńóôöõøœřšśßúùûüýžż",
    "абвгґдеєёжзиіїйклмнопрстуфхцчшщъыьэюя",
    "αάβγδεέζηήθιίκλμνξοόπρσςτυύφχψωώ",
)
_NEW, _NOBODY, _COMPUTER = say("New name…"), say("No name"), say("Computer")


def form(table: Table, scene: Naming) -> Form:
    """Make "Who plays?". ROLL seats whoever is shown and goes on, so a regular takes one press."""
    number = scene.cursor + 1
    options = _options(table, number)
    turned = scene.turned if scene.turned_at == scene.cursor else 0
    shown = options[turned % len(options)]

    def turn(steps: int) -> Show:
        return Show(replace(scene, turned=turned + steps, turned_at=scene.cursor))

    def words(option: str | Phrase) -> Phrase:
        return fields.person_label(table, option) if isinstance(option, str) else option

    listed = [
        Field(say("Seat {seat}", seat=at), words(_COMPUTER if it.player else it.name or _NOBODY))
        for at, it in enumerate(seating.seats_of(table), 1)
    ]
    listed[scene.cursor] = replace(
        listed[scene.cursor], value=words(shown), change=turn, seat=number, long=len(options) > 10
    )
    verb, accept = say("choose"), _seat(table, scene, shown if isinstance(shown, str) else "")
    if shown is _NEW:
        verb, accept = say("spell it"), Show(Spelling(scene))
    elif shown is _COMPUTER:
        accept = _next_seat(table, scene)
    return Form(say("Who plays?"), listed, scene.cursor, verb, accept, Show(scene.behind))


def letters(scene: Spelling) -> list[str]:
    """List the letters on offer, from the one that shows. A word begins with a capital."""
    alphabet = ["", *ALPHABETS[scene.alphabet]]
    if re.search("(^|[ .-])$", scene.text):
        alphabet = [letter.upper()[:1] for letter in alphabet]
    place = scene.letter % len(alphabet)
    return alphabet[place:] + alphabet[:place]


def spell(table: Table, scene: Spelling, gesture: Gesture) -> Action:
    button, letter = gesture.button, letters(scene)[0]
    if button is Button.STOP:
        return Show(scene.behind)
    if button is Button.ROLL:
        return _finish_spelling(table, scene, scene.text + letter)
    if button in DIRECTIONS:
        stride = REPEAT_STRIDE if gesture.touch is Touch.REPEAT else 1
        scene = replace(scene, letter=scene.letter + DIRECTIONS[button] * stride)
    elif button is Button.UNDO:
        scene = replace(scene, text=scene.text if letter else scene.text[:-1], letter=0)
    elif gesture.touch is Touch.HOLD:
        scene = replace(scene, alphabet=(scene.alphabet + 1) % len(ALPHABETS), letter=1)
    elif len(scene.text) >= MAX_NAME:
        return TOO_LONG
    elif letter or scene.text[-1:].strip():
        scene = replace(scene, text=scene.text + (letter or " "), letter=0)
    else:
        return say("FORWARD picks a letter")
    return Show(scene)


def _finish_spelling(table: Table, scene: Spelling, name: str) -> Action:
    if not name:
        return say("FORWARD picks a letter")
    if scene.renaming:
        return Show(scene.behind), Rename(scene.renaming, name)
    assert isinstance(scene.behind, Naming)
    return _seat(table, scene.behind, name)


def _options(table: Table, number: int) -> list[str | Phrase]:
    """List who could take a seat: whoever has it, and then those who played last."""
    seats = seating.seats_of(table)
    names, own = [seat.name for seat in seats], seats[number - 1]
    may_swap = find_scene(table.scene, GameSetup) or not (table.match and table.match.begun)
    taken = names[:number] if may_swap else names
    known = sorted(table.people, key=lambda person: (person.name in names, -person.seen))
    free = [person.name for person in known if person.name not in taken]
    computer = [_COMPUTER] if own.player else []
    return [*computer, *([own.name] if own.name else []), *free, _NEW, _NOBODY]


def _seat(table: Table, scene: Naming, name: str) -> Action:
    # The seat changes last, as after a result that opens the rematch's setup instead.
    return _next_seat(table, scene), SetSeats((SeatChange(scene.cursor + 1, name),))


def _next_seat(table: Table, scene: Naming) -> Show:
    last = scene.cursor + 1 == len(seating.seats_of(table))
    return Show(scene.behind if last else Naming(scene.behind, cursor=scene.cursor + 1))
