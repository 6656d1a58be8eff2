"""How staff get into the service menu and out again: by their button, a key switch or a code."""

from firmware_host.common.structs import replace

from . import idleness
from .input.buttons import Button, Gesture, Touch
from .scenes import Attract, GameSetup, Playing, Service, in_service
from .state import Moment, Table


def open_service(table: Table, moment: Moment) -> Table:
    if code_complete(table) and not table.asleep:  # take back all that the code's presses did
        no_lots = moment._replace(lot=lambda _: 1)  # drawing one would change a seed's later games
        table = replace(idleness.start_attract(table, no_lots), cue=table.cue)
    table = replace(table, asleep=False, code_so_far=None)
    return table if in_service(table.scene) else table.showing(Service(table.scene), moment.now)


def leave_service(table: Table, moment: Moment) -> Table:
    if not in_service(table.scene):
        return table
    while in_service(table.scene):
        table = table.back(moment.now)
    if table.config.kiosk and not isinstance(table.scene, Playing):
        return idleness.start_attract(table, moment)
    return table


def follow_code(table: Table, gesture: Gesture) -> Table:
    """Track the staff code: a hold of UNDO between games, then the code with no wrong press.

    The presses go on meaning what they always do, so nothing shows how far somebody has got.
    """
    code = table.config.limits.code
    between_games = (
        table.match.over if table.match else isinstance(table.scene, Attract | GameSetup)
    )
    waiting = between_games or table.asleep or table.code_so_far is not None
    if code and waiting and gesture.holds(Button.UNDO):
        return replace(table, code_so_far=())
    if table.code_so_far is None:
        return table
    code_so_far = (*table.code_so_far, gesture.button)
    right = gesture.touch is Touch.TAP and code_so_far == code[: len(code_so_far)]
    return replace(table, code_so_far=code_so_far if right else None)


def code_complete(table: Table) -> bool:
    return table.code_so_far == table.config.limits.code
