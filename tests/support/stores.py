"""State directories for tests and benchmarks to start from, and ways for storage to go bad."""

import os
import random
import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

from firmware_host.common.names import Person
from firmware_host.common.structs import replace
from firmware_host.games import COCAWOUNT, GAMES, Move, Roll, Step
from firmware_host.journal import History, Journal, SavedGame, database
from firmware_host.journal.game_entry import GameEntry
from firmware_host.journal.people import write_people
from firmware_host.journal.state_files import LOG, STORE
from firmware_host.records import Header, Record
from tests.support.games import random_game

NOON = 1_781_524_800  # 15 June 2026, UTC
DAY = 86_400
NOBODY = 65534


def open_journal(directory, keep_games=10_000, keep_days=1100, clock=lambda: NOON):
    return Journal(directory, keep_games, keep_days, clock=clock)


def steps(record):
    """The record as it stood after each statement, from the opening position on."""
    return list(record.rewind())[::-1]


def race(seed=1, length=100_000):
    return random_game(COCAWOUNT, 3, seed, length)


def long_game(length):
    """A game that goes nowhere: one chip steps to and fro."""
    record = Record.begin(Header(COCAWOUNT, 2))
    cycle = [Roll(2), Move((Step(1, +2),)), Roll(2), Move((Step(1, -2),))]
    for n in range(length):
        record = record.play(cycle[n % len(cycle)])
    return record


def save_games(directory, *records, **options):
    """Store each record as a game, the last one being current."""
    with closing(open_journal(directory, **options)) as journal:
        for key, record in enumerate(records, 1):
            journal.save(SavedGame(key, record), {})


def fill_store(directory, games, people=(), most_players=4):
    """Add this many finished games, none current, in one go. Twelve real games take turns."""
    chance = random.Random(1)
    open_journal(directory).close()
    changes = []
    for seed, game in enumerate([*GAMES.values()] * 6):
        record = random_game(game, 2 + seed % (most_players - 1), seed)
        entry = GameEntry.begin(SavedGame(1, record, details={"seats": [0] * (2 + seed % 3)}), NOON)
        entry.leave()
        changes.append(entry.change())
    with closing(sqlite3.connect(directory / STORE)) as db, db:
        write_people(db, map(Person, people))
        for n in range(games):
            change = changes[n % len(changes)]
            heading = replace(change.summary.heading, uid=os.urandom(8).hex())
            if people:
                names = tuple(chance.sample(people, heading.players))
                heading = replace(heading, names=names, started=NOON + n * DAY // 10)
            database.write_past(
                db, change._replace(summary=replace(change.summary, heading=heading))
            )


def save_counts(directory, days):
    open_journal(directory).close()
    with closing(sqlite3.connect(directory / STORE)) as db, db:
        for day, counts in days.items():
            database.add_counts(db, day, counts, keep_days=1100)


def resumed_lines(directory):
    """The game that a table would come back to, on a store that must be fit to save to."""
    with closing(open_journal(directory)) as journal:
        assert journal.fault is None
        return journal.resumed and journal.resumed.record.lines()


def kept_lines(directory):
    """Every listed game's record, oldest first."""
    history = History(directory)
    return [history.record(game.number).lines() for game in reversed(history.games(None))]


def logged_saves(directory, record, saves):
    """Cut the power with a record's last statements in the log. Its length after each of them."""
    first, *later = steps(record)[-saves - 1 :]
    save_games(directory, first)
    journal = open_journal(directory)
    resumed, ends = journal.resumed.record, []
    for step in later:
        resumed = resumed.play(step.last)
        journal.save(SavedGame(0, resumed), {})
        ends.append((directory / LOG).stat().st_size)
    pull_the_plug(journal, directory)
    return ends


def restore(directory, files):
    """Make a directory hold exactly these `contents`."""
    shutil.rmtree(directory, ignore_errors=True)
    directory.mkdir()
    for name, data in files.items():
        (directory / name).write_bytes(data)


def bytes_written():
    """By this thread so far, as the kernel counts them."""
    return int(Path("/proc/thread-self/io").read_text().split()[3])


def contents(directory):
    """Every file's bytes. A process that reads its own open store loses SQLite's locks on it."""
    files = (path for path in directory.rglob("*") if path.is_file())
    return {str(path.relative_to(directory)): path.read_bytes() for path in files}


def pull_the_plug(journal, directory):
    """End a journal, leaving its files as they were while it ran."""
    image = directory.with_name(directory.name + ".image")
    shutil.copytree(directory, image)
    journal.close()
    shutil.rmtree(directory)
    image.rename(directory)


@contextmanager
def full_disk(room=0):
    """The kernel refuses this process every write past `room` bytes of a file, even as root."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(directory):
    """Nothing there may be written. Root acts as nobody meanwhile, who must be able to reach it."""
    modes = {path: path.stat().st_mode for path in (directory, *directory.rglob("*"))}
    for path in modes:
        path.chmod(0o555 if path.is_dir() else 0o444)
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        for path, mode in modes.items():
            path.chmod(mode)


def mount(*arguments, program="mount"):
    """Whether this user was allowed to."""
    found = shutil.which(program)
    return bool(found) and not subprocess.run([found, *arguments], capture_output=True).returncode
