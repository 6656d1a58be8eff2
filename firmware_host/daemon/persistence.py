"""`Persistence` restores the table from the journal, and saves it there after each step."""

import logging
import math
from functools import partial
from typing import Any

from msgspec import to_builtins

from firmware_host.common.background import start_thread
from firmware_host.common.names import by_seat, for_record
from firmware_host.common.structs import replace
from firmware_host.journal import Journal, SavedGame
from firmware_host.records import Record
from firmware_host.table import MachineStatus, Match, Plan, Settings, Table, TableConfig, people
from firmware_host.table.play.match import Draft
from firmware_host.table.settings import restored_plan, restored_settings
from firmware_host.table.state import PausedGame

from . import league
from .usage_counts import UsageCounts
from .visit_counts import VisitCounts

log = logging.getLogger(__name__)


class Persistence:
    RETRY_SECONDS = 5.0
    FAULT_SECONDS = 60.0  # between writes for faults alone, or a loose wire would wear the card
    OUT_OF_ORDER_SECONDS = 600.0  # between writes for as long as a fault lasts

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self._usage = UsageCounts(journal.count, journal.settings.get("unheard"))
        self._visits = VisitCounts(journal.count, journal.hour)
        self._kept: object = None
        self._starting = False  # a loaded game displaces none until the start has succeeded
        self._faults_kept, self._faults_kept_at = 0, -math.inf
        journal.count("restarts")

    def settings(self, table_config: TableConfig) -> Settings:
        return restored_settings(
            self.journal.settings, table_config.games, table_config.language_codes
        )

    def match(
        self, table_config: TableConfig, loaded: Record | None, now: float, keep_game: bool
    ) -> Match | None:
        """The game to start on: one from a file, or the one that was on. A kiosk forgets that."""
        saved = None if table_config.kiosk and not keep_game else self.journal.resumed
        if loaded:
            saved = self.journal.load(_from_file(loaded, self.settings(table_config)))
            self._starting = True
            if saved.record is not loaded:
                log.info("This record's game is in the history, and goes on from where it stands.")
        return _match(saved, now) if saved else None

    def with_people(self, table: Table, now: float) -> Table:
        """With the people and the paused games. A kiosk leaves both alone in the store."""
        if table.config.kiosk:
            return table
        paused = tuple(PausedGame(None, _match(saved, now)) for saved in self.journal.paused)
        return people.welcomed(replace(table, people=self.journal.people, paused=paused))

    def keep(self, table: Table, now: float, faulty: tuple[str, ...]) -> Table:
        """Make the table durable, and return it with the news of how that and all else went."""
        self._usage.observe(table, now, faulty)
        self._visits.observe(table, now, faulty)
        match, journal, unheard = table.match_to_keep, self.journal, self._usage.unheard
        gist = match and (match.key, match.record, match.plan), table.settings, unheard
        company = table.people, [game.match.key for game in table.paused]
        if self._starting:
            self._starting = False
        elif (gist, company) != self._kept or table.renamings:
            first, self._kept = self._kept is None, (gist, company)
            settings: dict[str, Any] = {**to_builtins(table.settings), "unheard": unheard}
            self._save(table, settings)
            if first:
                journal.catch_up()  # or a day without visitors would lose its restart
        self._keep_faults(now)
        counts = tuple(journal.today().items())
        status = MachineStatus(not journal.fault, faulty, self._usage.silent, counts)
        paused = tuple(it._replace(number=journal.number_of(it.match.key)) for it in table.paused)
        if (status, paused, ()) == (table.status, table.paused, table.renamings):
            return table
        return replace(table, status=status, paused=paused, renamings=())

    def _save(self, table: Table, settings: dict[str, Any]) -> None:
        game = _saved(match) if (match := table.match_to_keep) else None
        if not table.config.kiosk:
            paused = {it.match.key: _saved(it.match) for it in table.paused}
            self.journal.save(game, settings, paused, table.people, table.renamings)
            if match and match.over and any(match.names):
                start_thread("league", partial(league.review_newest, self.journal, 1))
            return
        if game:  # no name that a visitor has given is stored
            names = by_seat(table.config.names, game.record.header.players)
            game = replace(game, names=for_record(names))
        self.journal.save(game, settings)

    def _keep_faults(self, now: float) -> None:
        """Nobody plays a broken exhibit, so no save would come before the breaker."""
        waited = now - self._faults_kept_at
        new = self._usage.faults != self._faults_kept and waited >= self.FAULT_SECONDS
        if new or (self._visits.out_of_order and waited >= self.OUT_OF_ORDER_SECONDS):
            self._faults_kept, self._faults_kept_at = self._usage.faults, now
            self.journal.catch_up()

    def retry(self) -> None:
        self.journal.check()


def _from_file(record: Record, settings: Settings) -> SavedGame:
    notes = record.header.notes
    real_die = settings.plan.real_die if notes.real_die is None else notes.real_die
    details = {"plan": {"seats": notes.levels, "short": notes.short}}
    return SavedGame(1, record, real_die, record.length, details)


def _match(saved: SavedGame, now: float) -> Match:
    record, game = saved.record, saved.record.header.game.name
    plan = restored_plan(Plan(game), saved.details.get("plan"), (game,))
    plan = replace(plan, players=record.header.players, real_die=saved.real_die)
    return Match(saved.key, plan, record, Draft.fresh(record.position), now, saved.inherited)


def _saved(match: Match) -> SavedGame:
    details = {"plan": to_builtins(match.plan)}
    return SavedGame(match.key, match.record, match.plan.real_die, match.inherited, details)
