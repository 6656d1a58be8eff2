"""A rollback brings the Wi-Fi and the time zone back. The system's files are in a folder here."""

from contextlib import nullcontext

import pytest

from firmware_host.config.presets import build
from firmware_host.system import apply, checkpoints, clock, network

HOME = {"wifi.name": "Home", "wifi.country": "GB"}


@pytest.fixture
def system(tmp_path, monkeypatch):
    """Applies settings, and returns the system's files. `commands` has what was last run."""
    etc = tmp_path / "etc"
    etc.mkdir()
    (etc / "localtime").symlink_to("../zones/UTC")

    def run(*command, **_):
        applying.commands.append(" ".join(map(str, command)))
        return ""

    def applying(settings, **options):
        applying.commands = []
        monkeypatch.setattr(apply, "load_config", lambda *_, **__: build(settings))
        apply.apply(**options)
        return {
            it.name: it.resolve() if it.is_symlink() else it.read_text() for it in etc.iterdir()
        }

    for module, name, value in [
        (network, "PROFILES", etc),
        (network, "COUNTRY", etc / "country"),
        (network, "run", run),
        (clock, "LOCALTIME", etc / "localtime"),
        (clock, "ZONES", tmp_path / "zones"),
        (checkpoints, "FILE", tmp_path / "checkpoint.json"),
        (apply, "SPLASH", tmp_path / "splash"),
        (apply, "run", run),
        (apply, "as_service_user", nullcontext),
    ]:
        monkeypatch.setattr(module, name, value)
    return applying


@pytest.mark.parametrize("before", [HOME, {}])
@pytest.mark.parametrize("after", [HOME, {"wifi.name": "Museum", "wifi.country": "NO"}])
def test_a_rollback_restores_the_password_the_networks_and_the_zone(system, before, after):
    files = system(before, password="the right one")
    tried = {**after, "clock.zone": "Asia/Tokyo"}
    assert "psk=mistyped" in str(system(tried, password="mistyped", checkpoint="a"))
    system(tried, checkpoint="a")
    assert checkpoints.FILE.stat().st_mode & 0o777 == 0o600
    assert system(before, checkpoint="a", roll_back=True) == files
    assert "nmcli connection reload" in system.commands
    for command in "iw reg set GB", "connection up tableside-":
        assert (command in str(system.commands)) == bool(before)


def test_a_rollback_never_goes_back_to_an_earlier_trials_checkpoint(system):
    system(HOME, password="the first one")
    kept = system(HOME, password="the second one", checkpoint="a")
    assert system(HOME, checkpoint="b", roll_back=True) == kept


def test_a_password_from_the_card_outlives_a_rollback(system):
    system(HOME, password="the first one")
    system(HOME, password="mistyped", checkpoint="a")
    from_card = system(HOME, password="from the card")
    assert system(HOME, checkpoint="a", roll_back=True) == from_card
