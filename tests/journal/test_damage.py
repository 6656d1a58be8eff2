"""A damaged store is set aside as it is, and the table starts with whatever could be read."""

import os
import random
import shutil
import sqlite3
import threading
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

import pytest

from firmware_host.journal import History, SavedGame, StorageError
from firmware_host.journal.state_files import INDEX, LOG, PAGE, STORE
from firmware_host.journal.store import Store
from tests.support.stores import (
    DAY,
    NOON,
    contents,
    fill_store,
    kept_lines,
    logged_saves,
    open_journal,
    pull_the_plug,
    race,
    restore,
    resumed_lines,
    save_games,
    steps,
)

FRAME = 24 + PAGE
GAMES = [*map(race, range(6)), race(7, length=40)]
LINES = [record.lines() for record in GAMES]


@pytest.fixture
def store(state):
    """The bytes of a sound store with six past games, a current one, settings and a count."""
    with closing(open_journal(state)) as journal:
        journal.count("restarts")
        for key, record in enumerate(GAMES):
            journal.save(SavedGame(key, record), {"volume": 1})
    return (state / STORE).read_bytes()


def overwritten(data, start, junk):
    return data[:start] + junk + data[start + len(junk) :]


def assert_the_table_works(state):
    with closing(open_journal(state)) as journal:
        journal.save(SavedGame(1, GAMES[0]), {})
        journal.wait_for_store()
        assert journal.fault is None
    assert resumed_lines(state) == LINES[0]


def test_an_emptied_store_is_a_new_one(state, store):
    restore(state, {STORE: b"", LOG: b"", INDEX: b""})
    assert resumed_lines(state) is None
    assert_the_table_works(state)


NOISE = random.Random(1).randbytes(30_000)


@pytest.mark.parametrize("names", [[STORE], [STORE, LOG, INDEX]], ids=["store", "every file"])
@pytest.mark.parametrize(
    "junk",
    [NOISE, bytes(9000), b"not a store\n", b"SQLite format 3\0" + b"\x7f" * 5000],
    ids=["noise", "zeros", "text", "noise after the mark"],
)
def test_garbage_is_set_aside_untouched(state, junk, names, caplog):
    files = dict.fromkeys(names, junk)
    restore(state, files)
    assert_the_table_works(state)
    assert contents(state / "damaged/1") == files
    assert str(state / "damaged/1") in caplog.text


def test_another_programs_database_is_set_aside(state):
    state.mkdir()
    with closing(sqlite3.connect(state / STORE)) as db:
        db.execute("CREATE TABLE games (title TEXT)")
    before = contents(state)
    assert_the_table_works(state)
    assert contents(state / "damaged/1") == before


def test_everything_is_rescued_from_behind_a_lost_first_page(state, store):
    restore(state, {STORE: overwritten(store, 0, bytes(PAGE))})
    with closing(open_journal(state)) as journal:
        assert journal.resumed.record.lines() == LINES[-1]
        assert (journal.settings, journal.today()["restarts"]) == ({"volume": 1}, 1)
    assert kept_lines(state) == LINES


def readable(state):
    history = History(state)
    found = []
    for game in history.games(None):
        with suppress(StorageError):
            found += [record.lines()] if (record := history.record(game.number)) else []
    return found


@pytest.mark.slow
def test_a_lost_page_costs_only_what_was_on_it(state, store):
    losses = []
    for start in range(0, len(store), PAGE):
        restore(state, {STORE: overwritten(store, start, NOISE[:PAGE])})
        assert resumed_lines(state) in (LINES[-1], None)
        found = readable(state)
        assert all(lines in LINES for lines in found)
        losses.append(len(LINES) - len(found))
        assert_the_table_works(state)
    assert max(losses) <= 2
    assert sum(losses) < 2 * len(GAMES)


@pytest.mark.slow
def test_a_half_written_store_keeps_its_first_half(state, store):
    kept = []
    for length in range(1, len(store), 3001):
        restore(state, {STORE: store[:length]})
        resumed = resumed_lines(state)
        assert resumed is None or resumed == LINES[-1][: len(resumed)]
        kept.append(len(readable(state)))
        assert_the_table_works(state)
        assert contents(state / "damaged/1") == {STORE: store[:length]}
    assert kept == sorted(kept)
    assert kept[-1] >= len(GAMES) - 2
    restore(state, {STORE: store[:-PAGE]})
    assert resumed_lines(state) == LINES[-1]
    assert LINES[0] in readable(state)


def test_rows_are_found_though_the_pages_that_led_to_them_are_lost(state):
    fill_store(state, 250)
    now = NOON
    with closing(open_journal(state, clock=lambda: now)) as journal:
        for now in range(NOON, NOON + 300 * DAY, DAY):
            journal.count("game_seconds", now % 1000 + 1)
    history = History(state)
    before = history.games(None), history.counts(), history.record(1).lines()
    data = (state / STORE).read_bytes()
    with closing(sqlite3.connect(state / STORE)) as db:
        roots = "SELECT rootpage FROM sqlite_master WHERE name IN ('games', 'records', 'counts')"
        for (page,) in db.execute(roots):
            data = overwritten(data, (page - 1) * PAGE, bytes(PAGE))
    restore(state, {STORE: data})
    assert resumed_lines(state) is None
    assert (history.games(None), history.counts(), history.record(1).lines()) == before


def test_a_record_that_has_lost_its_end_is_not_passed_off_as_whole(state, store):
    with closing(sqlite3.connect(state / STORE)) as db, db:
        db.execute("UPDATE records SET text = substr(text, 1, 400) WHERE number = 2")
    with pytest.raises(StorageError, match="the record of game 2 is damaged"):
        History(state).record(2)


def test_damage_that_only_a_writer_notices_is_rescued_at_once(state, store):
    restore(state, {STORE: store.replace(b"CHECK (id", b"CHECK (ix")})
    assert resumed_lines(state) == LINES[-1]
    assert kept_lines(state) == LINES


def test_a_spoilt_line_costs_the_rest_of_that_game_only(state, store):
    with closing(sqlite3.connect(state / STORE)) as db, db:
        db.execute("UPDATE lines SET text = 'roll 9' WHERE line = 31")
    assert resumed_lines(state) == steps(GAMES[-1])[30].lines()
    assert kept_lines(state)[:-1] == LINES[:-1]


@pytest.mark.slow
def test_stray_bytes_never_stop_a_table_or_crash_a_reader(state, store):
    chance = random.Random(2)
    used = [n for n, byte in enumerate(store) if byte and not 60 <= n < 64]  # not the version
    for _ in range(60):
        spoilt = bytearray(store)
        for place in chance.sample(used, chance.choice([1, 10, 100])):
            spoilt[place] = chance.randrange(256)
        restore(state, {STORE: spoilt})
        with suppress(StorageError):
            readable(state), History(state).statistics(), History(state).counts()
        assert_the_table_works(state)


def test_damage_deep_in_a_large_store_hides_only_its_own_games(state):
    fill_store(state, 600)
    data = (state / STORE).read_bytes()
    start = data.index(b'"winners"', len(data) // 2) // PAGE * PAGE
    restore(state, {STORE: overwritten(data, start, NOISE[:PAGE])})
    assert 580 < History(state).statistics().games < 600
    assert_the_table_works(state)


def test_damage_that_a_save_runs_into_is_rescued_while_play_goes_on(state, monkeypatch):
    may_begin, rescue = threading.Event(), Store.rescue
    monkeypatch.setattr(Store, "rescue", lambda store: may_begin.wait(60) and rescue(store))
    fill_store(state, 300)
    with closing(sqlite3.connect(state / STORE)) as db:
        ((page,),) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'counts'")
    data = overwritten((state / STORE).read_bytes(), (page - 1) * PAGE, NOISE[:PAGE])
    restore(state, {STORE: data})
    with closing(open_journal(state)) as journal:
        journal.save(SavedGame(1, GAMES[-1].previous), {})
        journal.save(SavedGame(1, GAMES[-1]), {})
        journal.check()
        assert "being rescued" in journal.fault
        may_begin.set()
        journal.wait_for_store()
        assert journal.fault is None
        assert History(state).record(301).lines() == LINES[-1]
        assert History(state).counts() == {"2026-06-15": {"games_started": 1}}
    assert contents(state / "damaged/1")[STORE] == data


@pytest.mark.slow
def test_a_log_cut_at_every_length_gives_each_save_whole_or_not_at_all(state):
    ends = logged_saves(state, GAMES[-1], saves=2)
    history = History(state)
    for length in range(ends[-1], -1, -1):
        os.truncate(state / LOG, length)
        assert history.games(1)[0].length == 38 + sum(end <= length for end in ends)


def test_a_table_starts_on_a_cut_log_with_the_last_whole_save(state):
    ends = logged_saves(state, GAMES[-1], saves=3)
    files = contents(state)
    frames = range(32, ends[-1] + 1, FRAME)
    for length in {0, 1, *(edge + off for edge in frames for off in (-1, 0, 1, 24, 2000))}:
        restore(state, {**files, LOG: files[LOG][:length]})
        whole = 37 + sum(end <= length for end in ends)
        assert resumed_lines(state) == steps(GAMES[-1])[whole].lines()
        assert not (state / "damaged").exists()


def test_a_log_is_rescued_though_its_store_was_emptied(state, journal):
    journal.save(SavedGame(1, GAMES[-1]), {})
    pull_the_plug(journal, state)
    (state / STORE).write_bytes(b"")
    before = contents(state)
    assert resumed_lines(state) == LINES[-1]
    assert contents(state / "damaged/1") == before


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("renames", range(5))
def test_a_power_cut_during_a_rescue_loses_nothing(state, store, monkeypatch, renames):
    files = {STORE: overwritten(store, 0, bytes(100)), LOG: b"", INDEX: b""}
    restore(state, files)
    rename, done = Path.rename, count()

    def failing(source, target):
        if next(done) == renames:
            raise PowerCut
        return rename(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", failing)
        with pytest.raises(PowerCut):
            open_journal(state)
    after = state.with_name("after")  # the dead journal's lock stays on the old directory
    shutil.copytree(state, after)
    assert resumed_lines(after) == LINES[-1]
    assert kept_lines(after) == LINES
    assert contents(max((after / "damaged").iterdir())) == files


@pytest.mark.slow
def test_only_the_first_and_the_newest_damaged_stores_are_kept(state):
    state.mkdir()
    for n in range(1, 12):
        (state / STORE).write_text(f"garbage {n}")
        assert resumed_lines(state) is None
    kept = {data.decode() for data in contents(state / "damaged").values()}
    assert kept == {f"garbage {n}" for n in (1, 8, 9, 10, 11)}


def test_an_earlier_game_that_was_taken_up_is_still_on_after_a_rescue(state):
    save_games(state, GAMES[-1], GAMES[0])
    with closing(open_journal(state)) as journal:
        journal.save(journal.load(SavedGame(1, History(state).record(1))), {})
    restore(state, {STORE: overwritten((state / STORE).read_bytes(), 0, bytes(PAGE))})
    assert resumed_lines(state) == LINES[-1]
    assert kept_lines(state) == [LINES[-1], LINES[0]]
