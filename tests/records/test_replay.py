import json
import os

import pytest

from tests.support.programs import tableside


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "good.txt").write_text("game coresachi\nplayers 2\nnames Ana, Bo\nroll 5\n")
    (tmp_path / "bad.txt").write_text("game cocawount\nplayers 2\n\nroll 3\nmove 2 +3\n")
    return tmp_path


def test_it_shows_where_a_record_ends(folder):
    done = tableside("replay", "good.txt", cwd=folder)
    assert done.returncode == 0
    assert done.stdout == "good.txt: Coresachi, Ana (seat 1) to move 5\n  figurines  45  45\n"


def test_a_fault_has_its_file_line_and_cause(folder):
    done = tableside("replay", "bad.txt", "good.txt", cwd=folder)
    assert done.returncode == 1
    assert done.stderr == "bad.txt:5: seat 2's chip has not been freed\n"
    assert "good.txt" in done.stdout


def test_json_has_one_line_for_each_file_in_order(folder):
    piped = b"game cocawount\nplayers 2\n"
    files = ["bad.txt", "-", "missing.txt", ".", "good.txt"]
    done = tableside("replay", "--json", *files, stdin=piped, cwd=folder)
    bad, standard_input, missing, directory, good = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1
    assert bad == {"error": "seat 2's chip has not been freed", "line": 5}
    assert standard_input["tokens"] == [0, 10]
    assert "No such file" in missing["error"]
    assert "directory" in directory["error"]
    assert good["die"] == 5


@pytest.mark.parametrize("call", [[], ["replay"], ["replay", "--jason", "good.txt"], ["rewind"]])
def test_a_wrong_call_is_status_two(call):
    done = tableside(*call)
    assert done.returncode == 2
    assert "usage:" in done.stderr


def test_a_flag_may_stand_among_the_files(tmp_path):
    (tmp_path / "a").write_text("game cocawount\nplayers 2")
    done = tableside("replay", "a", "--json", "a", "-", cwd=tmp_path, stdin=b"stop")
    assert ["error" in line for line in done.stdout.splitlines()] == [False, False, True]
    assert tableside("replay", "a", "--jason", "a", cwd=tmp_path).returncode == 2


def test_a_closed_standard_input_is_a_fault():
    done = tableside("replay", "-", preexec_fn=lambda: os.close(0))
    assert (done.returncode, done.stderr) == (1, "-: standard input is closed\n")
