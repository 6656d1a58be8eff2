"""One game is one entry in the history, and the counts agree with it."""

import socket
from collections import Counter

import pytest

from firmware_host.config import Config, KioskConfig
from firmware_host.daemon import opening_hours
from firmware_host.journal import History
from firmware_host.table import Player
from firmware_host.visits import UNDATED
from tests.support.daemon_harness import DaemonHarness
from tests.support.programs import tableside
from tests.support.stores import resumed_lines

BEGUN = "game cocawount\nplayers 2\nroll 4\nmove 1 +4\n"
OTHER = "game coresachi\nplayers 3\nroll 2\n"
NEARLY_WON = "game cocawount\nplayers 2\nsetup 99 0 turn 1\nroll 6\n"


def listed(directory):
    """Each game's state, oldest first, having checked the counts against them."""
    history = History(directory)
    states = [game.state for game in reversed(history.games(None))]
    counts = sum(map(Counter, history.counts().values()), Counter())
    assert [counts[f"games_{name}"] for name in ("started", "finished", "abandoned")] == [
        len(states),
        states.count("finished"),
        states.count("abandoned"),
    ]
    return states


def load(directory, record):
    with DaemonHarness(directory, record=record) as harness:
        return harness.table.match


def test_a_loaded_game_is_listed_at_once(tmp_path):
    with DaemonHarness(tmp_path, record=BEGUN):
        assert listed(tmp_path) == ["playing"]


def test_a_start_that_fails_abandons_nothing(tmp_path):
    state, file = tmp_path / "state", tmp_path / "other.txt"
    load(state, BEGUN)
    file.write_text(OTHER)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        web = f"127.0.0.1:{taken.getsockname()[1]}"
        done = tableside("run", "--virtual", "--state-dir", state, "--load", file, "--web", web)
    assert "cannot listen" in done.stderr
    assert (listed(state), resumed_lines(state)) == (["playing"], BEGUN.splitlines())


@pytest.mark.parametrize("record", [BEGUN, "game cocawount\nplayers 2"])
def test_loading_the_same_file_again_buys_no_second_roll(tmp_path, record):
    with DaemonHarness(tmp_path, record=record) as harness:
        lines = harness.roll(5).table.match.record.lines()
    assert load(tmp_path, record).record.lines() == lines
    assert listed(tmp_path) == ["playing"]


def test_an_earlier_game_is_taken_up_under_its_own_number(tmp_path):
    with DaemonHarness(tmp_path, record=BEGUN) as harness:
        exported = History(tmp_path).record(1).text()
        harness.roll(5)
    load(tmp_path, OTHER)
    with DaemonHarness(tmp_path, record=exported) as harness:
        harness.tap("forward").roll(3).tap("forward undo")
    assert listed(tmp_path) == ["playing", "abandoned"]
    assert resumed_lines(tmp_path)[-3:] == ["roll 5", "move 1 +5", "roll 3"]
    with DaemonHarness(tmp_path) as harness:
        harness.hold("undo").tap("next roll").wait(1).tap("roll").roll(3)
    assert listed(tmp_path) == ["abandoned", "abandoned", "playing"]
    assert History(tmp_path).record(1).lines()[-1] == "roll 3"


def test_an_export_keeps_its_die_and_seats_at_another_table_and_comes_home_longer(tmp_path):
    home, away = tmp_path / "home", tmp_path / "away"
    load(home, "#: die real\n#: seats person hard\n" + BEGUN)
    exported = History(home).record(1).text()
    plan = load(away, exported).plan
    assert (plan.real_die, plan.seats[:2]) == (True, (Player.PERSON, Player.HARD))
    assert load(home, exported + "roll 2").record.lines()[-1] == "roll 2"
    assert listed(home) == listed(away) == ["playing"]


def test_an_export_that_was_edited_to_go_another_way_is_another_game(tmp_path):
    load(tmp_path, BEGUN)
    edited = History(tmp_path).record(1).text().replace("roll 4\nmove 1 +4", "roll 3")
    assert load(tmp_path, edited).position.die == 3
    assert listed(tmp_path) == ["abandoned", "playing"]


def test_a_typed_position_can_be_played_again_once_it_is_put_away(tmp_path):
    with DaemonHarness(tmp_path, record=NEARLY_WON) as harness:
        harness.tap("forward")
    assert load(tmp_path, NEARLY_WON).over
    load(tmp_path, OTHER)
    assert not load(tmp_path, NEARLY_WON).over
    assert listed(tmp_path) == ["finished", "abandoned", "playing"]


def test_a_new_game_that_is_undone_leaves_no_trace(tmp_path):
    with DaemonHarness(tmp_path, record=BEGUN) as harness:
        harness.roll(5).hold("undo").tap("next roll").wait(1).tap("roll")
        assert harness.table.match.record.length == 0
        harness.wait(1).tap("undo forward")
    assert listed(tmp_path) == ["playing"]
    assert resumed_lines(tmp_path)[-2:] == ["roll 5", "move 1 +5"]
    assert History(tmp_path).statistics().dice[0].rolls == 1


def test_a_rematch_that_is_undone_leaves_no_trace(tmp_path):
    with DaemonHarness(tmp_path, record=NEARLY_WON) as harness:
        assert harness.tap("forward roll undo").table.match.over
        assert dict(harness.table.status.counts)["games_finished"] == 1
    assert listed(tmp_path) == ["finished"]


def test_a_correction_in_mid_turn_is_kept_and_its_roll_counted_once(tmp_path):
    with DaemonHarness(tmp_path, record=BEGUN) as harness:
        harness.roll(5).hold("undo").go_to("Correct position").tap("roll forward roll")
        lines = harness.lines
    assert lines[-4].startswith("setup")
    assert resumed_lines(tmp_path)[-4:] == lines[-4:]
    assert History(tmp_path).statistics().dice[0].rolls == 1  # the file's 4 is not the table's


def test_a_finish_that_is_undone_is_not_counted_twice_after_a_restart(tmp_path):
    with DaemonHarness(tmp_path, record=NEARLY_WON) as harness:
        harness.tap("forward").wait(3).tap("undo")
    assert listed(tmp_path) == ["playing"]
    with DaemonHarness(tmp_path) as harness:
        harness.tap("forward")
    assert listed(tmp_path) == ["finished"]


@pytest.mark.parametrize("trusted", [False, True])
def test_a_kiosk_dates_nothing_by_a_clock_that_it_does_not_trust(tmp_path, monkeypatch, trusted):
    monkeypatch.setattr(opening_hours, "trusted", lambda *_: trusted)
    kiosk = Config(kiosk=KioskConfig(enabled=True, hours=("00:00-24:00",)))
    with DaemonHarness(tmp_path, kiosk, BEGUN):
        [day], [game] = History(tmp_path).counts(), History(tmp_path).games()
    assert (day != UNDATED, game.started is not None) == (trusted, trusted)
