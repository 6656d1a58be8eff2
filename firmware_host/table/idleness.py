"""Waking, and idle timeouts: a table dims and then blanks; a kiosk warns and then plays demos."""

import math

from firmware_host.common.structs import replace

from . import next_game
from .cues import CueKind
from .play import turns
from .scenes import Assistance, Attract, Dialog, GameSetup, Guide, Playing, find_scene, in_service
from .scores import Score
from .settings import Plan, Player
from .state import Idle, Moment, Table, Visit

STAFF_IDLE_SECONDS = 300.0
AIDED_PATIENCE = 3  # how many times as long a kiosk waits for a visitor who uses an aid
DEMO_SEATS = 3
DEMO_RESULT_SECONDS = 6.0


def note_activity(table: Table, now: float) -> Table:
    return replace(table, active_at=now, idle=Idle.AWAKE)


def wake(table: Table, now: float) -> Table:
    table = replace(note_activity(table, now), asleep=False)
    return table.showing(table.scene, now).cued(CueKind.QUIET, now)


def open_for_the_day(table: Table, now: float) -> Table:
    return replace(wake(table, now), closed=False, code_so_far=None)


def due(table: Table) -> float:
    """Return when the next timeout comes. Once a kiosk has warned, that ends its countdown."""
    table_config, kiosk = table.config, table.config.kiosk
    if kiosk is None:
        if table.dark:
            return math.inf
        first = min(table_config.dim_seconds, table_config.blank_seconds)
        return table.active_at + (first if table.idle is Idle.AWAKE else table_config.blank_seconds)
    if (dialog := find_scene(table.scene, Dialog)) and dialog.question.pinned:
        return math.inf
    patience = AIDED_PATIENCE if table.visit.aided else 1
    seconds, warning = patience * kiosk.idle_seconds, patience * kiosk.warning_seconds
    if isinstance(table.scene, Attract):  # whoever picked a language may have walked on
        return math.inf if table.visit == Visit() else table.active_at + seconds + warning
    if table.asleep or in_service(table.scene) or isinstance(table.scene, Dialog):
        seconds = max(seconds, STAFF_IDLE_SECONDS)
    return table.active_at + seconds + (warning if table.idle is Idle.WARNED else 0)


def time_out(table: Table, moment: Moment) -> Table:
    if table.config.kiosk is None:
        if isinstance(table.scene, Guide):  # it was left, and would keep phones from playing
            table = table.back(moment.now)
        return replace(table, idle=Idle.DIM if table.idle is Idle.AWAKE else Idle.BLANK)
    if isinstance(table.scene, Attract):
        return replace(table, visit=Visit())
    if table.idle is Idle.AWAKE and not table.asleep:
        return replace(table, idle=Idle.WARNED).cued(CueKind.WARNING, moment.now)
    return start_attract(table, moment)


def close(table: Table, moment: Moment) -> Table:
    """Close the kiosk. A game that is on may finish, and no other starts."""
    table = replace(table, closed=True)
    while isinstance(table.scene, Assistance | Guide):
        table = table.back(moment.now)
    if isinstance(table.scene, GameSetup) and table.match:
        return table.showing(Playing(), moment.now)
    if isinstance(table.scene, GameSetup):
        return start_attract(table, moment)
    return replace(table, asleep=table.asleep or isinstance(table.scene, Attract))


def wait_for_players(table: Table, moment: Moment) -> Table:
    """Drop any game, and show what comes between games: a kiosk's demo, or else setup."""
    if table.config.kiosk:
        return start_attract(table, moment)
    return next_game.open_setup(replace(table, match=None), moment.now)


def start_attract(table: Table, moment: Moment) -> Table:
    """Start a demo, and forget all that the last visitor did."""
    games = next_game.on_offer(table)
    plan = Plan(games[moment.lot(len(games)) - 1], DEMO_SEATS, short=True)
    plan = replace(plan, seats=(Player.EASY,) * len(plan.seats))
    demo = turns.new_match(table, plan, moment.lot(DEMO_SEATS), moment.now)
    return replace(
        table.cued(CueKind.QUIET, moment.now),
        scene=Attract(demo),
        match=None,
        tonight=Score(),
        visit=Visit(),
        code_so_far=None,
        idle=Idle.AWAKE,
        asleep=table.closed,
    )


def next_demo_due(table: Table) -> float:
    if isinstance(table.scene, Attract) and table.scene.demo.over and not table.asleep:
        return table.scene.demo.since + DEMO_RESULT_SECONDS
    return math.inf
