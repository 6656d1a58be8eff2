import logging

from firmware_host.devices import OK, PartStatus
from tests.support.wires import Clock


def test_a_fault_is_logged_once_however_its_cause_changes(caplog):
    caplog.set_level(logging.INFO)
    seen = []
    status = PartStatus("panel", lambda: seen.append(status.text))
    for text in (OK, "lost", "lost", "missing", OK, OK):
        status.report(text)
    assert seen == ["lost", "missing", OK]
    assert caplog.messages == ["panel: lost", "panel: working again"]


def test_a_loose_wire_does_not_flood_the_log(caplog):
    caplog.set_level(logging.INFO)
    status = PartStatus("panel", clock=(clock := Clock()))
    for _ in range(1000):
        status.report("lost")
        status.report(OK)
        clock.sleep(2)
    assert len(caplog.messages) == 11
    assert "loose wire" in caplog.messages[-1]
    clock.sleep(60)
    status.report("lost")
    assert caplog.messages[-1] == "panel: lost"


def test_a_listener_that_fails_does_not_stop_the_device():
    status = PartStatus("panel", lambda: 1 / 0)
    status.report("lost")
    assert status.text == "lost"
