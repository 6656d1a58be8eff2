"""`tableside backup`, `restore` and `report`."""

import io
import json
import os
import sqlite3
import tomllib
import zipfile
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from firmware_host.cli import archive_options
from firmware_host.cli.main import main
from firmware_host.common.language_files import code_of
from firmware_host.config.layers import merged
from firmware_host.config.look import stories_of
from firmware_host.config.presets import build
from firmware_host.journal import History
from firmware_host.maintenance import changes, report, restore
from firmware_host.maintenance.staged_restore import RestoreError, finish_restore
from firmware_host.maintenance.table_files import TableFiles, upload_name
from firmware_host.records import read_record
from tests.support import logos, own_words
from tests.support.daemon_process import Daemon
from tests.support.stores import kept_lines, open_journal, race, save_counts, save_games

EXHIBIT = """
[kiosk]
seats = 3
[web]
token_file = "token"
[mqtt]
host = "broker.invalid"
name = "hall-1"
username = "curator"
password_file = "password"
"""


def table(folder, config="", *records, **others):
    folder.mkdir()
    (folder / "config.toml").write_text(config)
    for name, text in others.items():
        (folder / name).write_text(text)
    save_games(folder / "state", *records)
    return TableFiles(folder / "config.toml", folder / "state")


def command(name, file, files):
    return main([name, str(file), "--config", str(files.config), "--state-dir", str(files.state)])


def config_of(files):
    return build(merged(files.layers(pytest.fail)))


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def first(tmp_path):
    files = table(
        tmp_path / "a",
        EXHIBIT,
        race(1),
        race(2, 9),
        token="first-tables-token",
        password="hunter22",
    )
    (files.state / "card.toml").write_text("kiosk.idle_seconds = 70\nkiosk.seats = 5")
    (files.state / "settings.toml").write_text("kiosk.seats = 2")
    return files


@pytest.fixture
def second(tmp_path):
    return table(tmp_path / "b", "panel.contrast = 9", race(3))


@pytest.fixture
def backup(first, tmp_path):
    assert command("backup", tmp_path / "backup.zip", first) == 0
    return tmp_path / "backup.zip"


def test_a_table_gets_back_what_it_had(first, backup):
    games, config = kept_lines(first.state), config_of(first)
    save_games(first.state, race(7))
    first.config.write_text("this is no config")
    (first.state / "settings.toml").write_text("kiosk.seats = 7")
    assert command("restore", backup, first) == 0
    assert (kept_lines(first.state), config_of(first)) == (games, config)
    assert first.config.read_text() == EXHIBIT
    assert backup.stat().st_mode & 0o077 == 0


def test_a_clone_has_a_name_of_its_own_and_keeps_what_it_replaces(first, second, backup):
    had = kept_lines(second.state)
    assert command("restore", backup, second) == 0
    config = config_of(second)
    assert kept_lines(second.state) == kept_lines(first.state)
    assert (config.kiosk, config.panel) == (config_of(first).kiosk, config_of(first).panel)
    assert config.mqtt.name not in (None, "hall-1")
    assert (second.config.parent / "password").read_text() == "hunter22"
    assert kept_lines(second.state / "set-aside/1") == had
    assert (second.state / "set-aside/1/config.toml").read_text() == "panel.contrast = 9"


def test_a_clone_keeps_the_name_and_the_secrets_that_it_has(backup, tmp_path):
    own = "mqtt.name = 'hall-2'\nweb.token_file = 'token'\nweb.owner_code = 'open sesame'"
    files = table(tmp_path / "c", own, token="third-tables-token")
    assert command("restore", backup, files) == 0
    config = config_of(files)
    assert (config.mqtt.name, config.web.owner_code) == ("hall-2", "open sesame")
    assert (tmp_path / "c/token").read_text() == "third-tables-token"
    assert config.web.token_file == str(tmp_path / "c/token")


def test_a_clone_keeps_the_first_tables_counts_and_reports_only_its_own(first, second, tmp_path):
    day, theirs = "2027-03-02", {"games_started": 5, "visits:all": 4}
    save_counts(first.state, {day: theirs})
    assert command("backup", tmp_path / "z", first) == 0
    for files in first, second:
        assert command("restore", tmp_path / "z", files) == 0
        save_counts(files.state, {day: {"games_started": 2, "visits:all": 1}})
    both, clone = {"games_started": 7, "visits:all": 5}, History(second.state)
    own = {"games_started": 2, "visits:all": 1, "inherited:games_started": 5}
    assert clone.counts(details=True)[day] == own
    assert clone.counts(details=True, inherited=True)[day] == both
    assert clone.counts() == History(first.state).counts()
    assert History(first.state).counts(details=True)[day] == both
    with closing(open_journal(second.state)) as journal:
        assert journal.today() == {}


def test_a_clone_lets_in_its_own_phones_only(first, second, tmp_path):
    for files, phone in (first, "theirs"), (second, "ours"):
        with closing(open_journal(files.state)) as journal:
            journal.save(None, {"phones": [{"id": phone}], "volume": len(phone)})
    assert (
        command("backup", tmp_path / "z", first) == command("restore", tmp_path / "z", second) == 0
    )
    with closing(open_journal(second.state)) as journal:
        assert journal.settings == {"phones": [{"id": "ours"}], "volume": len("theirs")}


def test_phones_that_were_sent_away_do_not_come_back_with_a_backup(first, tmp_path):
    for phones, name in ([{"id": "a guest's", "invited": True}], "backup"), ([], "restore"):
        with closing(open_journal(first.state)) as journal:
            journal.save(None, {"phones": phones})
        assert command(name, tmp_path / "z", first) == 0
    with closing(open_journal(first.state)) as journal:
        assert journal.settings == {"phones": []}


def test_a_config_file_that_cannot_be_written_is_overridden(first, second, backup, monkeypatch):
    monkeypatch.setattr(restore, "_can_replace", lambda _: False)
    (second.state / "card.toml").write_text("preset = 'waveshare-hat'")
    assert command("restore", backup, second) == 0
    config, wanted = config_of(second), config_of(first)
    assert (config.kiosk, config.panel, config.buttons) == (
        wanted.kiosk,
        wanted.panel,
        wanted.buttons,
    )
    assert second.config.read_text() == "panel.contrast = 9"
    assert config.mqtt.password_file.startswith(f"{second.state}/files/")
    assert Path(config.mqtt.password_file).read_text() == "hunter22"


def test_a_backup_does_not_choose_where_files_go(second, tmp_path):
    far = tmp_path / "far"
    far.write_text("a-token-far-away")
    assert command("backup", tmp_path / "z", table(tmp_path / "c", f"web.token_file='{far}'")) == 0
    far.unlink()
    assert command("restore", tmp_path / "z", second) == 0
    assert not far.exists()
    assert config_of(second).web.token_file.startswith(f"{second.state}/files/")


def repacked(data, **changed):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for name, content in ({it: old.read(it) for it in old.namelist()} | changed).items():
            if content is not None:
                new.writestr(name, content)
    return out.getvalue()


def test_a_backup_without_a_config_file_leaves_the_one_that_is_there(second, backup):
    backup.write_bytes(repacked(backup.read_bytes(), **{"config.toml": None}))
    second.config.write_text(text := "kiosk.seats = 5  # ours")
    assert command("restore", backup, second) == 0
    assert second.config.read_text() == text


def store_with(statement):
    def change(data):
        with closing(sqlite3.connect(":memory:")) as db:
            db.deserialize(zipfile.ZipFile(io.BytesIO(data)).read("tableside.db"))
            db.execute(statement)
            return repacked(data, **{"tableside.db": db.serialize()})

    return change


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: b"", "no zip file"),
        (lambda data: data[:-30], "cut short"),
        (lambda data: data[40:], "cut short"),
        (lambda data: repacked(data, pad=bytes(51_000_000)), "over 50 MB"),
        (lambda data: repacked(data, **{"x" * 300: ""}), "odd path"),
        (lambda data: data[:900] + bytes(20) + data[920:], "damaged"),
        (lambda data: repacked(data, **{"backup.json": None}), "not a Tableside backup"),
        (lambda data: repacked(data, **{"backup.json": "[]"}), "not a Tableside backup"),
        (lambda data: repacked(data, **{"../escape": "x"}), "odd path"),
        (lambda data: repacked(data, **{"tableside.db": "no store"}), "damaged"),
        (lambda data: repacked(data, **{"tableside.db": ""}), "damaged"),
        (lambda data: repacked(data, **{"config.toml": "buttons.roll = 99"}), "buttons.roll"),
        (store_with("PRAGMA user_version = 99"), "newer release"),
        (store_with("DROP TABLE counts"), "not Tableside's"),
    ],
)
def test_a_bad_file_changes_nothing(second, backup, capsys, spoil, words):
    backup.write_bytes(spoil(backup.read_bytes()))
    before = everything_in(second.config.parent)
    assert command("restore", backup, second) == 1
    assert words in capsys.readouterr().err
    assert everything_in(second.config.parent) == before


def test_a_restore_that_is_cut_off_anywhere_leaves_the_old_or_the_new(first, backup, tmp_path):
    """Each round ends a real process at its next sync, then does what a table's start does."""
    outcomes = set()
    for syncs in range(100):
        files = table(tmp_path / f"cut{syncs}", "panel.contrast = 9", race(3, 5))
        old = kept_lines(files.state)
        if not (child := os.fork()):
            left = iter(range(syncs))
            os.fsync = lambda _, left=left: next(left, None) is None and os._exit(9)
            os._exit(command("restore", backup, files))
        finished = os.waitpid(child, 0)[1] == 0
        assert kept_lines(files.state) in (old, kept_lines(first.state))
        with suppress(RestoreError):
            finish_restore(files)
        assert not (files.state / "restore.part").exists()
        is_new = config_of(files).panel.contrast != 9
        assert kept_lines(files.state) == (kept_lines(first.state) if is_new else old)
        assert config_of(files).kiosk.seats == (2 if is_new else 4)
        outcomes.add(is_new)
        if finished:
            break
    assert finished
    assert outcomes == {False, True}


def test_a_running_table_is_backed_up_whole_and_not_restored_under(second, tmp_path, capsys):
    with Daemon(tmp_path / "live") as daemon:
        files = TableFiles(tmp_path / "live/config.toml", daemon.state_dir)
        daemon.do("NEW cocawount 2", "PRESS ROLL")
        assert command("backup", tmp_path / "live.zip", files) == 0
        assert command("restore", tmp_path / "live.zip", files) == 1
        assert "the table is running" in capsys.readouterr().err
        assert command("restore", tmp_path / "live.zip", second) == 0
        assert History(second.state).record(1).lines() == daemon.record()


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
@pytest.mark.parametrize("installed", [False, True])
def test_root_leaves_no_file_that_the_table_cannot_open(first, backup, monkeypatch, installed):
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        files = table(Path(folder, "installed"), "panel.contrast = 9", race(3))
        for path in files.state, *files.state.rglob("*"):
            os.chown(path, 4321, 4321)
        monkeypatch.setattr(archive_options, "SYSTEM_STATE", installed and files.state)
        with zipfile.ZipFile(backup):  # loads its codec, as that user may not read this Python
            assert command("restore", backup, files) == 0
        assert (files.config.read_text() == EXHIBIT) is not installed
        assert {path.stat().st_uid for path in files.state.rglob("*")} == {4321}
        assert config_of(files).kiosk == config_of(first).kiosk


def test_a_failed_backup_leaves_the_last_one(first, backup):
    before = backup.read_bytes()
    assert command("backup", backup, first._replace(state=first.state / "typo")) == 1
    assert backup.read_bytes() == before
    assert not list(backup.parent.glob("*.part"))


@pytest.mark.parametrize("fault", ["", "\n[seats]\nnames = ['Quentin', 'quentin']\nhunter22 = 1"])
def test_a_report_has_no_secret_and_no_name(tmp_path, fault):
    config = EXHIBIT + "[wifi]\nname = 'Homenet'\ncountry = 'GB'\npassword = 'wifi-secret'\n"
    config += "[control]\nport = 'socket://me:portsecret@localhost:1'\n" + fault
    named = read_record("game cocawount\nplayers 2\nnames Zuleika, Bo\nroll 2")
    files = table(tmp_path / "zuleika", config, named, token="tables-token", password="hunter22")
    files.settings.write_text(
        "seats.names = ['Yorick']\nweb.owner_code = 'open sesame'\n"
        "kiosk.code = 'next back next stop forward back stop next'"
    )
    assert command("report", tmp_path / "report.zip", files) == 0
    with zipfile.ZipFile(tmp_path / "report.zip") as archive:
        texts = {name: archive.read(name).decode() for name in archive.namelist()}
    secrets = "zuleika yorick quentin hunter22 tables-token sesame wifi-secret homenet portsecret"
    assert not [it for it in [*secrets.split(), '"forward"'] if it in str(texts).lower()]
    assert json.loads(texts["history.json"])["games"][0]["game"] == "cocawount"
    assert ("a fault at config.toml" if fault else "kiosk.seats = 3") in texts["config.txt"]


def test_a_report_leaves_out_the_names_that_a_refused_config_left_in_the_log(
    tmp_path, capsys, monkeypatch
):
    config = tmp_path / "config.toml"
    config.write_text("[seats]\nnames = ['Zuleika', 'zuleika']")
    assert main(["config", str(config)]) == 1
    logged, file = capsys.readouterr().err, io.BytesIO()
    assert "uleika" in logged
    monkeypatch.setattr(report, "SYSTEM_STATE", tmp_path)
    monkeypatch.setattr(report, "_service_log", logged.splitlines)
    report.write_report(TableFiles(config, tmp_path), file)
    kept = zipfile.ZipFile(file).read("log.txt").decode()
    assert "config.toml:2: seats.names" in kept
    assert "uleika" not in kept


def test_config_says_where_each_value_came_from(first, capsys):
    assert main(["config", str(first.config), "--state-dir", str(first.state)]) == 0
    lines = capsys.readouterr().out.splitlines()[1:]
    assert f"kiosk.seats = 2  # from {first.settings}:1" in lines
    assert f"kiosk.idle_seconds = 70  # from {first.state}/card.toml:1" in lines
    assert f'mqtt.name = "hall-1"  # from {first.config}:8' in lines
    assert tomllib.loads("\n".join(lines))["kiosk"]["seats"] == 2


@pytest.mark.parametrize(
    "bad",
    ["buttons.stop = 5", "panel.contrast = 999", "novel.key = 1", "[[[", "strip.driver='ddp'"],
)
def test_a_fault_in_a_state_layer_costs_only_its_keys(second, bad):
    second.settings.write_text(f"kiosk.seats = 3\n{bad}")
    faults = []
    assert merged(second.layers(faults.append)) == {"panel.contrast": 9, "kiosk.seats": 3}
    assert len(faults) == 1


def test_a_logo_goes_with_the_backup_to_a_table_that_has_none(tmp_path):
    old, new = table(tmp_path / "old", 'look.logo = "transparent.png"'), table(tmp_path / "new")
    logo = logos.saved(tmp_path / "old")
    assert command("backup", tmp_path / "backup.zip", old) == 0
    assert command("restore", tmp_path / "backup.zip", new) == 0
    assert (tmp_path / "new" / logo.name).read_bytes() == logo.read_bytes()
    assert config_of(new).look.logo == str(tmp_path / "new" / logo.name)


@pytest.mark.parametrize("is_in_the_way", [False, True])
def test_catalogues_and_stories_go_with_the_backup_and_keep_their_language(tmp_path, is_in_the_way):
    old, new = table(tmp_path / "old"), table(tmp_path / "new")
    own_words.museum(tmp_path / "old")
    if is_in_the_way:
        own_words.museum(tmp_path / "new", "", "another", "another")
    assert command("backup", tmp_path / "backup.zip", old) == 0
    assert command("restore", tmp_path / "backup.zip", new) == 0
    (catalogue,) = config_of(new).table.catalogues
    assert (code_of(catalogue), Path(catalogue).read_text()) == ("nl", own_words.DUTCH)
    assert Path(catalogue).parent == (new.state / "files" if is_in_the_way else new.config.parent)
    assert stories_of(config_of(new).look) == {"nl": own_words.STORY}


def test_a_rollback_finds_the_catalogue_that_an_upload_replaced(tmp_path):
    files = table(tmp_path / "table")
    (files.state / "files").mkdir()
    layers = []
    for text in own_words.DUTCH, own_words.DUTCH.replace("Nederlands", "Vlaams"):
        (path := files.state / upload_name(text.encode(), "key/nl.po")).write_text(text)
        layers.append(changes.checked(files, {"table.catalogues": [str(path)]}).after)
        changes.write_settings(files, layers[-1])
    changes.roll_back(files, *layers)
    changes.remove_unused_uploads(files)
    (kept,) = (files.state / "files").iterdir()
    assert (config_of(files).table.catalogues, kept.read_text()) == ((str(kept),), own_words.DUTCH)
    assert f'["files/{kept.name}"]' in files.settings.read_text()
