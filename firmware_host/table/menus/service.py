"""The service menu, which staff open with their button, a key switch or a code."""

from firmware_host.common.structs import replace
from firmware_host.table import idleness
from firmware_host.table.input.buttons import SIX_BUTTONS, Button, Gesture, Touch
from firmware_host.table.phrases import Phrase, RefusedError, say, verbatim
from firmware_host.table.scenes import (
    Attract,
    Counts,
    FaultList,
    GameSetup,
    GamesOnOffer,
    Playing,
    Service,
    in_service,
)
from firmware_host.table.state import Moment, Table

from . import fields, key_mapping, owner_menu, setup
from .forms import Field, Form, submenu_form, switch

_COUNT_LABELS = {
    "games_started": say("Started"),
    "games_finished": say("Finished"),
    "games_abandoned": say("Abandoned"),
    "restarts": say("Restarts"),
    "device_faults": say("Faults"),
    **{f"presses_{button}": verbatim(button.name) for button in SIX_BUTTONS},
}
_PART_NAMES = {
    "buttons": say("Buttons"),
    "panel": say("Screen"),
    "strip": say("Board lights"),
    "leds": say("Seat lights"),
    "buzzer": say("Buzzer"),
}


def opened(table: Table, moment: Moment) -> Table:
    if code_complete(table) and not table.asleep:  # take back all that its presses did
        no_lots = moment._replace(lot=lambda _: 1)  # which would change a seed's later games
        table = replace(idleness.start_attract(table, no_lots), cue=table.cue)
    table = replace(table, asleep=False, code_so_far=None)
    return table if in_service(table.scene) else table.showing(Service(table.scene), moment.now)


def closed(table: Table, moment: Moment) -> Table:
    if not in_service(table.scene):
        return table
    while in_service(table.scene):
        table = table.back(moment.now)
    if table.config.kiosk and not isinstance(table.scene, Playing):
        return idleness.start_attract(table, moment)
    return table


def follow_code(table: Table, gesture: Gesture) -> Table:
    """The staff code is a hold of UNDO between games, then the code without one wrong press.

    The presses go on meaning what they always do, so nothing shows how far somebody has got.
    """
    code = table.config.kiosk.code if table.config.kiosk else ()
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
    return table.config.kiosk is not None and table.code_so_far == table.config.kiosk.code


def form(table: Table, scene: Service) -> Form:
    faults = fields.opening(table, say("Faults"), FaultList(scene))
    listed = [
        replace(faults, value=verbatim(len(_faults(table)))),
        fields.self_test(table),
        *key_mapping.menu_fields(table),
        *fields.settings(table),
        fields.opening(table, say("Counts today"), Counts(scene)),
        Field(say("Reset"), open=lambda moment: reset(table, moment), verb=say("end the game")),
    ]
    if table.config.kiosk:
        listed.insert(-2, fields.opening(table, say("Games on offer"), GamesOnOffer(scene)))
    listed += [fields.speech(table), *owner_menu.menu_fields(table)]

    def leave(moment: Moment) -> Table:
        return closed(table, moment)

    return Form(say("Service"), listed, scene.cursor, say("done"), leave, leave)


def reset(table: Table, moment: Moment) -> Table:
    """End the game, and wait for the next."""
    if table.config.kiosk:
        return idleness.start_attract(table, moment)
    return setup.opened(replace(table, match=None), moment.now)


def games_on_offer_form(table: Table, scene: GamesOnOffer) -> Form:
    games, offered = setup.kiosk_games(table), setup.on_offer(table)

    def field(game: str) -> Field:
        def choose(on: bool) -> Table:
            kept = {*offered, game} if on else {*offered} - {game}
            if not kept:
                raise RefusedError(say("One game has to stay"))
            withdrawn = tuple(other for other in games if other not in kept)
            return replace(table, settings=replace(table.settings, withdrawn=withdrawn))

        return switch(verbatim(table.config.game_named(game).title), game in offered, choose)

    return submenu_form(table, scene, say("Games on offer"), [field(game) for game in games])


def counts_form(table: Table, scene: Counts) -> Form:
    counts = dict(table.status.counts)
    listed = [Field(label, verbatim(counts.get(name, 0))) for name, label in _COUNT_LABELS.items()]
    return submenu_form(table, scene, say("Counts today"), listed)


def faults_form(table: Table, scene: FaultList) -> Form:
    return submenu_form(table, scene, say("Faults"), _faults(table) or [Field(say("All is well"))])


def part_name(part: str) -> Phrase:
    return _PART_NAMES.get(part, verbatim(part))


def _faults(table: Table) -> list[Field]:
    status = table.status
    return [
        *([] if status.saving else [Field(say("Storage"), say("Not saving"))]),
        *(Field(part_name(it), say("Faulty")) for it in status.faulty),
        *(Field(verbatim(button.name), say("Stuck")) for button in table.gestures.stuck),
        *(Field(verbatim(button.name), say("Never fires")) for button in status.silent),
    ]
