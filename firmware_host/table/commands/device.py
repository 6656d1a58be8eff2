"""Commands about the table itself: its scenes and settings, its tools, sleeping and waking."""

from typing import Any

from firmware_host.common.structs import replace
from firmware_host.games import GAMES, PLAYERS
from firmware_host.records import Record
from firmware_host.table import idleness, scenes, staff
from firmware_host.table.cues import CueKind
from firmware_host.table.play import turns
from firmware_host.table.settings import Plan, Player, Settings
from firmware_host.table.state import Moment, Table

from .actors import Actor, Command, Role


class Show(Command, frozen=True):
    """Open, leave or move about in a menu."""

    scene: scenes.Scene

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        return table.showing(self.scene, moment.now)


class ChangeSetting(Command, frozen=True):
    """Change a setting. At a kiosk, only the service menu's choice outlasts the visit."""

    name: str  # of a field of `Settings`
    value: Any

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        if table.config.kiosk and isinstance(table.scene, scenes.Assistance):
            return table.with_visit(**{self.name: self.value})
        return replace(table, settings=replace(table.settings, **{self.name: self.value}))


class SetLanguage(Command, frozen=True):
    """Set the table's language. At a kiosk, only the service menu's choice outlasts the visit."""

    wakes = False
    language: str

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        if self.language not in table.config.language_codes:
            return table
        by_staff = actor.role is Role.BUTTONS and scenes.in_service(table.scene)
        if table.config.kiosk and not by_staff:
            return idleness.note_activity(table, moment.now).with_visit(language=self.language)
        settings = replace(table.settings, language=self.language)
        return replace(table, settings=settings).with_visit(language=None)


class ForgetChoices(Command, frozen=True):
    """Drop choices that were made at the table, so that the config's values apply again."""

    wakes = False
    names: tuple[str, ...]  # of fields of `Settings`

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        fresh = Settings(table.settings.plan)
        defaults = {name: getattr(fresh, name) for name in self.names}
        return replace(table, settings=replace(table.settings, **defaults))


class StartGuide(Command, frozen=True):
    """Open a guided game against the computer, over whatever is on the table."""

    game: str

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        setup = GAMES[self.game].part("lessons").PRACTICE
        rivals = (Player.EASY,) * (PLAYERS[-1] - 1)
        plan = Plan(self.game, len(setup.spaces), short=True, seats=(Player.PERSON, *rivals))
        match = turns.new_match(table, plan, setup.turn, moment.now)
        match = match.at(Record.begin(match.record.header).play(setup), moment.now)
        behind = table.scene.behind if isinstance(table.scene, scenes.Menu) else table.scene
        if isinstance(behind, scenes.GameSetup):
            behind = replace(behind, cursor=0)  # or the next ROLL would open the guide again
        guide = scenes.Guide(behind, match)
        return table.showing(guide, moment.now).cued(CueKind.BEGUN, moment.now)


class LeaveService(Command, frozen=True):
    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        return staff.leave_service(table, moment)


class StartSelfTest(Command, frozen=True):
    wakes = False  # it lights the panel of a closed kiosk, but must not open it

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        table = replace(idleness.note_activity(table, moment.now), asleep=False)
        return table.showing(scenes.SelfTest(table.scene, moment.now), moment.now)


class Sleep(Command, frozen=True):
    """Go dark and silent. A kiosk also closes, so that no press wakes it."""

    wakes = False

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        table = table.cued(CueKind.QUIET, moment.now)
        return replace(table, asleep=True, closed=bool(table.config.kiosk), active_at=moment.now)


class Wake(Command, frozen=True):
    wakes = False  # it does so itself, as a table that is only woken has had no visit

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        return idleness.open_for_the_day(table, moment.now)


class Hours(Command, frozen=True):
    """Opening or closing time has come."""

    wakes = False
    open: bool

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        if self.open:
            return idleness.open_for_the_day(table, moment.now)
        return idleness.close(table, moment)
