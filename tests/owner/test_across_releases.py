"""An update, and the way back from it, between this tree and the last release's real code."""

import io
import json
import subprocess
import tarfile

import pytest

from tests.support.daemon_process import eventually
from tests.support.programs import LAST_RELEASE, ROOT

from .test_menu_jobs import ROLL_PIN, write_bundle


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    command = "git", "archive", LAST_RELEASE, "firmware_host", "tests/owner/rigged.py"
    with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(command, cwd=ROOT))) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
    return folder


@pytest.fixture(params=["forward", "back"])
def sources(request, released):
    return (released, ROOT) if request.param == "forward" else (ROOT, released)


@pytest.mark.parametrize("words", ["9.1 is installed", "update failed"])
def test_the_owner_stays_in_and_is_told_of_the_update(start, helper, sources, tmp_path, words):
    first = start(helper=helper.path, source=sources[0]).log_in()
    first.do("NEW cocawount 2", "PRESS ROLL")
    record, helper.unanswered = first.record(), "update"
    first.call("update", write_bundle(tmp_path / "new.tableside").read_bytes())
    first.shows("9.1").pin(ROLL_PIN)
    eventually(lambda: "update" in helper.actions)
    first.stop()
    first.kill()
    if "installed" in words:  # a power cut leaves no result
        result = json.dumps({"ok": True, "version": "9.1"})
        (first.state_dir / "update-result.json").write_text(result)
    second = start(source=sources[1]).with_session_of(first)
    second.question(words)
    assert second.record() == record
    assert not [*second.state_dir.glob("*.json"), *second.state_dir.glob("*.tableside")]


def test_a_trial_that_is_due_is_judged_by_the_other_release(start, helper, sources):
    helper.answers["apply"] = {"reboot": True}
    first = start(helper=helper.path, source=sources[0]).log_in()
    first.call("values", {"panel.rotation": 180})
    first.kill()
    second = start(source=sources[1]).with_session_of(first)
    second.answer("do the buttons work", None)
    second.question("undone: it was not confirmed")
    assert second.settings == []


def test_a_trial_that_was_cut_short_is_rolled_back_by_the_other_release(start, sources):
    first = start(source=sources[0]).log_in()
    first.change({"panel.rotation": 180})
    first.kill()
    second = start(source=sources[1]).with_session_of(first)
    second.question("undone: the table stopped")
    assert second.settings == []


def test_the_last_release_reads_a_number_that_this_one_saved(start, released):
    first = start().log_in()
    first.change({"panel.dim_seconds": 12.125})
    first.kill()
    assert start(source=released).log_in().page_state()["faults"] == []
