"""What a phone sees and is offered between games: the table's own setup form, and the rematch."""

from collections.abc import Iterator

from firmware_host.table import Actor, Table, codes
from firmware_host.table.commands import gate
from firmware_host.table.commands.actors import Command
from firmware_host.table.commands.device import Show
from firmware_host.table.commands.game import LeaveSetup, OpenSetup, Pause, rematch
from firmware_host.table.commands.invitations import Invite
from firmware_host.table.commands.seats import ChangeSetup
from firmware_host.table.menus import setup
from firmware_host.table.menus.forms import Field
from firmware_host.table.scenes import CodeScreen, GameSetup, find_scene
from firmware_host.views.screens.result_screens import scores

from .board import phrase_json
from .offers import in_play
from .sources import Json


def evening_json(table: Table, actor: Actor) -> Json:
    """List the scores, setup's fields, and each offer that the gate would take from this phone."""
    fields = sorted(_fields(table), key=lambda it: it[1].seat or 0)  # the seats come last
    refusals = {line: gate.refusal(table, actor, command) for line, command in _offers(table)}
    told = scores(table, match) if (match := in_play(table)) and match.over else []
    return {
        "id": gate.stage_id(table),
        "offers": [line for line, refusal in refusals.items() if not refusal],
        "cannotStart": phrase_json(refusals.get("start")),
        "scores": [(phrase_json(name), [it.wins for it in score.seated]) for name, score in told],
        "fields": [
            {
                "label": phrase_json(field.label),
                "seat": field.seat,
                "options": [(f"answer {at} {it}", phrase_json(it)) for it in field.options],
                "chosen": f"answer {at} {field.value}",
            }
            for at, field in fields
        ],
    }


def evening_command(table: Table, line: str) -> Command | None:
    """Return the command that a phone asks for with the line of an offer or of an answer."""
    return dict((*_offers(table), *_answers(table))).get(line)


def _offers(table: Table) -> Iterator[tuple[str, Command]]:
    yield from {"invite_phones": Invite(), "pause": Pause()}.items()
    if (scene := find_scene(table.scene, GameSetup)) is None:
        yield "new_game", OpenSetup()
        if isinstance(table.scene, CodeScreen):
            yield "all_joined", LeaveSetup()  # which goes back to the game
        if table.match and table.match.over:
            yield "play_again", rematch(table.match, undoable=True)
        return
    seats = tuple(range(1, scene.plan.players + 1))
    if isinstance(start := setup.form(table, scene).accept, Command):
        yield "start", start
    yield "leave_setup", LeaveSetup()
    yield "add_player", ChangeSetup(scene, (*seats, len(seats) + 1))
    for at, seat in enumerate(seats):
        yield f"remove {seat}", ChangeSetup(scene, seats[:at] + seats[seat:])
        if at:
            yield f"earlier {seat}", ChangeSetup(scene, (*seats[: at - 1], seat, at, *seats[seat:]))


def _fields(table: Table) -> list[tuple[int, Field]]:
    """List setup's questions, each with its place in the form. A menu hides them."""
    scene = codes.behind_invitation(table)
    fields = setup.form(table, scene).fields if isinstance(scene, GameSetup) else []
    return [(at, field) for at, field in enumerate(fields) if field.options]


def _answers(table: Table) -> Iterator[tuple[str, Command]]:
    for at, field in _fields(table):
        for option, choose in field.options.items():
            match choose():
                case Show(GameSetup() as answered):
                    yield f"answer {at} {option}", ChangeSetup(answered)
                case Command() as command:
                    yield f"answer {at} {option}", command
