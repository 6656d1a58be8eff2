"""The cues that a step gives to a room's other systems, such as `won 2`."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from firmware_host.games import Phase, Position, Roll, Setup, Statement
from firmware_host.table import Match, Table
from firmware_host.table.cues import CueKind
from firmware_host.table.scenes import Attract

from .host import Change

TEST = "test"  # the self-test's cue


class ShowCue(NamedTuple):
    name: str
    numbers: tuple[int, ...] = ()

    def __str__(self) -> str:
        return " ".join([self.name, *map(str, self.numbers)])


def cues_of(change: Change) -> list[ShowCue]:
    return list(cues_between(change.before, change.table)) if change.before else []


def cues_between(before: Table | None, after: Table) -> Iterator[ShowCue]:
    """Yield the cues of one step or, with no table `before`, of the start. A demo gives none."""
    was_dark, was_faulty = bool(before and before.dark), bool(before and _faulty(before))
    if was_dark and not after.dark:
        yield ShowCue("wake")
    if before and (match := after.match_to_keep):
        yield from _play(before, match)
    if _attracts(after) and not (before and _attracts(before)):
        yield ShowCue("attract")
    if after.dark and not was_dark:
        yield ShowCue("sleep")
    if _faulty(after) != was_faulty:
        yield ShowCue("mended" if was_faulty else "fault")
    if before and after.cue is not before.cue and after.cue.kind is CueKind.TEST_CUE:
        yield ShowCue(TEST)


def _attracts(table: Table) -> bool:
    return isinstance(table.scene, Attract) and not table.dark


def _faulty(table: Table) -> bool:
    return bool(table.status.faulty or table.gestures.stuck or not table.status.saving)


def _play(before: Table, match: Match) -> Iterator[ShowCue]:
    was = before.match_to_keep
    turn = [] if match.over else [ShowCue("turn", (match.position.turn,))]
    if was is None or was.key != match.key:
        begun = match.key > before.matches_begun or (before.match and not was)
        if begun and not match.resumed:
            yield ShowCue("start")
        yield from turn
        return
    played = [*takewhile(lambda link: link.length > was.record.length, match.record.rewind())]
    if played and match.record.changes_since(was.record)[0]:
        played = []  # a correction has gone in before the turn's rolls, which are no news
    for link in reversed(played):
        if link.previous and link.last:
            yield from _statement(match, link.previous.position, link.last, link.position)
    if not played and (was.over or was.position.turn != match.position.turn):  # an undo
        yield from turn


def _statement(
    match: Match, before: Position, statement: Statement, after: Position
) -> Iterator[ShowCue]:
    if isinstance(statement, Roll):
        yield ShowCue("roll", (statement.face,))
    if not isinstance(statement, Setup):
        if match.controls.cue_kind(before, statement, after) is CueKind.BUST:
            yield ShowCue("bust", (before.turn,))
        marked = match.game.part("view").VIEW.marked
        for seat, (old, new) in enumerate(zip(before.pieces, after.pieces, strict=True), 1):
            if seat in marked(after) and seat not in marked(before):
                yield ShowCue("freed", (seat,))
            if new is None and old is not None:
                yield ShowCue("out", (seat,))
    if after.phase is Phase.OVER:
        yield ShowCue("won", after.winners)
    elif after.phase is Phase.ROLL:
        yield ShowCue("turn", (after.turn,))
