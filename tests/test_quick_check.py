"""What `pytest --quick` runs, leaves out and fails."""

import os
import subprocess
import sys

from tests.support.programs import ROOT

TESTS = """
import subprocess, threading, pytest

def start(name):
    subprocess.run(["touch", name])

@pytest.fixture(scope="module")
def server():
    start("fixture")

def test_plain(): pass
def test_direct(): start("direct")
def test_by_fixture(server): pass
def test_by_the_same_fixture(server): pass

@pytest.mark.slow
def test_slow(): pass

def test_from_a_thread():
    (thread := threading.Thread(target=start, args=["thread"])).start()
    thread.join()
"""


def run(folder, *flags):
    (folder / "test_it.py").write_text(TESTS)
    command = [sys.executable, "-m", "pytest", "-p", "tests.conftest", "-o", "markers=slow", *flags]
    env = {**os.environ, "PYTHONPATH": str(ROOT), "CI": "true"}  # there, a real skip would fail
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True).stdout


def test_slow_tests_and_processes_are_left_out_and_counted(tmp_path):
    said = run(tmp_path, "--quick")
    assert "1 failed, 1 passed in" in said
    assert "3 tests that need a process" in said
    assert "1 tests that are slow" in said
    assert "mark the test `process`" in said
    assert not (tmp_path / "direct").exists()
    assert not (tmp_path / "fixture").exists()


def test_without_the_option_everything_runs(tmp_path):
    assert " 6 passed in" in run(tmp_path)
