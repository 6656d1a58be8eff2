"""Changing the settings of a running table, and changes that undo themselves."""

import json
import socket
from unittest.mock import ANY

import pytest

from firmware_host.journal import History

from .owning import WITH_CODE

KIOSK = WITH_CODE + "[kiosk]\nenabled = true\n[buttons]\nstaff = 26\n"


@pytest.mark.parametrize("config", [WITH_CODE, KIOSK])
def test_a_change_keeps_the_game_the_process_and_the_owner(start, tmp_path, config):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(name := f"\0tableside-{id(systemd)}")
        table = start(config, env={"NOTIFY_SOCKET": "@" + name[1:]}).log_in()
        table.do("NEW cocawount 2", "PRESS ROLL")
        record = table.record()
        assert table.change({"kiosk.seats": "3"}) == {"restart": "table"}
        assert (table.record(), table.process.poll()) == (record, None)
        assert table.settings == ["kiosk.seats = 3"]
        assert table.page_state()["news"] == "The settings are saved."
        assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"READY=1"]
    table.change({"kiosk.seats": None})
    assert table.settings == []
    assert table.stop() == 0
    assert not list(table.state_dir.glob("*.json"))


def test_a_wrong_change_is_refused_by_its_key(start):
    table = start().log_in()
    for edits, key, words in [
        ({"buttons.roll": 6}, "buttons.roll", "used twice"),
        ({"kiosk.seats": 99}, "kiosk.seats", "out of range"),
        ({"kiosk.colour": "red"}, "kiosk.colour", "no such key"),
        ({"mqtt.username": 'a"\nkiosk.seats = 2'}, "mqtt.username", "control character"),
        ({"kiosk.enabled": True, "web.owner_code": ""}, "kiosk.enabled", "service menu"),
    ]:
        status, answer = table.request("settings/values", edits)
        assert (status, words in answer["faults"][key]) == (422, True)
    assert table.request("settings/values", {"kiosk": {"seats": 2}})[0] == 400
    assert table.call("values", {}) == {"restart": None}
    assert table.settings == []


def test_a_change_of_the_panel_stays_only_if_it_is_confirmed(start):
    table = start(env={"CONFIRM_SECONDS": "2"}).log_in()
    table.change({"panel.rotation": 180})
    table.press("ROLL").page_state(lambda state: state["news"] == "The settings are saved.")
    table.change({"buttons.roll": "GPIO26"})
    assert table.settings == ["panel.rotation = 180", "buttons.roll = 26"]
    assert table.request("settings/answer", {"question": 99})[0] == 422
    table.question("undone: it was not confirmed")
    assert table.settings == ["panel.rotation = 180"]


@pytest.mark.parametrize(
    ("edits", "why"),
    [({"panel.address": "0x3B"}, "stopped working (Screen)"), ({"panel.contrast": 13}, "stopped")],
)
def test_a_change_that_breaks_the_table_undoes_itself(start, helper, edits, why):
    table = start(helper=helper.path).log_in()
    table.call("values", edits)
    table.question(why)
    assert (table.settings, table.process.poll()) == ([], None)
    assert helper.actions == ["apply", "apply"]


def test_a_power_cut_undoes_a_change_that_is_on_trial(start):
    table = start().log_in()
    table.change({"buttons.roll": 26})
    table.kill()
    assert start().shows("undone").settings == []


def play_games(table, count):
    for _ in range(count):
        table.do("NEW cocawount 2", "PRESS ROLL")


def games_in(table):
    return len(History(table.state_dir).games(None))


def test_a_lower_cap_deletes_nothing_until_its_trial_has_passed(start, helper):
    table, edits = (
        start(helper=helper.path).log_in(),
        {"history.keep_games": 2, "panel.contrast": 99},
    )
    play_games(table, 6)
    table.change(edits)
    table.question("do the buttons work")
    assert games_in(table) == 6
    table.restarted(lambda: table.press("STOP"))
    table.answer("undone: it was not confirmed")
    assert (games_in(table), table.settings) == (6, [])
    checkpoint = helper.asked[0]["checkpoint"]
    assert checkpoint
    assert helper.asked[1] == {"action": "apply", "checkpoint": checkpoint, "roll_back": True}

    table.change(edits)
    table.restarted(lambda: table.answer("do the buttons work"))
    assert (games_in(table), table.page_state()["news"]) == (2, "The settings are saved.")
    play_games(table, 2)
    assert games_in(table) == 2


def test_a_kiosk_on_trial_leaves_the_game_and_its_names_alone(start):
    table = start().log_in()
    table.do("NEW cocawount 2", "NAMES Ana, Bo", "PRESS ROLL")
    record = table.record()
    table.change({"kiosk.enabled": True, "kiosk.idle_seconds": 0.001, "panel.contrast": 99})
    table.restarted(lambda: table.answer("do the buttons work", None))
    assert "Ana" in str(record)
    assert table.record() == record


def test_a_lock_during_a_trial_outlasts_a_power_cut(start):
    table = start().log_in()
    table.change({"buttons.roll": 26})
    table.call("logout", {})
    table.kill()
    assert start().with_session_of(table).shows("undone").request("settings/state")[0] == 401


def test_a_refused_reboot_leaves_no_session_behind_and_the_next_change_works(start, helper):
    helper.answers["reboot"] = {"error": "the system refused"}
    table = start(helper=helper.path).log_in()
    assert table.request("settings/do/restart", {})[1]["error"] == "the system refused"
    assert not list(table.state_dir.glob("*.json"))
    assert table.change({"kiosk.seats": 2}) == {"restart": "table"}


def test_the_trial_waits_for_a_reboot_and_the_wifi_password_is_not_kept(start, helper):
    helper.answers["apply"] = {"reboot": True}
    table = start(helper=helper.path).log_in()
    wifi = {"wifi.name": "Museum", "wifi.password": "hunter2hunter2", "wifi.country": "Norway"}
    assert table.call("values", wifi) == {"restart": "machine"}
    assert helper.asked == [
        {"action": "apply", "password": "hunter2hunter2", "checkpoint": ANY},
        {"action": "reboot"},
    ]
    assert table.request("settings/values", {"kiosk.seats": 2})[0] == 422
    assert table.stop() == 0
    table.kill()
    again = start(helper=helper.path)
    again.session = table.session
    again.page_state(lambda state: state["news"] == "The settings are saved.")
    assert again.settings == ['wifi.name = "Museum"', 'wifi.country = "NO"']
    kept = b"".join(file.read_bytes() for file in table.state_dir.iterdir()) + table.log.encode()
    assert b"hunter2" not in kept + json.dumps(again.call("values")).encode()


def test_a_change_that_the_system_refuses_is_not_kept(start, helper):
    helper.answers["apply"] = {"error": "the card cannot be written"}
    table = start(helper=helper.path).log_in()
    assert table.request("settings/values", {"kiosk.seats": 2})[1]["error"].startswith("the card")
    assert table.settings == []
    table.do("NEW cocawount 2", "PRESS ROLL")


@pytest.mark.parametrize("junk", [b"", b"\xff\0{", b'{"before": 1}', b"buttons.roll = 6"])
def test_nothing_in_the_state_directory_keeps_the_table_from_starting(start, tmp_path, junk):
    (state := tmp_path / "t/state/restore").mkdir(parents=True)
    for name in "card.toml", "settings.toml", "trial.json", "restart.json", "restore/plan.json":
        (state.parent / name).write_bytes(junk)
    table = start()
    assert ("settings" in table.state()["health"]) == bool(junk)
    table.do("NEW cocawount 2")


def test_a_fault_on_the_card_shows_and_a_kiosk_goes_on(start, tmp_path):
    (tmp_path / "t/state").mkdir(parents=True)
    (tmp_path / "t/state/card-faults.txt").write_text("tableside.toml:7: kiosk.seats: too many\n")
    table = start(KIOSK).shows("tableside.toml:7")
    assert "on the card" in table.state()["health"]["settings"]
    table.press("STOP")
    assert table.state()["mode"] == "attract"
