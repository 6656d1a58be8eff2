"""Who gets into the settings page, and its backups and uploads."""

import io
import socket
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from firmware_host import views
from firmware_host.common.structs import replace
from firmware_host.config import Config
from firmware_host.daemon.assembly import Build, mirrored, table_config_of
from firmware_host.daemon.web_sources import WithoutOwnersSecrets
from firmware_host.remote.virtual_rig import VirtualRig
from firmware_host.remote.web.auth import WRONG_CODE_SECONDS
from firmware_host.table import Source, form_of, say
from firmware_host.table.events import Ask, GiveCode
from firmware_host.table.scenes import Code, Job, Purpose, Question
from tests.support.commands import show_owner_code
from tests.support.daemon_harness import DaemonHarness
from tests.support.daemon_process import eventually
from tests.support.screen_reading import reads
from tests.support.table_harness import TableHarness

from .owning import CODE, WITH_CODE, Owned

READING = ("state", "values", "doctor", "network", "backup", "report")
CHANGING = ("values", "answer", "clock", "logout", "do/restart", "restore", "update", "files/x")


def test_a_token_is_not_enough_and_guesses_are_slowed(start, tmp_path):
    (tmp_path / "token").write_text(token := "the-players-token")
    table = start(WITH_CODE + f"web.token_file = '{tmp_path}/token'")
    for session in "", token, CODE:
        for path, body in [*((it, None) for it in READING), *((it, {}) for it in CHANGING)]:
            assert table.request(f"settings/{path}", body, session)[0] == 401
    began = time.monotonic()
    with ThreadPoolExecutor() as pool:
        guesses = [{"code": token}, {"code": ""}]
        assert [it[0] for it in pool.map(table.request, ["settings/login"] * 2, guesses)] == [
            403
        ] * 2
    assert time.monotonic() - began >= WRONG_CODE_SECONDS


@pytest.mark.parametrize("purpose", [Purpose.OWNER, Purpose.WIFI])
def test_beside_a_real_panel_no_page_shows_the_owners_secrets(tmp_path, purpose):
    code, twin = Code(purpose, "link", "address", ("panda", "tango")), VirtualRig(Config())
    with (
        DaemonHarness(tmp_path) as harness,
        mirrored(harness.loop, Build(Config(), twin.wires, Source.PAGE), harness.event_queue),
    ):
        if purpose is Purpose.OWNER:
            harness.send(show_owner_code(harness))
            harness.send(GiveCode(code))
        else:
            harness.send(Ask(Question(say("Hotspot"), say("Hotspot"), None, code=code)))
        assert reads(harness.panel(), "panda")
        assert not reads(twin.picture(), "panda")
        assert "panda" in views.caption(harness.table)
        assert "panda" not in views.caption(WithoutOwnersSecrets(harness.loop).table)


def test_a_backup_from_the_page_is_restored_and_that_is_undone(start):
    table = start().log_in()
    table.do("NEW cocawount 2", "PRESS ROLL")
    first, backup = table.record(), table.call("backup")
    assert (
        "panel: ok" in zipfile.ZipFile(io.BytesIO(table.call("report"))).read("health.txt").decode()
    )
    table.do("NEW coresachi 3", "PRESS ROLL")
    second = table.record()
    assert table.request("settings/restore", backup[:-9])[0] == 422
    assert table.request("settings/do/undo-restore", {})[0] == 422
    assert table.restarted(lambda: table.call("restore", backup))["games"] == 1
    assert table.record() == first
    table.restarted(lambda: table.call("do/undo-restore", {}))
    assert table.record() == second


def test_an_installed_table_tries_the_settings_of_a_backup(start, helper, tmp_path):
    with Owned(tmp_path / "other", WITH_CODE + "buttons.roll = 26") as other:
        other.log_in().do("NEW cocawount 2", "PRESS ROLL")
        record, backup = other.record(), other.call("backup")
    table = start(helper=helper.path).log_in()
    (table.home / "fixed-config").touch()
    helper.answers["apply"] = {"reboot": True}
    table.call("restore", backup)
    eventually(lambda: helper.actions == ["apply", "reboot"])
    table.kill()
    helper.answers["apply"] = {"reboot": False}
    table = start(helper=helper.path).log_in()
    assert table.settings == ["buttons.roll = 26"]
    table.question("do the buttons work")
    table.kill()  # a power cut undoes any other change
    table = start(helper=helper.path).log_in()
    table.answer("do the buttons work", None)
    table.question("games are restored, but the settings were undone")
    table.cable.greet()
    assert (table.settings, table.record()) == ([], record)


def test_the_page_is_on_only_for_as_long_as_the_owner_needs_it(start):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    table = start(WITH_CODE + "web.invite = '{}:{}'".format(*address), web="off")
    table.address = "http://{}:{}/".format(*address)

    def listens():
        with socket.socket() as line:
            return line.connect_ex(address) == 0

    assert not listens()
    pure = TableHarness(replace(table_config_of(Config(), False), jobs=(Job.SET_UP,)))
    steps = sum(not it.by_hand for it in form_of(pure.hold("undo").table).fields) - 1
    table.do("HOLD UNDO", *["PRESS NEXT"] * steps, "PRESS ROLL", "PRESS ROLL")
    eventually(listens)
    table.log_in().change({"kiosk.seats": 2})
    table.call("logout", {})
    eventually(lambda: not listens())


def test_an_upload_is_kept_for_as_long_as_a_key_names_it(start):
    table = start(WITH_CODE + "mqtt.username = 'me'").log_in()
    assert table.request("settings/files/kiosk.seats", b"2")[0] == 422
    assert "TLS" in table.request("settings/files/mqtt.ca_file", b"x")[1]["error"]
    for secret in b"first", b"second":
        table.restarted(lambda it=secret: table.call("files/mqtt.password_file", it))
        assert [file.read_bytes() for file in (table.state_dir / "files").iterdir()] == [secret]
        assert "mqtt.password_file" in str(table.call("values"))


def test_a_logo_is_checked_as_it_is_uploaded_and_goes_into_the_backup(start):
    table, logo = start().log_in(), io.BytesIO()
    assert "look.logo" in table.request("settings/files/look.logo", b"no picture")[1]["faults"]
    assert not list(table.state_dir.glob("files/*"))
    Image.linear_gradient("L").save(logo, "PNG")
    table.restarted(lambda: table.call("files/look.logo", logo.getvalue()))
    backup = table.call("backup")
    table.change({"look.logo": None})
    assert not list(table.state_dir.glob("files/*"))
    table.restarted(lambda: table.call("restore", backup))
    assert [it.read_bytes() for it in table.state_dir.glob("files/*")] == [logo.getvalue()]
    assert table.page_state()["faults"] == []
