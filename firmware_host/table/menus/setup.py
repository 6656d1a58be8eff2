"""The form that sets a new game up. ROLL starts the game from any field."""

from collections.abc import Mapping
from typing import Any

from firmware_host.common.structs import replace
from firmware_host.games import PLAYERS
from firmware_host.table import next_game, seating
from firmware_host.table.commands.device import Show
from firmware_host.table.commands.game import LeaveSetup, StartGame
from firmware_host.table.phrases import Phrase, say, verbatim
from firmware_host.table.scenes import GameSetup, Naming
from firmware_host.table.state import Table
from firmware_host.table.table_config import KioskLimits

from . import fields
from .forms import Field, Form, choice


def form(table: Table, scene: GameSetup) -> Form:
    if kiosk := table.config.kiosk:
        asked, start = _visitor_fields(table, scene, kiosk), StartGame(scene.plan, first=None)
    else:
        asked = _table_fields(table, scene)
        start = StartGame(scene.plan, seating.next_names(table), undoable=True)
    way_out = say("STOP: back") if table.match or scene.finished else None
    return Form(say("New game"), asked, scene.cursor, say("start"), start, LeaveSetup(), way_out)


def _plan_field(scene: GameSetup, name: str, label: Phrase, options: Mapping[Any, Phrase]) -> Field:
    """Make the field for one attribute of the plan."""

    def choose(value: Any) -> Show:
        return Show(replace(scene, plan=replace(scene.plan, **{name: value})))

    return choice(label, options, getattr(scene.plan, name), choose)


def _game_field(table: Table, scene: GameSetup, games: tuple[str, ...]) -> Field:
    titles = {game: verbatim(table.config.game_named(game).title) for game in games}
    return _plan_field(scene, "game", say("Game"), titles)


def _table_fields(table: Table, scene: GameSetup) -> list[Field]:
    dice = {False: say("Electronic"), True: say("Your own")}
    return [
        _game_field(table, scene, table.config.games),
        _plan_field(scene, "players", say("Players"), {it: verbatim(it) for it in PLAYERS}),
        _plan_field(scene, "short", say("Length"), {False: say("Full"), True: say("Short")}),
        _plan_field(scene, "real_die", say("Die"), dice),
        *fields.players(table),
        Field(say("Names"), open=Show(Naming(replace(scene, cursor=0))), by_hand=True),
    ]


def _visitor_fields(table: Table, scene: GameSetup, kiosk: KioskLimits) -> list[Field]:
    def choose(people: int) -> Show:
        plan = next_game.plan_for_visitors(kiosk, scene.plan.game, people)
        return Show(replace(scene, plan=plan))

    games = next_game.on_offer(table)
    parties = {1: say("Just me"), **{it: verbatim(it) for it in range(2, kiosk.seats + 1)}}
    return [
        choice(say("Players"), parties, max(scene.plan.people, 1), choose),
        *([_game_field(table, scene, games)] if len(games) > 1 else []),
        fields.language(table),
    ]
