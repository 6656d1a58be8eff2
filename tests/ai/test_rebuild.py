"""The command that rebuilds the tables, and the learning behind it."""

import subprocess
import sys

import numpy as np
import pytest

from firmware_host.ai import arrays
from firmware_host.ai.network import load_network
from firmware_host.games import GAMES
from firmware_host.games.cocawount.ai import expert, rebuild
from firmware_host.games.coresachi.ai import rebuild as coresachi
from firmware_host.games.coresachi.ai.expert import Purpose, evaluator
from tests.benchmarks import opponents

GRAIN = {"coresachi": 0, "cocawount": 0.02}  # in haste, Cocawount's grid of busts is coarse


def shapes(table):
    return {key: array.shape for key, array in table.items()}


def compare_solutions(rebuilt, ours, game):
    for key in ours:
        np.testing.assert_allclose(rebuilt[key], ours[key], rtol=0, atol=GRAIN[game.name])


def run(*words):
    command = [sys.executable, "-m", "firmware_host.ai.rebuild", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_hasty_rebuild_has_every_table_and_the_same_solutions(tmp_path):
    assert run("--out", tmp_path, "--effort", 0.001).returncode == 0
    for game in GAMES.values():
        files = {file.name: file for file in game.part("ai").TABLES.iterdir()}
        assert {file.name for file in (tmp_path / game.name).iterdir()} == set(files)
        for name, file in files.items():
            ours, rebuilt = arrays.load(file), arrays.load(tmp_path / game.name / name)
            assert shapes(rebuilt) == shapes(ours)
            if name.startswith("solution"):
                compare_solutions(rebuilt, ours, game)


@pytest.mark.parametrize(("name", "error"), [("cocawount", 0.03), ("coresachi", 1)])
def test_one_wrong_entry_makes_a_solution_differ(name, error):
    file = min(GAMES[name].part("ai").TABLES.glob("solution*"))
    ours, spoilt = arrays.load(file), arrays.load(file)
    spoilt[max(spoilt)].flat[-1] += error
    with pytest.raises(AssertionError, match="Mismatched elements: 1 "):
        compare_solutions(spoilt, ours, GAMES[name])


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["--effort", 0], "above 0"), (["--out", f"{__file__}/tables"], "Not a directory")],
)
def test_a_wrong_call_names_its_cause(words, cause):
    done = run(*words)
    assert done.returncode == 2
    assert cause in done.stderr


@pytest.mark.slow
def test_a_little_self_play_brings_a_network_nearer_to_the_shipped_one():
    states = expert.opening(np.random.default_rng(1).integers(100, size=(3, 500), dtype=np.int16))
    odds = expert.rolling(load_network(expert.network_file(3)), states, 0)
    before, after = (
        abs(expert.rolling(rebuild.train(3, effort), states, 0) - odds).mean()
        for effort in (0.001, 0.04)
    )
    assert after < 0.6 * before


@pytest.mark.slow
def test_a_little_league_play_brings_a_network_nearer_to_the_shipped_one(monkeypatch):
    monkeypatch.setattr(coresachi, "LEAGUE_SIZES", [3])
    monkeypatch.setattr(coresachi, "LEAGUE", coresachi.LEAGUE._replace(rounds=8, games=1000))
    chance, solved = np.random.default_rng(1), opponents.solved()
    away = chance.integers(5, size=(3, 500))
    ours = evaluator(Purpose.LEAGUE)
    before, after = (
        np.mean([abs(player(left, away) - ours(left, away)) for left in range(5, 20)])
        for player in (coresachi.train_player(solved, it, chance) for it in (1e-5, 1))
    )
    assert after < 0.8 * before


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_network_is_shipped_untrained(game):
    files = [it for it in game.part("ai").TABLES.iterdir() if not it.name.startswith("solution")]
    spreads = [load_network(file).weights[-1].std() for file in files]
    assert min(spreads) > 0.025  # they start near 0.015


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_tables_are_small(game):
    assert 0 < sum(file.stat().st_size for file in game.part("ai").TABLES.iterdir()) < 4_300_000
    assert all(file.stat().st_size < 4_000_000 for file in game.part("ai").TABLES.iterdir())
