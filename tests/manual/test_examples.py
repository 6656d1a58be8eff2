"""The manual's commands and examples, run as they are written."""

import re
import shlex
import shutil
import subprocess

import pytest

from firmware_host.cli.main import COMMANDS
from firmware_host.records import read_record
from tests.manual.pages import PAGES, blocks
from tests.support.daemon_process import Daemon
from tests.support.programs import ROOT, TABLESIDE, tableside


@pytest.mark.parametrize("text", blocks("toml"))
def test_a_config_is_valid(text, tmp_path):
    (tmp_path / "config.toml").write_text(text)
    done = tableside("config", tmp_path / "config.toml")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("text", blocks("record"))
def test_a_record_is_legal(text):
    assert read_record(text).length


@pytest.mark.parametrize("text", blocks("console"))
def test_a_command_prints_what_is_shown(text, tmp_path):
    home = shutil.copytree(ROOT / "docs/examples", tmp_path / "home")
    program = f'tableside() {{ {shlex.join(TABLESIDE)} "$@"; }}; '
    assert text.startswith("$ ")
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        printed = subprocess.run(
            ["sh", "-c", f"exec 2>&1; {program}{command}"],
            cwd=home,
            env={"HOME": home, "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"},
            capture_output=True,
            text=True,
        ).stdout
        pattern = ".*".join(re.escape(part.strip()) for part in shown.split("..."))
        assert re.fullmatch(pattern, printed.strip(), re.DOTALL), f"{command}\n{printed}"
        assert "Traceback" not in printed


@pytest.mark.parametrize("text", blocks("conversation"))
def test_a_conversation_goes_as_shown(text, tmp_path):
    with Daemon(tmp_path, "--seed", 1) as daemon:
        for line in text.splitlines():
            if line.startswith(">"):
                daemon.cable.write(f"{line[2:]}\n".encode())
            else:
                assert daemon.cable.line() == line[2:]


def test_every_command_is_in_the_manual_and_every_flag_that_it_names_exists():
    text = "\n".join(page.read_text() for page in PAGES)
    calls = re.findall(r"(?:`|^(?:\$ )?(?:sudo )?)tableside ([a-z][a-z-]*)([^`\n|>#]*)", text, re.M)
    assert {name for name, _ in calls} == set(COMMANDS)
    for command in COMMANDS:
        flags = re.findall(r"--[a-z-]+", " ".join(rest for name, rest in calls if name == command))
        assert set(flags) <= set(re.findall(r"--[a-z-]+", tableside(command, "--help").stdout))


def test_every_make_target_that_it_names_exists():
    text = "\n".join(page.read_text() for page in PAGES)
    named = set(re.findall(r"(?:`|^)make ([a-z]+)(?:`|$| +[#A])", text, re.MULTILINE))
    targets = set(re.findall(r"^([a-z]+):", (ROOT / "Makefile").read_text(), re.MULTILINE))
    assert {"run", "test"} <= named <= targets
