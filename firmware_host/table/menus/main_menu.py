"""The players' menu, which a hold of UNDO opens."""

from firmware_host.common.structs import replace
from firmware_host.table import phones
from firmware_host.table.phrases import say
from firmware_host.table.play.match import Draft, Match
from firmware_host.table.scenes import AllPositions, Menu, PlainDice, Seating
from firmware_host.table.settings import Plan
from firmware_host.table.state import Table

from . import correction, fields, key_mapping, owner_menu, people_menu, setup
from .forms import Field, Form, submenu_form


def form(table: Table, scene: Menu) -> Form:
    """Scripts count their presses down this list, so a new entry goes at its end."""
    back = Field(say("Close menu"), open=lambda moment: table.back(moment.now), verb=say("go back"))
    listed = [back] if scene.by_hand else []
    listed.append(Field(say("New game"), open=lambda moment: setup.opened(table, moment.now)))
    if match := table.match:
        listed += [
            Field(say("Correct position"), open=lambda _: correction.opened(table, match)),
            fields.opening(table, say("All positions"), AllPositions(scene)),
            fields.opening(table, say("Seats"), Seating(scene)),
        ]
    listed += people_menu.entries(table, scene) if scene.by_hand else []
    listed += [
        *fields.settings(table),
        fields.opening(table, say("Plain dice"), PlainDice(scene)),
        fields.self_test(table),
        fields.speech(table),
    ]
    listed += key_mapping.menu_fields(table)
    listed += [] if scene.by_hand else people_menu.entries(table, scene)
    at = 2 if scene.by_hand else len(listed)
    listed[at:at] = phones.menu_fields(table, scene)
    listed += owner_menu.menu_fields(table)
    return submenu_form(table, scene, say("Menu"), listed)


def seating_form(table: Table, scene: Seating, match: Match) -> Form:
    """Hand a seat to the computer when somebody leaves, or take it back."""

    def choose(plan: Plan) -> Table:
        same_mover = plan.seats[match.position.turn - 1] is match.mover
        draft = match.draft if same_mover else Draft.fresh(match.position)
        return replace(table, match=replace(match, plan=plan, draft=draft, resumed=False))

    listed = [] if match.over else fields.seats(match.plan, match.record.header.names, choose)
    listed += phones.seat_fields(table)
    return submenu_form(table, scene, say("Seats"), listed or [Field(say("The game is over"))])
