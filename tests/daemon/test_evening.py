"""The scores outlast restarts and pauses, and tonight's does not outlast the night."""

import shutil
import time

import pytest

from firmware_host.config import Config
from firmware_host.config.schema import GeneralConfig, KioskConfig
from firmware_host.daemon.persistence import Persistence
from firmware_host.journal import History, Journal
from firmware_host.table import Button, Plan, Press, evening
from firmware_host.table.commands.game import Pause, Reset, Resume, StartGame
from firmware_host.table.commands.people import Forget, Rename
from tests.support.commands import name_seats, new_game
from tests.support.daemon_harness import DaemonHarness
from tests.support.evenings import win, wins
from tests.support.screen_reading import reads

SERIES = StartGame(Plan("cocawount", short=True, fair=True, series=2))


def series(harness):
    return [line.wins for line in evening.series(harness.table.match).seated]


def one_game(harness):
    harness.send(SERIES)
    harness.send(name_seats(("Zuleika", "Bo")))
    return win(harness, 1)


def stored(directory):
    return b"".join(path.read_bytes() for path in directory.glob("tableside.db*"))


@pytest.mark.parametrize(("before", "after"), [("", "roll"), ("stop", "roll"), ("roll", "")])
def test_the_scores_survive_a_power_cut(tmp_path, before, after):
    with DaemonHarness(tmp_path / "on") as harness:
        one_game(harness).tap(before)
        shutil.copytree(tmp_path / "on", tmp_path / "cut")
    with DaemonHarness(tmp_path / "cut") as harness:
        assert harness.tap(after).position.pieces == (64, 60)
        assert not harness.table.match.begun
        assert wins(harness) == series(harness) == [1, 0]
        assert evening.series_winners(win(harness, 1).table.match) == (1,)


def test_undo_after_a_restart_takes_the_point_back(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        one_game(harness)
    with DaemonHarness(tmp_path) as harness:
        assert wins(harness.tap("undo")) == series(harness) == [0, 0]


def test_a_series_is_paused_with_its_game_while_others_are_played(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        one_game(harness).tap("roll").send(Pause())
        assert series(harness.tap("roll")) == [0, 0]
        win(harness, 2).send(Rename("Zuleika", "Zu"))
    with DaemonHarness(tmp_path) as harness:
        harness.send(Resume(harness.table.paused[0].number))
        assert (series(harness), wins(harness)) == ([1, 0], [1, 1])
        assert series(win(harness, 2).tap("stop roll")) == [1, 1]


@pytest.mark.parametrize(("hours", "expected"), [(5, [1, 0]), (7, [0, 0]), (None, [1, 0])])
def test_a_night_with_the_power_off_ends_tonight_but_no_series(
    tmp_path, monkeypatch, hours, expected
):
    with DaemonHarness(tmp_path) as harness:
        one_game(harness).tap("roll")
    monkeypatch.setattr(Journal, "wall_time", lambda _: hours and int(time.time()) + 3600 * hours)
    with DaemonHarness(tmp_path) as harness:
        assert (wins(harness), series(harness)) == (expected, [1, 0])


def test_a_night_with_the_power_on_ends_tonight_without_a_clock(tmp_path, monkeypatch):
    monkeypatch.setattr(Journal, "wall_time", lambda _: None)
    monkeypatch.setattr(Persistence, "NIGHT_SECONDS", 60)
    with DaemonHarness(tmp_path) as harness:
        assert wins(one_game(harness).wait(50)) == [1, 0]
        assert wins(harness.wait(20)) == [0, 0]


def test_a_forgotten_name_leaves_the_stored_scores(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        win(one_game(harness).tap("roll"), 2).tap("roll").send(Pause())
        harness.send(Forget("Zuleika"))
    assert b"Zuleika" not in stored(tmp_path)


def test_a_kiosk_stores_no_score(tmp_path):
    with DaemonHarness(tmp_path, Config(kiosk=KioskConfig(enabled=True))) as harness:
        harness.send(new_game("cocawount", 2))
        harness.send(name_seats(("Zuleika", "Bo")))
        assert wins(win(harness, 1)) == [1, 0]
    assert b"Zuleika" not in stored(tmp_path)


def test_a_damaged_score_is_no_score(tmp_path):
    journal = Journal(tmp_path, 10, 10)
    journal.save(None, {"tonight": [1, [["Ana", "x"]]], "series": 3, "scored_at": "noon"})
    journal.close()
    with DaemonHarness(tmp_path) as harness:
        assert wins(one_game(harness)) == [1, 0]


def test_an_exported_fair_start_is_known_for_one(tmp_path):
    config = Config(table=GeneralConfig(start="fair"))
    with DaemonHarness(tmp_path / "home", config) as harness:
        harness.send(new_game("cocawount", 2))
        win(harness, 1)
    with DaemonHarness(
        tmp_path / "away", record=History(tmp_path / "home").record(1).text()
    ) as away:
        assert away.tap("roll").position.pieces == (4, 0)


def test_a_new_cards_first_roll_names_the_game_and_asks_how_many_play(tmp_path):
    with DaemonHarness(tmp_path):
        pass
    with DaemonHarness(tmp_path) as harness:
        for down in True, False, True, False:  # a double tap
            harness.rig.press("roll", down)
            harness.wait(0.08)
        assert reads(harness.panel(), "Cocawount for 2")
        assert reads(harness.panel(), "How many play?")
        assert harness.tap("forward roll").lines == ["game cocawount", "players 3"]
        harness.send(Reset())
    with DaemonHarness(tmp_path) as harness:
        assert harness.tap("roll").lines == ["game cocawount", "players 3"]


def test_a_script_starts_a_new_card_with_one_press(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        harness.send(Press(Button.ROLL))
        assert harness.lines == ["game cocawount", "players 2"]


def test_a_table_from_an_earlier_release_starts_with_one_press(tmp_path):
    journal = Journal(tmp_path, 10, 10)
    journal.save(None, {"plan": {"game": "cocawount", "players": 4}})
    journal.close()
    with DaemonHarness(tmp_path) as harness:
        assert harness.tap("roll").lines == ["game cocawount", "players 4"]


def test_a_series_that_a_resumed_game_puts_aside_outlasts_a_restart(tmp_path):
    with DaemonHarness(tmp_path, record="game coresachi\nplayers 2\nroll 3") as harness:
        harness.send(Pause())
        harness.send(StartGame(Plan("cocawount", 2, short=True, series=3), ("Ana", "Bo")))
        assert not win(harness, 1).send(Resume(harness.table.paused[0].number))
    with DaemonHarness(tmp_path) as harness:
        (game,) = harness.table.paused
        assert (harness.position.die, game.match.series.games) == (3, 1)
