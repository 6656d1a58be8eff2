"""Commands within a game: a seat's decision, its draft, taking back, going on, and a correction."""

from firmware_host.common.structs import replace
from firmware_host.games import Decision, IllegalError, Move, Phase, Roll, Setup, Throw
from firmware_host.table.cues import CueKind
from firmware_host.table.phrases import RefusedError, say, verbatim
from firmware_host.table.play import quick_play, turns
from firmware_host.table.play.match import Match
from firmware_host.table.scenes import Playing
from firmware_host.table.state import Moment, Table

from .actors import Actor, Command, Role


class Decide(Command, frozen=True):
    """Play a whole decision for the seat to act. A `Roll` is the number that a real die showed."""

    decision: Decision | Roll
    position_id: str | None = None  # refused unless the table is still at this position
    usual_move_first: bool = False  # as in quick play, while a die waits

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        decision, by_computer = self.decision, actor.role is Role.COMPUTER
        match = (by_computer and table.running) or _match_in_front(table, self.position_id)
        if not by_computer:
            match = replace(match, quick=quick_play.applies(table, actor.role is not Role.SCRIPT))
        if isinstance(decision, Roll) and not match.plan.real_die:
            raise RefusedError(say("The table rolls the die"))
        if isinstance(decision, Throw) and match.plan.real_die:
            raise RefusedError(say("Say what your die shows"))
        wants_a_roll = match.position.phase is Phase.ROLL or match.draft.intent == Throw()
        rolled_for_it = isinstance(decision, Roll) and wants_a_roll
        if match.computer_to_act and not (by_computer or rolled_for_it):
            raise RefusedError(say("The computer is playing"))
        usual = quick_play.usual_move(match) if self.usual_move_first else None
        if usual and not isinstance(decision, Move):
            return quick_play.play(table, match, usual, decision, moment)
        try:
            # Ask the rules with any face, as a refused roll must not use up one of a seed's.
            match.record.play(Roll(1) if isinstance(decision, Throw) else decision)
        except IllegalError as error:
            raise RefusedError(verbatim(str(error))) from error
        return turns.play(table, match, decision, moment)


class Redraft(Command, frozen=True):
    """Select a piece, change a half-made split or ask for a hint. Every screen shows the result."""

    position_id: str
    selected: int | None = None  # this and `split` come from the page's offers, which are legal
    split: tuple[int, ...] | None = None
    hint_wanted: bool = False

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        match = _match_in_front(table, self.position_id)
        if match.computer_to_act:
            raise RefusedError(say("The computer is playing"))
        if self.hint_wanted and not table.settings.hints:
            raise RefusedError(say("Hints are off"))
        draft = replace(
            match.draft,
            selected=self.selected or match.draft.selected,
            split=self.split or match.draft.split,
            hint_wanted=self.hint_wanted or match.draft.hint_wanted,
            standings=False,
        )
        match = replace(match, draft=draft, resumed=False, quick=table.quick_play)
        return table.with_running(match).cued(CueKind.CLICK, moment.now)


class TakeBack(Command, frozen=True):
    """Undo the last step of this turn, or the number that was last given for a real die."""

    position_id: str

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        match = _match_in_front(table, self.position_id)
        if turns.seat_to_take_back(match) is None:
            raise RefusedError(say("Nothing to undo"))
        return turns.undo(table, match, moment.now)


class GoOn(Command, frozen=True):
    """Let the computer play on in a game that has been resumed, or at a table that was dark."""

    position_id: str

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        match = replace(_match_in_front(table, self.position_id), resumed=False)
        return table.with_running(match).cued(CueKind.CLICK, moment.now)


class CorrectPosition(Command, frozen=True):
    """Put the pieces where they stood as this turn opened. The turn's rolls and moves all stand."""

    setup: Setup  # the correction form has checked that it is legal

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        table = table.showing(Playing(), moment.now)
        match = table.require_match()
        # The setup may go in among statements from a file, whose rolls are still not the table's.
        inherited = match.inherited + (match.inherited > match.turn_so_far()[0].length)
        match = replace(match.at(match.corrected(self.setup), moment.now), inherited=inherited)
        return table.with_running(match).cued(CueKind.BEGUN, moment.now)


def _match_in_front(table: Table, position_id: str | None) -> Match:
    """Return the players' game, unless a menu covers it or it has left the given position."""
    match = table.require_match()
    if match is not table.running:
        raise RefusedError(say("Close the menu first"))
    if position_id and position_id != table.position_id:
        raise RefusedError(say("The game has moved on"))
    return match
