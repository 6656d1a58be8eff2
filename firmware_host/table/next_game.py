"""Opens setup, with the plan that it suggests, and lists the games that a kiosk offers."""

from firmware_host.common.structs import replace
from firmware_host.games import GAMES, PLAYERS

from . import evening, seating
from .play.match import Match
from .scenes import Attract, GameSetup
from .settings import Plan
from .state import Table
from .table_config import KioskLimits


def open_setup(table: Table, now: float) -> Table:
    """Show setup. An unfinished game stays on until another really starts."""
    if table.match and table.match.plan.series:  # others may have played while it was paused
        table = seating.keep_seats(evening.hold_series(table), table.match.seats)
    finished = table.match if table.match and table.match.over else None
    setup = GameSetup(_suggested_plan(table, table.match), finished)
    return replace(table, match=None if finished else table.match).showing(setup, now)


def open_rematch_setup(table: Table, now: float) -> Table:
    """Show setup with the finished game's plan and people, which can then be changed safely."""
    match = table.require_match()
    table = open_setup(replace(table, settings=replace(table.settings, plan=match.plan)), now)
    return seating.keep_seats(table, match.seats)


def kiosk_games(table: Table) -> tuple[str, ...]:
    """Return the games that the config lets staff offer."""
    return table.config.limits.games or tuple(GAMES)


def on_offer(table: Table) -> tuple[str, ...]:
    games = kiosk_games(table)
    return tuple(game for game in games if game not in table.settings.withdrawn) or games


def offers_rematch(table: Table, match: Match) -> bool:
    """Whether this game may be played again. Staff may have withdrawn it while it was played."""
    return not (table.config.kiosk and match.plan.game in table.settings.withdrawn)


def plan_for_visitors(kiosk: KioskLimits, game: str, people: int) -> Plan:
    """Return a kiosk's plan for so many people. A lone visitor plays the computer."""
    plan = Plan(game, max(people, PLAYERS[0]), kiosk.short_games)
    return plan.seating(2, kiosk.computer) if people == 1 else plan


def _suggested_plan(table: Table, last: Match | None) -> Plan:
    kiosk = table.config.kiosk
    if kiosk is None:
        return table.settings.plan
    games = on_offer(table)
    if last and last.plan.game in games:
        return plan_for_visitors(kiosk, last.plan.game, min(last.plan.people, kiosk.seats))
    shown = table.scene.demo.plan.game if isinstance(table.scene, Attract) else None
    return plan_for_visitors(kiosk, shown if shown in games else games[0], 1)
