"""A switch that may be left unset: off is not the same as unset."""

import pytest

from firmware_host.config import load_config


@pytest.mark.parametrize(
    ("typed", "value"),
    [("true", True), ("false", False), ('"off"', False), ('"No"', False), ('""', None)],
)
def test_quick_play_is_on_off_or_unset(typed, value, tmp_path):
    (tmp_path / "config.toml").write_text(f"[table]\nquick_play = {typed}\n")
    assert load_config(tmp_path / "config.toml").table.quick_play is value
