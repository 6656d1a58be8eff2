"""A paused game waits under its number, whatever happens to the table meanwhile."""

import shutil

from firmware_host.config import Config
from firmware_host.config.schema import HistoryConfig
from firmware_host.games import Throw
from firmware_host.journal import History
from firmware_host.records.parsing import parse_statement
from firmware_host.table.commands.game import GiveUp, Pause, Reset, Resume
from firmware_host.table.commands.moves import Decide
from tests.daemon.test_one_entry import listed
from tests.support.commands import name_seats, new_game
from tests.support.daemon_harness import DaemonHarness
from tests.support.daemon_process import Daemon
from tests.support.stores import full_disk


def begin(harness, face=4):
    harness.send(new_game("cocawount", 2))
    return harness.roll(face)


def test_a_game_comes_back_after_a_kill_with_its_die(tmp_path):
    with Daemon(tmp_path) as daemon:
        assert daemon.ask("PAUSE") == "ERR No game is on"
        daemon.do("NEW coresachi 3", "NAMES Ana, Bo, Cy", "PLAY roll")
        record, position = daemon.record(), daemon.state()["position"]
        assert daemon.ask("PAUSE") == 'OK {"number": 1}'
        assert (daemon.state()["mode"], daemon.record()) == ("setup", [])
        daemon.do("NEW cocawount 2")
        assert daemon.ask("pause") == 'OK {"number": 2}'
        daemon.do("NEW cocawount 4", "PLAY roll")
    with Daemon(tmp_path) as daemon:
        for wrong in "", "x", "-1", "3", "9" * 30, "1 2":
            assert daemon.ask(f"RESUME {wrong}").startswith("ERR ")
        daemon.do("RESUME 1")
        assert (daemon.record(), daemon.state()["position"]) == (record, position)
    assert listed(tmp_path / "state") == ["playing", "paused", "paused"]
    with Daemon(tmp_path) as daemon:
        assert daemon.record() == record
        daemon.do("RESUME 3", "RESUME 2", "RESET")
    assert listed(tmp_path / "state") == ["paused", "abandoned", "paused"]


def test_no_cap_drops_a_paused_game(tmp_path):
    config = Config(history=HistoryConfig(keep_games=2))
    with DaemonHarness(tmp_path, config) as harness:
        begin(harness, 5).send(Pause())
        for _ in range(5):
            begin(harness).send(Reset())
    with DaemonHarness(tmp_path, config) as harness:
        harness.send(Resume(1))
        assert (harness.position.die, harness.table.match.resumed) == (5, True)
        assert harness.press("forward").lines[-1] == "move 1 +5"
        begin(harness)
        assert [game.number for game in History(tmp_path).games()] == [7, 6, 1]
        for _ in range(2):
            begin(harness)
    assert [game.number for game in History(tmp_path).games()] == [9, 8]
    assert not (tmp_path / "set-aside").exists()


def test_the_league_takes_resumed_games_in_the_order_in_which_they_ended(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        for _ in range(3):
            harness.send(new_game("cocawount", 2))
            harness.send(name_seats(("Ana", "Bo")))
            harness.send(Pause())
        for number in 3, 1, 2:
            harness.send(Resume(number))
            while not harness.table.match.over:
                harness.faces.append(6)
                harness.send(Decide(Throw()))
                harness.send(Decide(parse_statement("move 1 +6")))
    ana, _ = History(tmp_path).league()
    assert [result.number for result in ana.results] == [3, 1, 2]


def test_giving_one_up_leaves_the_game_on_the_table_alone(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        begin(harness).send(Pause())
        harness.send(new_game("coresachi", 2))
        assert harness.send(GiveUp(1)) is None
        assert harness.send(Resume(1)) == "No paused game has that number"
        harness.roll(3)
    assert listed(tmp_path) == ["abandoned", "playing"]
    assert History(tmp_path).record(2).lines()[-1] == "roll 3"


def test_loading_a_paused_games_export_takes_it_up(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        begin(harness).send(Pause())
    with DaemonHarness(tmp_path, record=History(tmp_path).record(1).text()) as harness:
        assert harness.table.paused == ()
    assert listed(tmp_path) == ["playing"]


def test_paused_games_are_written_again_if_the_store_is_deleted(tmp_path):
    with DaemonHarness(tmp_path / "state") as harness:
        begin(begin(harness), 5).send(Pause())
        shutil.rmtree(tmp_path / "state")
        assert [game.number for game in harness.wait(6).table.paused] == [1]
    assert History(tmp_path / "state").record(1).lines()[-1] == "roll 5"


def test_a_pause_is_refused_past_the_limit_or_while_nothing_is_saved(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        with full_disk():
            assert begin(harness).send(Pause()) == "Not while the table cannot save"
        for _ in range(100):
            assert harness.wait(6).send(Pause()) is None
            harness.send(new_game("cocawount", 2))
        assert begin(harness).send(Pause()) == "Too many paused games: the most is 100"
        assert harness.send(Resume(1)) is None


def test_time_is_counted_before_and_after_a_pause_and_not_during_it(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        begin(harness).wait(20).press("forward").send(Pause())
        harness.wait(200).send(Resume(1))
        harness.wait(30).press("next").send(Reset())
    (counts,) = History(tmp_path).counts().values()
    assert 49 <= counts["game_seconds"] <= 52
