"""Daily counts, and a clock that cannot be trusted."""

from contextlib import closing

import pytest

from firmware_host.journal import History, SavedGame
from firmware_host.visits import UNDATED
from tests.support.stores import (
    DAY,
    NOON,
    bytes_written,
    full_disk,
    kept_lines,
    open_journal,
    race,
    resumed_lines,
    save_games,
)

YEAR = 365 * DAY


class Clock:
    now = NOON

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


def test_a_count_waits_for_the_next_write(state, journal):
    before = bytes_written()
    journal.count("presses_roll")
    journal.count("game_seconds", 61.6)
    assert bytes_written() == before
    assert journal.today() == {"presses_roll": 1, "game_seconds": 62}
    journal.save(None, {"volume": 1})
    assert History(state).counts() == {"2026-06-15": journal.today()}


def test_counts_add_up_over_restarts(state):
    for starts in (1, 2, 3):
        with closing(open_journal(state)) as journal:
            journal.count("restarts")
            assert journal.today() == {"restarts": starts}


def test_a_day_ends_at_local_midnight(state, clock, zone):
    zone("EAST-11")
    with closing(open_journal(state, clock=clock)) as journal:
        clock.now = NOON + 3599
        journal.count("restarts")
        clock.now += 1
        assert journal.today() == {}
        journal.count("restarts", 2)
    assert History(state).counts() == {"2026-06-15": {"restarts": 1}, "2026-06-16": {"restarts": 2}}


def count_on(days, state, clock):
    with closing(open_journal(state, keep_days=3, clock=clock)) as journal:
        for day in days:
            clock.now = NOON + day * DAY
            journal.count("restarts")
            journal.catch_up()


def test_the_oldest_days_go(state, clock):
    count_on(range(6), state, clock)
    assert list(History(state).counts()) == ["2026-06-18", "2026-06-19", "2026-06-20"]


def test_a_leap_into_the_future_neither_wipes_the_counts_nor_stays_for_ever(state, clock):
    count_on([0, 1, 3650], state, clock)
    assert list(History(state).counts()) == ["2026-06-15", "2026-06-16", "2036-06-12"]
    count_on([2, 3, 4], state, clock)
    assert list(History(state).counts()) == ["2026-06-17", "2026-06-18", "2026-06-19"]


def test_impossible_dates_share_one_row_and_crowd_nothing_out(state, clock):
    count_on([0, 1, 2, -20_000, -19_999, -30_000, 10**9], state, clock)
    days = History(state).counts()
    assert list(days) == ["2026-06-15", "2026-06-16", "2026-06-17", UNDATED]
    assert days[UNDATED] == {"restarts": 4}


def test_the_days_that_wait_for_a_full_disk_are_capped_too(state, clock):
    with full_disk():
        journal = open_journal(state, keep_days=2, clock=clock)
        for _ in range(5):
            clock.now += DAY
            journal.count("restarts")
    journal.close()
    assert list(History(state).counts()) == ["2026-06-19", "2026-06-20"]


def test_games_keep_their_order_when_the_clock_jumps_both_ways(state, clock):
    times = [NOON, NOON + 9 * YEAR, 0, NOON - YEAR, NOON - YEAR]
    records = [race(seed, length=12) for seed in range(len(times))]
    for clock.now, record in zip(times, records, strict=True):
        with closing(open_journal(state, keep_games=4, clock=clock)) as journal:
            journal.save(SavedGame(1, record.previous), {})
            clock.now -= 20 * YEAR
            journal.save(SavedGame(1, record), {})
    assert kept_lines(state) == [record.lines() for record in records[1:]]
    assert resumed_lines(state) == records[-1].lines()
    started = [game.started for game in History(state).games()]
    assert started == [NOON - YEAR, NOON - YEAR, None, NOON + 9 * YEAR]


def test_what_was_counted_before_the_clock_was_set_moves_to_its_day(state, clock):
    clock.now = 0
    with closing(open_journal(state, clock=clock)) as journal:
        journal.count("restarts")
        journal.catch_up()
        assert list(History(state).counts()) == [UNDATED]
        clock.now = NOON
        journal.check()
        assert History(state).counts() == {"2026-06-15": {"restarts": 1}}


def test_a_finish_is_taken_back_on_the_day_that_it_was_counted(state, clock):
    save_games(state, race())
    clock.now += DAY
    with closing(open_journal(state, clock=clock)) as journal:
        journal.save(SavedGame(0, journal.resumed.record.previous), {})
    assert History(state).counts() == {"2026-06-15": {"games_started": 1}}


def test_lower_caps_set_a_copy_aside_once_and_say_so(state, clock, caplog):
    records = [race(seed, length=9) for seed in range(5)]
    save_games(state, *records)
    count_on([1, 2], state, clock)
    for _ in range(2):
        open_journal(state, keep_games=2, keep_days=1).close()
    [copy] = (state / "set-aside").iterdir()
    assert kept_lines(copy) == [record.lines() for record in records]
    assert kept_lines(state) == kept_lines(copy)[3:]
    assert (len(History(copy).counts()), len(History(state).counts())) == (3, 1)
    [message] = caplog.messages
    assert "3 games and 2 days" in message
    assert str(copy) in message


def test_nothing_is_dropped_while_no_copy_can_be_made(state):
    save_games(state, *(race(seed, length=9) for seed in range(5)))
    (state / "set-aside").write_text("a file in the way")
    save_games(state, race(9), keep_games=2)
    assert len(kept_lines(state)) == 6
