"""The form that sets a new game up. ROLL starts the game from any field."""

from collections.abc import Iterator, Mapping
from typing import Any

from firmware_host.common.structs import replace
from firmware_host.games import GAMES, PLAYERS
from firmware_host.table import evening, next_game, seating
from firmware_host.table.commands.device import Show
from firmware_host.table.commands.game import LeaveSetup, StartGame
from firmware_host.table.phrases import Phrase, say, verbatim
from firmware_host.table.scenes import Assistance, GameSetup, Naming
from firmware_host.table.scores import ROUND, SERIES
from firmware_host.table.state import Table
from firmware_host.table.table_config import KioskLimits

from . import fields
from .forms import Field, Form, choice


def form(table: Table, scene: GameSetup) -> Form:
    if kiosk := table.config.kiosk:
        asked = _visitor_fields(table, scene, kiosk)
        start = StartGame(scene.plan, first=None, afresh=True)  # these may be other visitors
    else:
        asked = _table_fields(table, scene)
        start = StartGame(scene.plan, seating.next_names(table), undoable=True, afresh=scene.afresh)
    way_out = say("STOP: back") if table.match or scene.finished else None
    cursor = min(scene.cursor, len(asked) - 1)  # a field may have gone
    made = Form(say("New game"), asked, cursor, say("start"), start, LeaveSetup(), way_out)
    if table.settings.unplayed and not kiosk and cursor == 0:  # nobody has said how many play
        return made._replace(verb=say("choose"), asks_first=Show(replace(scene, cursor=1)))
    return made


def series_name(series: int) -> Phrase:
    named = {0: say("Single game"), ROUND: say("One round")}
    return named.get(series, say("First to {wins}", wins=series))


def _plan_field(scene: GameSetup, name: str, label: Phrase, options: Mapping[Any, Phrase]) -> Field:
    """Make the field for one attribute of the plan."""

    def choose(value: Any) -> Show:
        return Show(replace(scene, plan=replace(scene.plan, **{name: value})))

    return choice(label, options, getattr(scene.plan, name), choose)


def _game_field(scene: GameSetup, games: tuple[str, ...]) -> Field:
    titles = {game: verbatim(GAMES[game].title) for game in games}
    return _plan_field(scene, "game", say("Game"), titles)


def _table_fields(table: Table, scene: GameSetup) -> list[Field]:
    dice = {False: say("Electronic"), True: say("Your own")}
    players = say("How many play?") if table.settings.unplayed else say("Players")
    return [
        _game_field(scene, tuple(GAMES)),
        _plan_field(scene, "players", players, {it: verbatim(it) for it in PLAYERS}),
        _plan_field(scene, "short", say("Length"), {False: say("Full"), True: say("Short")}),
        _plan_field(scene, "real_die", say("Die"), dice),
        *fields.players(table),
        *_how_to_play(scene),
        *(replace(field, by_hand=True) for field in _evening_fields(table, scene)),
        Field(say("Names"), open=Show(Naming(replace(scene, cursor=0))), by_hand=True),
    ]


def _how_to_play(scene: GameSetup) -> list[Field]:
    field = fields.how_to_play(scene.plan.game)
    return [replace(field, by_hand=True)] if field else []


def _evening_fields(table: Table, scene: GameSetup) -> Iterator[Field]:
    plan, label, held = scene.plan, say("Series"), table.series
    if evening.fits_held_series(table, plan) and held.games and not scene.afresh:
        label = say("Series, game {number}", number=held.games + 1)
    yield _plan_field(scene, "series", label, {it: series_name(it) for it in SERIES})
    if GAMES[plan.game].fair_start:
        fair = table.config.fair_start if plan.fair is None else plan.fair
        starts = {False: say("Published"), True: say("Fair")}
        answered = replace(scene, plan=replace(plan, fair=fair))
        yield _plan_field(answered, "fair", say("Starting spaces"), starts)
    if table.tonight.games or held.games:
        options = {False: say("Keep"), True: say("Clear")}
        yield choice(
            say("Score"), options, scene.afresh, lambda it: Show(replace(scene, afresh=it))
        )


def _visitor_fields(table: Table, scene: GameSetup, kiosk: KioskLimits) -> list[Field]:
    def choose(people: int) -> Show:
        plan = next_game.plan_for_visitors(kiosk, scene.plan.game, people)
        return Show(replace(scene, plan=plan))

    games = next_game.on_offer(table)
    parties = {1: say("Just me"), **{it: verbatim(it) for it in range(2, kiosk.seats + 1)}}
    return [
        choice(say("Players"), parties, max(scene.plan.people, 1), choose),
        *([_game_field(scene, games)] if len(games) > 1 else []),
        *([fields.language(table)] if len(table.config.languages) > 1 else []),
        *_how_to_play(scene),
        Field(say("Assistance"), open=Show(Assistance(replace(scene, cursor=0))), by_hand=True),
    ]
