"""The state machine of restarts, on files alone. A new `Restarts` is a new run."""

from contextlib import suppress

import pytest

from firmware_host.config import load_config
from firmware_host.daemon.owner import restarts as module
from firmware_host.daemon.owner import sessions
from firmware_host.daemon.owner.restarts import TRANSITIONS, Event, Restarts, State, Trial
from firmware_host.maintenance import changes
from firmware_host.maintenance.table_files import BusyError, TableFiles

OLD, NEW = {"kiosk.seats": 3}, {"kiosk.seats": 5}


class PowerCut(BaseException):
    pass


@pytest.fixture
def files(tmp_path):
    changes.write_settings(files := TableFiles(None, tmp_path), OLD)
    return files


def change(run, after=NEW, spare_starts=0):
    before = changes.layers_of(run.files)[1]
    run.begin_trial(Trial(before, after, False, [], spare_starts=spare_starts))
    changes.write_settings(run.files, after)
    run.send(Event.RESTART)
    return Restarts(run.files)


def settings(files):
    return changes.layers_of(files)[1]


def test_every_state_leads_back_to_steady():
    leads_back = {State.STEADY}
    for _ in State:
        leads_back |= {state for (state, _), to in TRANSITIONS.items() if to in leads_back}
    assert leads_back == set(State)


@pytest.mark.parametrize("event", [Event.CHANGE, Event.UPDATE, Event.ANNOUNCED, Event.CANCEL])
def test_only_a_verdict_ends_a_trial(files, event):
    run = change(Restarts(files))
    with pytest.raises(BusyError):
        run.send(event)
    assert (run.state, settings(files)) == (State.ON_TRIAL, NEW)


@pytest.mark.parametrize("spare", [0, 2])
def test_a_trial_is_rolled_back_once_its_starts_are_used_up(files, spare):
    change(Restarts(files), spare_starts=spare).send(Event.RESTART)  # which costs none
    states = [Restarts(files).state for _ in range(spare + 3)]
    assert states == [State.ON_TRIAL] * (spare + 1) + [State.ROLLED_BACK] * 2
    assert settings(files) == OLD


@pytest.mark.parametrize("failure", [None, "panel"])
@pytest.mark.parametrize("writes", range(3))
def test_after_a_power_cut_in_a_verdict_the_news_is_true(files, monkeypatch, failure, writes):
    run, left = change(Restarts(files)), iter(range(writes))

    def cutting(write):
        def until_the_cut(*arguments):
            if next(left, None) is None:
                raise PowerCut
            write(*arguments)

        return until_the_cut

    with monkeypatch.context() as patch:
        for place in module, changes:
            for name in "replace_file", "remove_file":
                patch.setattr(place, name, cutting(getattr(place, name)))
        with suppress(PowerCut):
            run.end_trial(failure)
    run, kept = Restarts(files), failure is None and writes == 2
    assert (run.state, settings(files)) == ((State.KEPT, NEW) if kept else (State.ROLLED_BACK, OLD))
    assert run.handover.failure == (None if kept else (writes and failure) or "start")


WAYS = {
    "restart": lambda run: run.send(Event.RESTART) or run,
    "update": lambda run: run.send(Event.UPDATE, updating=True) or run,
    "trial": change,
    "pass": lambda run: (it := change(run)).end_trial(None) or it,
    "rollback": lambda run: (it := change(run)).end_trial("panel") or it,
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("locked", [False, True])
def test_a_session_outlasts_any_restart_unless_the_page_was_locked(files, way, locked):
    token = (run := Restarts(files)).sessions.open()
    run = WAYS[way](run)
    if locked:
        run.end_sessions()
    assert Restarts(files).sessions.renew(token) is not locked


def test_a_lock_holds_on_a_full_card(files, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    token = (run := Restarts(files)).sessions.open()
    run = change(run)
    with monkeypatch.context() as patch:
        patch.setattr(module, "replace_file", full)
        run.end_sessions()
    assert not Restarts(files).sessions.renew(token)
    assert settings(files) == OLD


def test_expired_and_surplus_sessions_are_not_handed_over(files, monkeypatch):
    run = Restarts(files)
    tokens = [run.sessions.open() for _ in range(sessions.MOST_SESSIONS + 1)]
    monkeypatch.setattr(sessions, "SESSION_SECONDS", -1)
    run.sessions.renew(tokens[-1])
    monkeypatch.undo()
    run.send(Event.RESTART)
    assert tokens[1] not in (files.state / "restart.json").read_text()
    again = Restarts(files).sessions
    assert [it for it in tokens if again.renew(it)] == tokens[1:-1]


@pytest.mark.parametrize(
    ("before", "after", "on_trial"),
    [
        ({"history.keep_games": 9}, {"history.keep_games": 2}, {"history.keep_games": 9}),
        ({"history.keep_games": 2}, {"history.keep_games": 9}, {"history.keep_games": 9}),
        ({}, {"history.keep_days": 1, **NEW}, NEW),
        ({"mqtt.name": "hall"}, {"mqtt.name": "foyer"}, {"mqtt.name": "hall"}),
        ({}, {"kiosk.enabled": True, **NEW}, NEW),
        ({"kiosk.enabled": True}, NEW, NEW),
    ],
)
def test_a_trial_runs_without_what_a_rollback_could_not_undo(files, before, after, on_trial):
    changes.write_settings(files, on_trial)
    expected = load_config(state=files.state)
    changes.write_settings(files, before)
    run, new = change(Restarts(files), after), load_config(state=files.state)
    assert (run.config_for_this_run(new), run.holds_back) == (expected, expected != new)
    run.end_trial(None)
    assert Restarts(files).config_for_this_run(new) == new


def test_an_upload_that_a_rollback_needs_is_there_until_the_trial_has_passed(files):
    (upload := files.state / "files/old").parent.mkdir()
    upload.write_text("secret")
    changes.write_settings(files, {"web.token_file": str(upload)})
    change(Restarts(files)).end_trial("panel")
    (run := Restarts(files)).send(Event.ANNOUNCED)
    run = change(run)
    assert upload.exists()
    run.end_trial(None)
    assert not upload.exists()
