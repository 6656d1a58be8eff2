"""`tableside kit`, as people call it."""

import errno
import os
import sys

import pytest

from firmware_host.cli.main import main
from tests.kit.redraw import game_files
from tests.support.programs import ROOT, need, tableside

POCKET = ROOT / "hardware/pocket/config.toml"


@pytest.fixture
def draw(capsys, monkeypatch):
    """Run the command here, where the boards are drawn only once."""
    monkeypatch.setattr("firmware_host.kit.contents.game_files", game_files)

    def run(out, config=POCKET):
        status = main(["kit", "--out", str(out), "--config", str(config)])
        return status, capsys.readouterr().err

    return run


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_it_writes_the_whole_kit_and_then_clears_what_another_build_lacks(tmp_path, draw):
    need("dot")
    out = tmp_path / "my kit" / "für Ana"
    done = tableside("kit", "--out", out, "--config", ROOT / "hardware/table/config.toml")
    assert (done.returncode, done.stderr) == (0, "")
    large = (".pdf", ".svg", "-a4.pdf", "-letter.pdf")
    whole = (".pdf", ".svg")
    per_game = ["card.pdf", "pieces.pdf"]
    for ink in ("", "-low-ink"):
        per_game += [f"board{ink}{end}" for end in large]
        per_game += [f"board-small{ink}{end}" for end in whole]
    always = {f"{game}-{name}" for game in ("cocawount", "coresachi") for name in per_game}
    always |= {f"coresachi-board-folded{ink}{end}" for ink in ("", "-low-ink") for end in whole}
    always |= {"cocawount-worksheet.pdf", "wiring.svg", "wiring.yml", "header.md", "parts.md"}
    templates = {"panel-template.pdf", "panel-template.svg", "panel-face.pdf"}
    templates |= {f"lights-template{end}" for end in large}
    assert set(contents(out)) == always | templates == set(done.stdout.split()) & set(contents(out))

    (out / "panel-face.svg").write_text("my own design")
    assert draw(out) == (0, "")
    assert set(contents(out)) == always | {"panel-face.svg"}


def test_the_tableside_board_gets_its_cards_and_nothing_to_wire_or_drill(tmp_path, draw):
    need("dot")
    out, config = tmp_path / "kit", tmp_path / "config.toml"
    config.write_text('preset = "tableside-board"\nkiosk.enabled = true')
    assert draw(out, config) == (0, "")
    cards = {"cocawount-card.pdf", "coresachi-card.pdf", "kiosk-card.pdf"}
    for_a_museum = {"handover.pdf", "tactile-labels.pdf", "tactile-labels.svg"}
    assert set(contents(out)) == cards | for_a_museum | {"cocawount-worksheet.pdf"}

    draw(out)
    assert not for_a_museum & set(contents(out))
    draw(out, config)
    assert not {"parts.md", "header.md", "wiring.yml", "wiring.svg"} & set(contents(out))


@pytest.mark.parametrize(
    ("dot", "cause"),
    [(None, "Graphviz is not installed"), ("echo no fonts >&2; exit 1", "failed: no fonts")],
)
def test_without_graphviz_it_writes_the_source_and_says_so(tmp_path, monkeypatch, draw, dot, cause):
    need("dot")
    out = tmp_path / "kit"
    draw(out)
    if dot:
        (tmp_path / "dot").write_text(f"#!/bin/sh\n{dot}\n")
        (tmp_path / "dot").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    status, said = draw(out)
    assert status == 0
    assert cause in said
    assert "wiring.yml" in said
    assert (out / "wiring.yml").exists()
    assert not (out / "wiring.svg").exists(), "the old picture could show other pins"


@pytest.mark.parametrize("missing", ["reportlab", "wireviz", "yaml"])
def test_without_the_extra_it_says_so(tmp_path, monkeypatch, draw, missing):
    monkeypatch.setitem(sys.modules, missing, None)
    status, said = draw(tmp_path / "kit")
    assert (status, contents(tmp_path)) == (1, {})
    assert "needs the extra [kit]" in said


@pytest.mark.parametrize("out", ["notes", "notes/kit"])
def test_a_file_is_no_directory(tmp_path, draw, out):
    (tmp_path / "notes").write_text("mine")
    status, said = draw(tmp_path / out)
    assert (status, contents(tmp_path)) == (1, {"notes": b"mine"})
    assert f"cannot write the kit to {tmp_path / out}" in said
    assert "not a directory" in said.lower()


def test_a_full_disk_leaves_the_old_kit_whole(tmp_path, monkeypatch, draw):
    def fill_up(descriptor):
        os.ftruncate(descriptor, 4)
        raise OSError(errno.ENOSPC, "No space left on device")

    draw(tmp_path)
    before = contents(tmp_path)
    monkeypatch.setattr(os, "fsync", fill_up)
    status, said = draw(tmp_path)
    assert (status, contents(tmp_path)) == (1, before)
    assert "No space left on device" in said


def test_somebody_elses_file_is_not_overwritten(tmp_path, draw):
    (tmp_path / "parts.md").write_text("my shopping")
    status, said = draw(tmp_path)
    assert (status, contents(tmp_path)) == (1, {"parts.md": b"my shopping"})
    assert "parts.md is not from an earlier kit" in said


def test_a_bad_config_draws_nothing(tmp_path, draw):
    (tmp_path / "config.toml").write_text("[buttons]\nroll = 6")
    status, said = draw(tmp_path / "kit", tmp_path / "config.toml")
    assert status == 1
    assert "GPIO 6 is used twice" in said
    assert not (tmp_path / "kit").exists()
