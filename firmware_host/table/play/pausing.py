"""Putting a game aside, and taking it up again."""

from firmware_host.common.structs import replace
from firmware_host.table.cues import CueKind
from firmware_host.table.events import GiveUp, Pause, PauseEvent, Resume
from firmware_host.table.menus import setup
from firmware_host.table.phrases import RefusedError, say
from firmware_host.table.scenes import Playing
from firmware_host.table.state import PausedGame, Table

MAX_PAUSED = 100


def apply(table: Table, event: PauseEvent, now: float) -> Table:
    if table.config.kiosk:
        raise RefusedError(say("A kiosk does not pause games"))
    match event:
        case Pause():
            table = setup.opened(_put_aside(table), now)
            return table.cued(CueKind.CLICK, now, say("Paused. Resume it from the menu"))
        case Resume(number):
            table, game = _taken_out(table, number)
            if table.match and not table.match.over:
                table = _put_aside(table)
            table = replace(table, match=replace(game.match, resumed=True))
            return table.showing(Playing(), now).cued(CueKind.CLICK, now)
        case GiveUp(number):
            return _taken_out(table, number)[0]


def _put_aside(table: Table) -> Table:
    match = table.match
    if match is None or match.over:
        raise RefusedError(say("The game is over") if match else say("No game is on"))
    if not table.status.saving:
        raise RefusedError(say("Not while the table cannot save"))
    if len(table.paused) >= MAX_PAUSED:
        raise RefusedError(say("Too many paused games: the most is 100"))
    aside = PausedGame(None, replace(match, displaced=None))
    return replace(table, match=None, paused=(*table.paused, aside))


def _taken_out(table: Table, number: int) -> tuple[Table, PausedGame]:
    for game in table.paused:
        if game.number == number:
            return replace(table, paused=tuple(it for it in table.paused if it is not game)), game
    raise RefusedError(say("No paused game has that number"))
