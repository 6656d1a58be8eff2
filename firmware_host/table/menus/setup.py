"""The form that sets a new game up. ROLL starts the game from any field."""

from collections.abc import Callable

from firmware_host.common.names import by_seat
from firmware_host.common.structs import replace
from firmware_host.games import PLAYERS
from firmware_host.table.people import next_names, remembered
from firmware_host.table.phrases import Phrase, RefusedError, say, verbatim
from firmware_host.table.play import turns
from firmware_host.table.play.match import Match
from firmware_host.table.scenes import Attract, GameSetup, Naming, Playing
from firmware_host.table.settings import Plan, Player
from firmware_host.table.state import Moment, Table
from firmware_host.table.table_config import KioskLimits

from . import fields, naming
from .forms import Field, Form, choice


def opened(table: Table, now: float) -> Table:
    """Show setup. An unfinished game stays on until another really starts."""
    finished = table.match if table.match and table.match.over else None
    table = replace(table, match=None if finished else table.match)
    return table.showing(GameSetup(_suggestion(table, table.match or finished), finished), now)


def opened_for_rematch(table: Table, match: Match, now: float) -> Table:
    """With the finished game's plan and people, so that its result stays as it is."""
    table = opened(replace(table, settings=replace(table.settings, plan=match.plan)), now)
    return remembered(table, by_seat(match.record.header.names, match.plan.players))


def opened_on_names(table: Table, match: Match, now: float) -> Table:
    """For a rematch with other people, or in other seats."""
    table = opened_for_rematch(table, match, now)
    return table.showing(Naming(table.scene), now)


def kiosk_games(table: Table) -> tuple[str, ...]:
    """The games that the config lets staff offer."""
    return (table.config.kiosk and table.config.kiosk.games) or table.config.games


def on_offer(table: Table) -> tuple[str, ...]:
    games = kiosk_games(table)
    return tuple(game for game in games if game not in table.settings.withdrawn) or games


def offers_rematch(table: Table, match: Match) -> bool:
    """Staff may have taken the game off offer while it was played."""
    return not (table.config.kiosk and match.plan.game in table.settings.withdrawn)


def form(table: Table, scene: GameSetup) -> Form:
    kiosk = table.config.kiosk

    def choose(plan: Plan) -> Table:
        return replace(table, scene=replace(scene, plan=plan))

    def start(moment: Moment) -> Table:
        first = moment.lot(scene.plan.players) if kiosk else 1
        names, displaced = ((), None) if kiosk else (next_names(table), table.match)
        return turns.begin(table, scene.plan, moment.now, first, names, displaced)

    def leave(moment: Moment) -> Table:
        match = table.match or scene.finished
        if match is None:
            raise RefusedError(say("ROLL starts the game"))
        return replace(table, match=match).showing(Playing(), moment.now)

    asked = (
        _visitor_fields(table, kiosk, scene.plan, choose)
        if kiosk
        else _table_fields(table, scene.plan, choose)
    )
    if not kiosk:
        asked.append(replace(naming.field(table, replace(scene, cursor=0)), by_hand=True))
    way_out = say("STOP: back") if table.match or scene.finished else None
    return Form(say("New game"), asked, scene.cursor, say("start"), start, leave, way_out)


def _suggestion(table: Table, last: Match | None) -> Plan:
    kiosk = table.config.kiosk
    if kiosk is None:
        return table.settings.plan
    games = on_offer(table)
    if last and last.plan.game in games:
        return _for_visitors(kiosk, last.plan.game, min(_people(last.plan), kiosk.seats))
    shown = table.scene.demo.plan.game if isinstance(table.scene, Attract) else None
    return _for_visitors(kiosk, shown if shown in games else games[0], 1)


def _for_visitors(kiosk: KioskLimits, game: str, people: int) -> Plan:
    plan = Plan(game, max(people, PLAYERS[0]), kiosk.short_games)
    return plan.seating(2, kiosk.computer) if people == 1 else plan


def _people(plan: Plan) -> int:
    return plan.seats[: plan.players].count(Player.PERSON)


def _game_field(
    table: Table, games: tuple[str, ...], plan: Plan, choose: Callable[[Plan], Table]
) -> Field:
    return choice(
        say("Game"),
        games,
        plan.game,
        lambda game: verbatim(table.config.game_named(game).title),
        lambda game: choose(replace(plan, game=game)),
    )


def _table_fields(table: Table, plan: Plan, choose: Callable[[Plan], Table]) -> list[Field]:
    return [
        _game_field(table, table.config.games, plan, choose),
        choice(
            say("Players"),
            PLAYERS,
            plan.players,
            verbatim,
            lambda players: choose(replace(plan, players=players)),
        ),
        choice(
            say("Length"),
            (False, True),
            plan.short,
            lambda short: say("Short") if short else say("Full"),
            lambda short: choose(replace(plan, short=short)),
        ),
        choice(
            say("Die"),
            (False, True),
            plan.real_die,
            lambda real: say("Your own") if real else say("Electronic"),
            lambda real: choose(replace(plan, real_die=real)),
        ),
        *fields.seats(plan, next_names(table), choose),
    ]


def _visitor_fields(
    table: Table, kiosk: KioskLimits, plan: Plan, choose: Callable[[Plan], Table]
) -> list[Field]:
    def party(people: int) -> Phrase:
        return say("Just me") if people == 1 else verbatim(people)

    games = on_offer(table)
    return [
        choice(
            say("Players"),
            range(1, kiosk.seats + 1),
            _people(plan),
            party,
            lambda people: choose(_for_visitors(kiosk, plan.game, people)),
        ),
        *([_game_field(table, games, plan, choose)] if len(games) > 1 else []),
        fields.language(table, lambda code: replace(table, visitor_language=code)),
    ]
