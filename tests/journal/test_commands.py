"""`tableside games`, `stats` and `counts`."""

import csv
import io
import json
import os
import shutil
from pathlib import Path

import pytest

from firmware_host.cli import options
from firmware_host.cli.main import main
from firmware_host.games import COCAWOUNT, Roll
from firmware_host.journal import SavedGame
from firmware_host.journal.state_files import STORE
from firmware_host.records import Header, Record, read_record
from tests.support.games import record_of
from tests.support.programs import ROOT, tableside
from tests.support.stores import contents, fill_store, long_game, read_only, save_games

RELEASED = Path(__file__).parent / "fixtures/1.0.0"
each_command = pytest.mark.parametrize("command", ["games", "games 1", "stats", "counts"])


@pytest.fixture
def ask(state, capsys):
    def ask(words, status=0):
        assert main([*words.split(), "--state-dir", str(state)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return ask


@pytest.fixture
def released(state):
    shutil.copytree(RELEASED / "store", state)
    return json.loads((RELEASED / "holds.json").read_text())


def test_games_are_listed_newest_first(ask, released):
    assert ask("games").splitlines() == [
        "No.  Started           Game       Die         Players and result",
        "  6  2026-06-16 12:00  Cocawount  electronic  Zoë, Bo, Computer: in play",
        "  5  2026-06-16 12:00  Cocawount  electronic  2 players: abandoned",
        "  4  2026-06-16 12:00  Coresachi  real        2 players: abandoned",
        "  3  2026-06-15 12:00  Cocawount  real        7 players: won by seat 1",
        "  2  2026-06-15 12:00  Coresachi  electronic  3 players: a draw between seat 2 and seat 3",
        "  1  2026-06-15 12:00  Cocawount  electronic  2 players: won by seat 2",
    ]


def test_a_long_list_stops_at_twenty_and_says_so(ask, state, capsys):
    fill_store(state, 25)
    assert len(ask("games --all --json").splitlines()) == 25
    main(["games", "--json", "--state-dir", str(state)])
    out, note = capsys.readouterr()
    assert [json.loads(line)["number"] for line in out.splitlines()] == list(range(25, 5, -1))
    assert "--all" in note


def test_any_game_is_exported_as_its_record(ask, released):
    for game in released["games"]:
        assert read_record(ask(f"games {game['number']}")).lines() == game["record"]
        assert game.items() <= json.loads(ask(f"games {game['number']} --json")).items()
    assert "there is no game 7" in ask("games 7", status=1)


def test_an_export_tells_the_die_and_the_computer_seats(ask, released):
    notes = read_record(ask("games last")).header.notes
    assert (notes.real_die, notes.levels) == (False, (0, 0, 2))


def test_a_running_tables_game_is_exported_whole_in_any_locale(state, journal):
    record = record_of("game cocawount", "players 2", "names Zoë, 李", "roll 4")
    journal.save(SavedGame(1, record), {})
    ascii_only = {**os.environ, "PYTHONIOENCODING": "ascii"}
    exported = tableside("games", "last", "--state-dir", state, env=ascii_only, cwd=ROOT)
    assert read_record(exported.stdout).lines() == record.lines()
    journal.save(SavedGame(1, record.previous), {})
    assert journal.fault is None


@pytest.mark.parametrize("word", ["first", "1.5", "9" * 5000, "-1"], ids=lambda word: word[:5])
def test_a_wrong_number_is_a_wrong_call(ask, word, capsys):
    with pytest.raises(SystemExit, match="2"):
        ask(f"games {word}")
    assert "expected a number" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["games", "games 1", "games --json", "games 1 --json"])
def test_a_name_cannot_steer_the_terminal(ask, state, command):
    header = Header(COCAWOUNT, 2, ("\x1b[2J{0}\x9b", "Bo\u202e\r\nroll 6"))
    save_games(state, Record.begin(header).play(Roll(2)))
    lines = ask(command).split("\n")
    assert all(line.isprintable() and line != "roll 6" for line in lines)
    assert any("[2J{0}" in line for line in lines)


def test_stats_say_when_there_are_too_few_rolls(ask, state, journal):
    record = record_of("game cocawount", "players 2", "roll 1", "roll 4")
    journal.save(SavedGame(1, record, real_die=True), {})
    assert ask("stats").splitlines() == [
        "Cocawount, 2 players: 1 game, 0 finished",
        "  Seat   1  2",
        "  Wins   0  0",
        "  Busts  1  0",
        "",
        "Real d6, as entered: 2 rolls",
        "  Face   1  2  3  4  5  6",
        "  Rolls  1  0  0  1  0  0",
        "  Too few rolls to tell: the test needs at least 30.",
    ]


def test_stats_call_out_a_rigged_die(ask, state):
    save_games(state, long_game(120))
    assert ask("stats").splitlines()[-2:] == [
        "  About 10 of each expected. Chi-square 300.0 with 5 degrees of freedom, p < 0.001.",
        "  Suspect: a fair die is this uneven less than once in 1,000 tests.",
    ]
    (die,) = json.loads(ask("stats --json"))["dice"]
    assert (die["faces"], die["entered"], die["verdict"]) == ([0, 60, 0, 0, 0, 0], False, "suspect")


def test_counts_have_a_row_for_each_day(ask, released):
    assert ask("counts").split("\r\n") == [
        "day,games_started,games_finished,games_abandoned,game_seconds,presses_roll,presses_stop,"
        "presses_back,presses_forward,presses_next,presses_undo,restarts,device_faults,"
        "stuck_buttons",
        "2026-06-15,3,0,0,0,60,0,0,0,0,0,0,0,0",
        "2026-06-16,3,0,0,0,150,0,0,0,0,0,0,0,0",
        "",
    ]


def test_no_cell_is_taken_for_a_formula(ask, journal):
    for name in ("=1+1", "+1", "-1", "@A1", "\t=1", "a;=1", 'b",=1', "presses_staff"):
        journal.count(name)
    journal.catch_up()
    heading, row = csv.reader(io.StringIO(ask("counts")))
    others = ["'\\t=1", "'+1", "'-1", "'=1+1", "'@A1", "a =1", 'b",=1', "presses_staff"]
    assert (heading[-8:], row[-8:]) == (others, ["1"] * 8)


def test_a_table_with_no_games_says_so(ask, state):
    state.mkdir()
    assert ask("games") == ask("stats") == f"No games yet in {state}.\n"
    assert ask("games --json") == ""
    assert json.loads(ask("stats --json")) == {"games": 0, "results": [], "dice": []}
    assert ask("counts").count("\n") == 1
    assert "no games yet" in ask("games last", status=1)
    assert contents(state) == {}


@each_command
@pytest.mark.parametrize("left", ["unplugged", "stopped"])
def test_reading_changes_nothing_and_needs_no_right_to_write(ask, state, released, command, left):
    if left == "stopped":
        save_games(state)
    before, answer = contents(state), ask(command)
    assert contents(state) == before
    with read_only(state):
        assert ask(command) == answer


@each_command
def test_what_cannot_be_read_is_named(ask, state, command):
    assert f"{state}: No such file or directory" in ask(command, status=1)
    state.touch()
    assert f"{state}: Not a directory" in ask(command, status=1)
    state.unlink()
    state.mkdir()
    (state / STORE).write_text("garbage")
    assert "the store is damaged" in ask(command, status=1)
    assert contents(state) == {STORE: b"garbage"}


def test_the_services_games_are_found_by_a_user_who_has_none(state, released, monkeypatch, capsys):
    monkeypatch.setattr(options, "SYSTEM_STATE", state)
    monkeypatch.setenv("XDG_STATE_HOME", str(state.parent / "home"))
    with read_only(state):
        assert main(["games", "last"]) == 0
    assert read_record(capsys.readouterr().out).lines() == released["games"][-1]["record"]
