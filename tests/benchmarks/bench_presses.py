"""Presses and waits for each turn, with and without quick play, on the same games by the advice."""

import random

from firmware_host import ai
from firmware_host.games import COCAWOUNT, CORESACHI, Phase, Roll, Throw, play
from firmware_host.records import Header, Record
from firmware_host.table import Player, TableConfig
from firmware_host.table.input.buttons import Gesture
from firmware_host.table.input.double_taps import is_slip
from firmware_host.views.graphics.dice_pictures import tumble_ends
from tests.benchmarks.support import Report
from tests.support.fingers import fewest_presses
from tests.support.table_harness import TableHarness
from tests.views.situations import switch_on

GAMES, PLAYERS = 20, 4
CASES = (
    ("Cocawount", COCAWOUNT, False, 0.6),
    ("Cocawount with a real die", COCAWOUNT, True, 0.7),
    ("Coresachi", CORESACHI, False, 0.7),
)


def advised_turns(game, seed):
    """A game by the advice, as the statements of each turn."""
    chance, position, turns = random.Random(seed), game.start(PLAYERS), []
    while position.phase is not Phase.OVER:
        best = Throw() if position.phase is Phase.ROLL else ai.advise(position).best
        statement = Roll(chance.randint(1, game.sides)) if isinstance(best, Throw) else best
        turns += [[]] * (position.phase is Phase.ROLL)
        turns[-1] = [*turns[-1], statement]
        position = play(position, statement)
    return turns


def table_for(game, turns, quick, **options):
    record = Record.begin(Header(game, PLAYERS))
    harness = switch_on(
        TableHarness(TableConfig(quick_play=quick), record, **options), tips="never"
    )
    harness.faces += [it.face for turn in turns for it in turn if isinstance(it, Roll)]
    return harness


def by_fingers(game, turns, real_die, quick):
    """Count the presses, and the seconds for which somebody who takes no time is held up."""
    harness, count = table_for(game, turns, quick, real_die=real_die), 0
    began = harness.now
    for turn in turns:
        for press in fewest_presses(harness.table, turn, harness.now):
            gesture = Gesture(press.button, source=press.source)
            harness.wait(max(tumble_ends(harness.table) - harness.now, 0))
            while is_slip(harness.table, gesture, harness.now):
                harness.wait(0.01)
            harness.send(press)
            count += 1
    assert harness.table.match.over
    return count, harness.now - began


def by_computers(game, turns, pieces):
    """The seconds that the computer takes over the same game."""

    def advised(position):
        return ai.advise(position).best

    harness = table_for(game, turns, True, seats=(Player.HARD,) * 7, ai_worker=advised)
    began = switch_on(harness, pieces=pieces).now
    while not harness.wait(1).table.match.over:
        pass
    return harness.table.match.since - began


with Report() as report:
    for name, game, real_die, target in CASES:
        games = [advised_turns(game, seed) for seed in range(GAMES)]
        count = sum(map(len, games))
        (slow, slow_waits), (quick, waits) = (
            [sum(it) / count for it in zip(*each, strict=True)]
            for each in (
                [by_fingers(game, it, real_die, on) for it in games] for on in (False, True)
            )
        )
        report.figure(f"{name}: turns", count)
        report.figure("  presses a turn, without and with quick play", f"{slow:.2f}, {quick:.2f}")
        report.target("  ratio", f"{quick / slow:.3f}", f"at most {target}", quick <= target * slow)
        report.figure("  waits a turn, without and with", f"{slow_waits:.2f} s, {waits:.2f} s")
        for pieces in () if real_die else ("hand", "lights"):
            seconds = sum(by_computers(game, it, pieces) for it in games) / count
            report.figure(f"  the computer's turn, with pieces = {pieces}", f"{seconds:.1f} s")
