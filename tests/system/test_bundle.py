"""An update's file is checked whole before anything is made of it."""

import json
import zipfile

import pytest

from firmware_host.system import bundle
from firmware_host.system.client import HelperError

MANIFEST = {"version": "2.0", "pythons": [f"3.{minor}" for minor in range(11, 20)]}
GOOD = {"bundle.json": json.dumps(MANIFEST), "systemd/install.sh": "echo " + "installed " * 50}


@pytest.fixture
def packed(tmp_path):
    def pack(files, compression=zipfile.ZIP_STORED):
        with zipfile.ZipFile(tmp_path / "update.tableside", "w", compression) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return tmp_path / "update.tableside"

    return pack


def test_a_good_one_unpacks(packed, tmp_path):
    file = packed(GOOD | {"systemd/tableside-helper@.service": "[Unit]"})
    with file.open("rb") as opened:
        assert bundle.version_of(file) == bundle.unpack(opened, tmp_path / "out") == "2.0"
    assert (tmp_path / "out/systemd/install.sh").read_text() == GOOD["systemd/install.sh"]


@pytest.mark.parametrize("name", ["../up", "/etc/passwd", "a/../../b", "a\\b", "bundle.json/x"])
def test_an_odd_path_is_refused(packed, name):
    with pytest.raises(HelperError, match="odd path"):
        bundle.version_of(packed(GOOD | {name: ""}))


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"holiday.jpg": ""}, "not a Tableside update"),
        (GOOD | {"bundle.json": '{"version": "\\"; x", "pythons": []}'}, "not a Tableside update"),
        (GOOD | {"bundle.json": '{"version": "2", "pythons": ["3.9"]}'}, "not made for this"),
        (GOOD | {f"f{number}": "" for number in range(5000)}, "over 500 files"),
    ],
    ids=["foreign", "odd version", "other Python", "many files"],
)
def test_a_wrong_one_is_refused_with_the_cause(packed, files, words):
    with pytest.raises(HelperError, match=words):
        bundle.version_of(packed(files))


def test_huge_contents_are_refused_unread(packed, monkeypatch):
    monkeypatch.setattr(bundle, "MOST_BYTES", 10**6)
    with pytest.raises(HelperError, match="over 1 MB"):
        bundle.version_of(packed(GOOD | {"zeros": bytes(2 * 10**6)}, zipfile.ZIP_DEFLATED))


def test_a_cut_or_a_changed_byte_is_noticed(packed):
    file = packed(GOOD)
    whole = file.read_bytes()
    cuts = [whole[:length] for length in range(0, len(whole), 37)]
    for damaged in *cuts, whole.replace(b"echo", b"ecno"):
        file.write_bytes(damaged)
        with pytest.raises(HelperError, match="cut short, damaged"):
            bundle.version_of(file)
