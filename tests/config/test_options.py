"""Where the commands look when they are given no flags."""

import os
from argparse import Namespace

from firmware_host.cli import options
from firmware_host.config import Config


def test_the_installed_config_is_used_unless_another_is_named(file, tmp_path, monkeypatch):
    monkeypatch.setattr(options, "SYSTEM_CONFIG", file)
    assert options.config(Namespace(config=None)) == Config()
    file.write_text("kiosk.enabled = true")
    assert options.config(Namespace(config=None)).kiosk.enabled
    (tmp_path / "own.toml").touch()
    assert options.config(Namespace(config=tmp_path / "own.toml")) == Config()


def test_the_services_state_is_its_owners_even_on_a_read_only_card(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "own"))
    monkeypatch.setattr(options, "SYSTEM_STATE", tmp_path / "service")
    assert options.state_dir(Namespace(state_dir=None)) == tmp_path / "own/tableside"
    (tmp_path / "service").mkdir()
    monkeypatch.setattr(os, "access", lambda _path, mode: mode != os.W_OK)
    assert options.state_dir(Namespace(state_dir=None)) == tmp_path / "service"
