"""The journal: start-up and saving against the size of history, and a log cut at every length."""

import os
import tempfile
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

from firmware_host.journal import History, SavedGame
from firmware_host.journal.state_files import LOG, PAGE, STORE
from tests.benchmarks.support import Report, on_disk
from tests.support.stores import (
    bytes_written,
    contents,
    fill_store,
    logged_saves,
    long_game,
    open_journal,
    race,
    restore,
    resumed_lines,
    save_games,
    steps,
)

MANY = 10_000
ROUNDS = 200


def seconds(action):
    started = perf_counter()
    action()
    return perf_counter() - started


def side_by_side(*measures, rounds=ROUNDS):
    """Each one's median. They take turns, so that a busy moment falls on all alike."""
    taken = [[measure() for measure in measures] for _ in range(rounds)]
    return [median(column) for column in zip(*taken, strict=True)]


def start(directory):
    started = perf_counter()
    with closing(open_journal(directory)) as journal:
        assert journal.resumed
        assert not journal.fault
        return perf_counter() - started


def starting(report, scratch):
    for games in (10, MANY):
        fill_store(scratch / str(games), games - 1)
        save_games(scratch / str(games), race(length=60))
    starts = (partial(start, scratch / str(games)) for games in (10, MANY))
    few, many = side_by_side(*starts, rounds=1000)
    report.figure("Opening the store and resuming, 10 games", f"{few * 1000:.2f} ms")
    report.figure(f"The same with {MANY:,} games", f"{many / few:.2f}x")


def saving(report, scratch):
    with ExitStack() as stack:

        def saver(length):
            journal = stack.enter_context(closing(open_journal(scratch / f"line {length}")))
            games = (SavedGame(1, record) for record in steps(long_game(length))[-2 * ROUNDS - 1 :])
            journal.save(next(games), {})
            return lambda: seconds(partial(journal.save, next(games), {}))

        def append():
            file.write(b"roll 2\n")
            os.fdatasync(file.fileno())

        file = stack.enter_context((scratch / "plain").open("wb", buffering=0))
        savers = saver(2 * ROUNDS), saver(5000 + ROUNDS)
        early, late, bare = side_by_side(*savers, partial(seconds, append))
        before = bytes_written()
        for _ in range(ROUNDS):
            savers[1]()
        written = (bytes_written() - before) / ROUNDS
    report.figure("A save, against appending a line and syncing it", f"{early / bare:.2f}x")
    report.figure("A save near line 5,000, against one near line 100", f"{late / early:.2f}x")
    report.figure("Written for each save", f"{written / 1000:.1f} kB")


def a_full_history(report, scratch):
    full = scratch / str(MANY)
    report.figure(f"A store of {MANY:,} games", f"{(full / STORE).stat().st_size / 1e6:.1f} MB")
    report.figure("Adding up its statistics", f"{seconds(History(full).statistics):.2f} s")
    with (full / STORE).open("r+b") as file:
        file.write(bytes(8 * PAGE))  # the header, and the root of every table
    took = seconds(lambda: resumed_lines(full))
    rescued = History(full).statistics().games
    report.figure("Rescuing it, its first 32 kB lost", f"{rescued:,} games in {took:.1f} s")


def cut_logs(report, scratch):
    state, record = scratch / "cut", race(length=6)
    ends = logged_saves(state, record, saves=2)
    files, expected = contents(state), [step.lines() for step in steps(record)[-3:]]
    wrong = 0
    for length in range(ends[-1] + 1):
        restore(state, {**files, LOG: files[LOG][:length]})
        wrong += resumed_lines(state) != expected[sum(end <= length for end in ends)]
    measure = f"Wrong games after a start on each of a log's {ends[-1] + 1:,} lengths"
    report.target(measure, wrong, "none", not wrong)


if __name__ == "__main__":
    with Report() as report, on_disk() as scratch:
        for part in (starting, saving, a_full_history):
            part(report, scratch)
        with tempfile.TemporaryDirectory(dir="/dev/shm") as in_memory:
            cut_logs(report, Path(in_memory))
