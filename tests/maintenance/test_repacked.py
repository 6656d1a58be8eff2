"""Zips as they are after somebody has unpacked them and packed them again."""

import io
import zipfile

import pytest

from firmware_host.common import archives
from firmware_host.journal import History
from firmware_host.maintenance.backup import write_backup
from firmware_host.maintenance.restore import stage_restore
from firmware_host.maintenance.staged_restore import finish_restore
from firmware_host.maintenance.table_files import TableFiles
from firmware_host.system import bundle
from tests.support.stores import save_counts
from tests.system.test_bundle import GOOD


def inside(folder, files):
    return {f"{folder}/": ""} | {f"{folder}/{name}": data for name, data in files.items()}


def by_finder(files):
    forks = {f"__MACOSX/backup 2/._{name}": "fork" for name in files}
    return inside("backup 2", files | {".DS_Store": "", "Icon\r": ""}) | forks


def by_windows(files):
    packed = inside("Neuer Ordner (2)", files | {"desktop.ini": "", "named/Thumbs.db": ""})
    return {name.replace("/", "\\"): data for name, data in packed.items()}


REPACKED = {
    "Finder": by_finder,
    "Finder, without a folder": lambda files: files | {"__MACOSX/": "", "__MACOSX/._a": ""},
    "by way of a FAT stick": lambda files: inside("b", files | {"._a": ""}) | {"._b": ""},
    "Windows": by_windows,
    "nested": lambda files: inside("Muse\u0301e/.a/b/c/\u5099\u4efd", files),
    "tar": lambda files: inside(".", files),
}


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file


@pytest.mark.parametrize("how", REPACKED)
def test_a_backup_restores(tmp_path, how):
    save_counts(tmp_path, counts := {"2027-03-01": {"games_finished": 4}})
    write_backup(files := TableFiles(None, tmp_path), backup := io.BytesIO())
    save_counts(tmp_path, {"2027-03-02": {"games_finished": 1}})
    with zipfile.ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    stage_restore(files, zipped(REPACKED[how](members)))
    finish_restore(files)
    assert History(tmp_path).counts() == counts


@pytest.mark.parametrize("how", REPACKED)
def test_a_bundle_unpacks_to_its_own_files_alone(tmp_path, how):
    (file := tmp_path / "update.tableside").write_bytes(zipped(REPACKED[how](GOOD)).getvalue())
    out = tmp_path / "out"
    with file.open("rb") as opened:
        assert bundle.version_of(file) == bundle.unpack(opened, out) == "2.0"
    unpacked = (it for it in out.rglob("*") if it.is_file())
    assert {str(it.relative_to(out)): it.read_text() for it in unpacked} == GOOD


@pytest.mark.parametrize("name", ["../a", "/a", "/etc/a", "b/../../a", "..\\a", "\\a"])
def test_a_folder_that_leads_out_is_still_refused(name):
    with pytest.raises(archives.ArchiveError, match="odd path"):
        archives.opened(zipped({name: ""}), 1000).__enter__()
