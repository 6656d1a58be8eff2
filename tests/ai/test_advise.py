"""`tableside advise`, as a script sees it."""

import json

import pytest

from firmware_host.games import GAMES, PLAYERS
from firmware_host.records import read_record
from tests.support.games import random_game
from tests.support.programs import tableside

COCAWOUNT = "game cocawount\nplayers 2\n"
RECORDS = {
    "roll": COCAWOUNT,
    "move": COCAWOUNT + "roll 4\n",
    "again": COCAWOUNT + "roll 4\nmove 1 +4\n",
    "stop": COCAWOUNT + "setup 10 9 turn 1\n" + "roll 6\nmove 1 +6\n" * 8,
    "won": COCAWOUNT + "setup 3 98 turn 2\nroll 4\nmove 2 +4\n",
    "drawn": "game coresachi\nplayers 3\nsetup 45 out 45 coins 44 turn 1\nroll 3\n",
    "last-two": "game coresachi\nplayers 4\nsetup out 32 out 47 coins 30 turn 4\nroll 1\n",
    "three": "game cocawount\nplayers 3\nnames Ana, Bo, Cy\nfirst 2\n",
    "illegal": COCAWOUNT + "roll 7\n",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("records")
    for name, text in RECORDS.items():
        (folder / name).write_text(text)
    return folder


def answers(folder, *files, status=0, **options):
    done = tableside("advise", *files, "--json", cwd=folder, **options)
    assert (done.returncode, done.stderr) == (status, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_every_phase_has_its_kind_of_line(folder):
    found = answers(folder, "roll", "move", "again", "stop")
    assert [answer["best"] for answer in found] == ["roll", "move 1 +4", "roll", "stop"]
    assert found[0] == {
        "best": "roll",
        "chances": pytest.approx([0.4594, 0.5406], abs=1e-4),
        "exact": True,
    }


def test_a_finished_game_has_no_best_and_a_draw_is_split(folder):
    assert answers(folder, "won", "drawn") == [
        {"best": None, "chances": [0, 1], "exact": True},
        {"best": None, "chances": [0.5, 0, 0.5], "exact": True},
    ]


def test_it_is_exact_for_the_last_two_and_an_estimate_for_more(folder):
    last_two, three = answers(folder, "last-two", "three")
    assert last_two == {"best": "move 2 -1", "chances": [0, 0, 0, 1], "exact": True}
    assert three["exact"] is False


def test_a_fault_takes_its_files_place_and_the_rest_are_judged(folder):
    files = ["illegal", "missing", "-", "won"]
    illegal, missing, piped, won = answers(folder, *files, status=1, stdin=COCAWOUNT.encode())
    assert illegal == {"error": "the die shows 1 to 6, not 7", "line": 3}
    assert "No such file" in missing["error"]
    assert (piped["best"], won["best"]) == ("roll", None)


def test_no_file_is_a_wrong_call():
    assert tableside("advise").returncode == 2


def test_people_get_names_and_percentages(folder):
    done = tableside("advise", "roll", "illegal", "won", "three", cwd=folder)
    assert done.stdout.startswith(
        'roll: best for seat 1 is "roll"; the chances are exact\n'
        "   45.9%  seat 1\n   54.1%  seat 2\n"
        "won: the game is over\n"
        "    0.0%  seat 1\n  100.0%  seat 2\n"
        'three: best for Bo (seat 2) is "roll"; the chances are estimated\n'
    )
    assert done.stderr == "illegal:3: the die shows 1 to 6, not 7\n"


def test_the_best_line_can_always_be_added_to_the_record(tmp_path):
    games = [random_game(game, n, seed=n, limit=90) for game in GAMES.values() for n in PLAYERS]
    texts = [link.text() for game in games for link in list(game.rewind())[1:16]]
    for number, text in enumerate(texts):
        (tmp_path / str(number)).write_text(text)
    for text, answer in zip(texts, answers(tmp_path, *range(len(texts))), strict=True):
        line = "roll 2" if answer["best"] == "roll" else answer["best"]
        assert read_record(text + line).lines()[-1] == line
