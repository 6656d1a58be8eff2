"""The operator's counts and reports."""

from collections import Counter

import pytest

from firmware_host.config import Config, KioskConfig
from firmware_host.daemon.usage_counts import UsageCounts
from firmware_host.journal import History
from firmware_host.table import Button, KioskLimits, TableConfig
from tests.support.daemon_harness import DaemonHarness
from tests.support.table_harness import TableHarness

KIOSK = Config(kiosk=KioskConfig(enabled=True))


class Watched(TableHarness):
    def __init__(self, unheard=None, **options):
        super().__init__(**options)
        self.counts = Counter()
        self.tally = UsageCounts(lambda name, amount: self.counts.update({name: amount}), unheard)
        self.tally.observe(self.table, self.now, ())

    def send(self, event):
        super().send(event)
        self.tally.observe(self.table, self.now, ())
        return self

    def visit(self, buttons):
        for button in buttons.split():
            self.tap(button)
        return self.wait(100)


def test_a_finished_game_is_timed_once_though_its_end_is_taken_back():
    harness = Watched().new("cocawount", 2).wait(30)
    while not harness.table.match.over:
        harness.roll(6).press("forward")
    harness.press("undo forward").new("coresachi", 2)
    assert harness.counts == {"game_seconds": 30}


def test_an_abandoned_game_lasts_until_its_last_press():
    harness = Watched(table_config=TableConfig(kiosk=KioskLimits())).new("cocawount", 2)
    harness.wait(10).tap("stop").wait(600)
    expected = {"game_seconds": 10, "presses_stop": 1}
    assert harness.counts == expected


def test_a_button_that_never_fires_is_reported_until_it_does(caplog):
    harness = Watched(table_config=TableConfig(kiosk=KioskLimits()))
    for _ in range(30):
        assert not harness.tally.silent
        harness.visit("back forward next undo stop")
    assert harness.tally.silent == (Button.ROLL,)
    assert caplog.messages == ["ROLL has not fired in 30 games"]
    restarted = Watched(harness.tally.unheard)
    assert restarted.tally.silent == (Button.ROLL,)
    assert not restarted.tap("roll").tally.silent


def test_a_press_on_the_page_is_counted_but_says_nothing_of_the_wired_button():
    harness = Watched({"roll": 30}).tap("roll", source="page")
    assert harness.tally.silent == (Button.ROLL,)
    assert (harness.counts["presses_roll"], harness.counts["page_presses"]) == (1, 1)
    assert not harness.tap("roll").tally.silent
    assert (harness.counts["presses_roll"], harness.counts["page_presses"]) == (2, 1)


@pytest.mark.slow
def test_a_button_that_a_visitor_can_do_without_gets_far_longer():
    harness = Watched(table_config=TableConfig(kiosk=KioskLimits()))
    for _ in range(300):
        assert not harness.tally.silent
        harness.visit("forward stop roll")
    assert set(harness.tally.silent) == {Button.BACK, Button.NEXT, Button.UNDO}


def test_games_played_by_remote_say_nothing_of_the_buttons():
    harness = Watched()
    for _ in range(60):
        harness.new("cocawount", 2).press("roll")
    assert not harness.tally.silent


def test_a_stuck_button_is_counted_each_time_and_logged_once(caplog):
    harness = Watched().tap("stop", seconds=11).tap("stop", seconds=11)
    assert (harness.counts["stuck_buttons"], len(caplog.messages)) == (2, 1)


def test_demo_games_stay_out_of_the_history_and_the_counts(tmp_path):
    with DaemonHarness(tmp_path, KIOSK) as harness:
        while not harness.wait(2).table.running.over:
            pass
        assert harness.wait(10).table.mode == "attract"
        assert harness.table.status.counts == (("restarts", 1),)
    assert History(tmp_path).games(None) == []


def test_a_game_cut_off_by_the_breaker_counts_as_abandoned(tmp_path):
    with DaemonHarness(tmp_path, KIOSK) as harness:
        harness.tap("roll forward roll").roll()
    with DaemonHarness(tmp_path, KIOSK) as harness:
        counts = dict(harness.table.status.counts)
    assert counts == {
        "restarts": 2,
        "games_started": 1,
        "games_abandoned": 1,
        "presses_roll": 3,
        "presses_forward": 1,
    }


def test_a_fault_is_written_though_nobody_plays_but_at_most_once_a_minute(tmp_path):
    def written():
        return sum(counts["stuck_buttons"] for counts in History(tmp_path).counts().values())

    with DaemonHarness(tmp_path, KIOSK) as harness:
        harness.tap("stop stop", seconds=11)
        assert written() == 1
        harness.wait(60)
        assert written() == 2


def test_a_staff_code_with_roll_in_it_leaves_no_game_behind(tmp_path):
    code = ("roll", "roll", "forward", "roll", "stop", "next", "back", "undo")
    config = Config(kiosk=KioskConfig(enabled=True, code=code))
    with DaemonHarness(tmp_path, config) as harness:
        harness.hold("undo").tap(" ".join(code))
        assert (harness.table.mode, harness.table.match) == ("service", None)
        assert not dict(harness.table.status.counts).get("games_started")
        harness.tap("stop").hold("undo").tap("roll roll back")  # a visitor, by chance
        assert dict(harness.table.status.counts)["games_started"] == 1
