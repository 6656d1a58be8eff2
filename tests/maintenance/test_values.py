"""What the settings page's JSON means, and that it still means that after it has been stored."""

import io
import re

import pytest

from firmware_host.config import load_config
from firmware_host.config.keys import SETTINGS
from firmware_host.daemon.owner.settings_form.form import Form
from firmware_host.maintenance import changes, restore
from firmware_host.maintenance.backup import write_backup
from firmware_host.maintenance.staged_restore import finish_restore
from firmware_host.maintenance.table_files import TableFiles

VALUES = [
    ("panel.dim_seconds", 12.125, 12.125),
    ("panel.dim_seconds", 1.001, 1.001),
    ("panel.dim_seconds", 1e-07, 1e-07),
    ("kiosk.idle_seconds", 999.999, 999.999),
    ("cues.pulse_seconds", 1.125, 1.125),
    ("strip.gamma", 2.125, 2.125),
    ("history.keep_games", 10.0, 10),
    ("panel.address", 78, 0x4E),
    ("panel.address", 0x78, 0x3C),  # as printed on many panels
    ("panel.rotation", 180.0, 180),
    ("strip.reversed", True, True),
    ("leds.seats", [13, "GPIO19"], (13, 19)),
    ("seats.names", ["Ana and Bo", "Cy"], ("Ana and Bo", "Cy")),
    ("web.address", 8000, "8000"),
    ("buttons.roll", "GPIO26", 26),
    ("buzzer.pin", "", None),
    ("panel.address", "0x78", 0x3C),
    ("panel.dim_seconds", "12,5", 12.5),
    ("panel.dim_seconds", "12,1250", 12.125),
    ("kiosk.hours", "mon-fri 9-17", ("mon-fri 9-17",)),
]


def table_in(folder):
    folder.mkdir()
    return TableFiles(None, folder)


def save(files, edits):
    changes.write_settings(files, changes.checked(files, edits).after)


def value_of(files, key):
    return SETTINGS[key].value_in(load_config(state=files.state))


@pytest.mark.slow
@pytest.mark.parametrize(("key", "sent", "meant"), VALUES)
def test_a_value_survives_the_file_the_form_and_a_backup(tmp_path, key, sent, meant):
    files, clone = table_in(tmp_path / "table"), table_in(tmp_path / "clone")
    save(files, {key: sent})
    save(files, {"kiosk.seats": 3})
    assert value_of(files, key) == meant

    sections = [it for group in Form(files).groups(True) for it in group["sections"]]
    save(files, {it["key"]: it["value"] for section in sections for it in section["settings"]})
    assert value_of(files, key) == meant

    write_backup(files, backup := io.BytesIO())
    restore.stage_restore(clone, backup)
    finish_restore(clone)
    assert value_of(clone, key) == meant


@pytest.mark.parametrize(
    ("key", "sent", "why"),
    [
        ("history.keep_games", 12.125, "not a whole number"),
        ("history.keep_games", 10**400, "out of range"),
        ("history.keep_games", True, "not a number"),
        ("panel.address", 0x79, "out of range"),
        ("panel.height", 32, "128x32"),
        ("panel.dim_seconds", [1], "does not fit"),
        ("panel.dim_seconds", "12.125", "two ways"),
        ("mqtt.username", "x" * 1001, "shorten it"),
    ],
    ids=lambda it: str(it)[:20],
)
def test_a_value_that_does_not_fit_is_refused_and_never_guessed_at(tmp_path, key, sent, why):
    with pytest.raises(changes.SettingsError) as refusal:
        changes.checked(TableFiles(None, tmp_path), {key: sent})
    assert why in refusal.value.causes[key]


@pytest.mark.parametrize("typed", ["12.125", "12,125"])
def test_both_forms_that_an_ambiguous_number_is_offered_are_accepted(tmp_path, typed):
    files, key = TableFiles(None, tmp_path), "panel.dim_seconds"
    with pytest.raises(changes.SettingsError) as refusal:
        changes.checked(files, {key: typed})
    offered = re.search(r"write (\S+) or (\S+)", str(refusal.value)).groups()
    assert [changes.checked(files, {key: it}).after[key] for it in offered] == [12125, 12.125]
