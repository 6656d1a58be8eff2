"""Correcting the position, for a bumped board or a game that was begun without the table.

A field only ever stops on values that make a legal position, so accepting cannot fail. In
mid-turn the correction goes before the turn, so that no die is lost or rolled again.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from firmware_host.common.structs import replace
from firmware_host.games import IllegalError, Neutral, Phase, Setup, next_seat
from firmware_host.table.commands.device import Show
from firmware_host.table.commands.moves import CorrectPosition
from firmware_host.table.phrases import Phrase, say, verbatim
from firmware_host.table.play.match import Match
from firmware_host.table.scenes import Correcting, Menu, Playing
from firmware_host.table.state import Table

from . import fields
from .forms import Field, Form

T = TypeVar("T")
_TITLE = say("Correct position")


def field(menu: Menu, match: Match) -> Field:
    if match.over:
        return Field(_TITLE, open=say("The game is over"))
    setup = _as_played(match)
    return fields.link(_TITLE, Correcting(menu, setup, setup.turn))


def form(table: Table, scene: Correcting) -> Form:
    match = table.require_match()
    setup, names = scene.setup, [seat.name for seat in match.seats]
    seats = range(1, len(setup.spaces) + 1)
    changed = setup != _as_played(match)

    def dial(
        label: Phrase,
        value: Phrase,
        options: Sequence[T],
        current: T,
        put: Callable[[T], Correcting],
    ) -> Field:
        def change(stride: int) -> Show:
            legal = [option for option in options if _legal(match, put(option).setup)]
            return Show(put(_step_through(legal, current, stride)))

        return Field(label, value, change, long=len(options) > len(seats))

    def piece(seat: int) -> Field:
        space = setup.spaces[seat - 1]
        field = dial(
            fields.seat_label(seat, names[seat - 1]),
            say("Out") if space is None else verbatim(space),
            (*match.game.spaces, None),
            space,
            lambda space: _with_piece(scene, seat, space),
        )
        return replace(field, seat=seat)

    def with_neutral(at: Neutral | None) -> Correcting:
        return replace(scene, setup=replace(setup, neutral=at))

    def with_turn(seat: int) -> Correcting:
        return replace(scene, setup=replace(setup, turn=seat), turn=seat)

    listed = [piece(seat) for seat in seats]
    if (neutral := match.controls.neutral_field) and (word := match.game.neutral):
        shown = verbatim(setup.neutral.space) if setup.neutral else say("Not yet")
        options = (None, *(Neutral(word, space) for space in neutral.spaces))
        listed.append(dial(neutral.label, shown, options, setup.neutral, with_neutral))
    mover = fields.seat_label(setup.turn, names[setup.turn - 1])
    listed.append(dial(say("Turn"), mover, seats, setup.turn, with_turn))
    accept = CorrectPosition(setup) if changed else Show(Playing())
    leave = Show(scene.behind)
    title = _TITLE if match.position.phase is Phase.ROLL else say("As this turn began")
    return Form(title, listed, scene.cursor, say("save"), accept, leave, unsaved=changed)


def _as_played(match: Match) -> Setup:
    return match.turn_so_far()[0].position.as_setup()


def _step_through(options: Sequence[T], current: T, stride: int) -> T:
    """Return the next option. A tap wraps round; a hold stops at the last space before "Out"."""
    if abs(stride) == 1 or current is None:
        return options[(options.index(current) + stride) % len(options)]
    spaces = [option for option in options if option is not None]
    return spaces[min(max(spaces.index(current) + stride, 0), len(spaces) - 1)]


def _with_piece(scene: Correcting, seat: int, space: int | None) -> Correcting:
    spaces = (*scene.setup.spaces[: seat - 1], space, *scene.setup.spaces[seat:])
    turn = scene.turn
    if spaces[turn - 1] is None:
        turn = next_seat(turn, tuple(n for n, at in enumerate(spaces, 1) if at is not None))
    return replace(scene, setup=replace(scene.setup, spaces=spaces, turn=turn))


def _legal(match: Match, setup: Setup) -> bool:
    with suppress(IllegalError):
        return match.corrected(setup).position.phase is match.position.phase
    return False
