"""A month's report, from the presses at a kiosk to the CSV."""

import csv
import io
import time

import pytest

from firmware_host.config import Config, KioskConfig
from firmware_host.journal import History
from firmware_host.journal.count_names import marked_inherited
from firmware_host.table import Actor, Button, Press, Role, say
from firmware_host.table.commands.device import Hours, SetLanguage, Sleep, StartSelfTest, Wake
from firmware_host.table.events import Ask
from firmware_host.table.scenes import Question
from firmware_host.visits import UNDATED
from firmware_host.visits.month import Month, newest_months
from tests.support.daemon_harness import DaemonHarness
from tests.support.programs import tableside
from tests.support.stores import save_counts

KIOSK = Config(kiosk=KioskConfig(enabled=True, games=("cocawount",)))


def totals(directory):
    return Month(time.strftime("%Y-%m"), {"": History(directory).counts(details=True)}).totals()


def test_visits_are_counted_with_their_length_game_and_language(tmp_path):
    with DaemonHarness(tmp_path, KIOSK) as harness:
        harness.wait(20).tap("next").wait(10).tap("next").wait(70)
        harness.tap("next").send(SetLanguage("fr"))
        harness.wait(20).tap("roll").wait(30).tap("roll").wait(70)
        harness.send(Press(Button.STAFF))
        harness.wait(20).tap("next stop").wait(70)
    counted = totals(tmp_path)
    hours = sum(n for name, n in counted.items() if name.startswith("visits:") and name[-1] != "l")
    assert (counted["visits:all"], hours, counted["seconds:visiting"]) == (2, 2, 60)
    assert [counted[it] for it in ("game:cocawount", "language:fr", "language:en")] == [1, 1, 0]
    assert ":" not in tableside("counts", "--state-dir", tmp_path).stdout


def test_at_home_half_an_hour_without_a_press_ends_a_visit(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        harness.tap("next").wait(600).tap("next").wait(1801).tap("next")
    assert (totals(tmp_path)["visits:all"], totals(tmp_path)["seconds:visiting"]) == (2, 600)


@pytest.mark.slow
def test_time_out_of_order_is_written_though_nobody_plays_and_stops_at_closing(tmp_path):
    with DaemonHarness(tmp_path, KIOSK) as harness:
        harness.rig.press("back", True)
        harness.wait(620)
        assert 595 <= totals(tmp_path)["seconds:out_of_order"] <= 610
        harness.send(Sleep())
        harness.wait(300)
    assert totals(tmp_path)["seconds:out_of_order"] == pytest.approx(610, abs=1)


def test_the_csv_has_every_day_of_the_month_and_no_other(tmp_path):
    counts = {"visits:all": 3, "visits:14": 3, "language:de": 2, "games_finished": 1}
    save_counts(tmp_path, {"2028-01-31": counts, "2028-02-29": counts})
    rows = list(
        csv.DictReader(tableside("visits", "2028-02", "--state-dir", tmp_path).stdout.split())
    )
    assert (len(rows), sum(int(row["visits"]) for row in rows)) == (29, 3)
    columns = "day", "visits_at_14", "language_is_de", "games_finished"
    assert [rows[-1][column] for column in columns] == ["2028-02-29", "3", "2", "1"]
    assert tableside("visits", "2028-13", "--state-dir", tmp_path).returncode == 2
    assert "nothing was counted" in tableside("visits", "2027-01", "--state-dir", tmp_path).stderr


@pytest.mark.parametrize("command", [["counts"], ["visits", "2028-02"]])
def test_the_form_for_excel_has_the_same_cells(tmp_path, command):
    save_counts(tmp_path, {"2028-02-29": {"games_finished": 1}})
    usual, excel = (
        tableside(*command, *flag, "--state-dir", tmp_path).stdout for flag in ([], ["--excel"])
    )
    assert excel.startswith("\N{BYTE ORDER MARK}")
    cells = list(csv.reader(io.StringIO(excel[1:]), delimiter=";"))
    assert (cells, len(cells[0]) > 10) == (list(csv.reader(io.StringIO(usual))), True)


@pytest.mark.parametrize("config", [KIOSK, Config()], ids=["kiosk", "table"])
def test_the_owner_the_clock_and_the_fleet_are_no_visitors(tmp_path, config):
    question = Question(say("Settings"), say("Settings"), say("keep them"), firm=True)
    with DaemonHarness(tmp_path, config) as harness:
        for event in Ask(question), Press(Button.ROLL), Ask(None), Sleep(), Wake(), Hours(True):
            assert harness.wait(1).send(event) is None
        assert harness.wait(1).send(StartSelfTest(), Actor(Role.OWNER)) is None
        harness.wait(1).press("stop")
    assert totals(tmp_path)["visits:all"] == 0


def test_games_played_with_an_unset_clock_are_told_of_and_put_in_no_day(tmp_path):
    undated = {"visits:all": 2, "games_started": 3}
    save_counts(tmp_path, {"2028-02-29": {"games_started": 1}, UNDATED: undated})
    done = tableside("visits", "2028-02", "--state-dir", tmp_path)
    rows = list(csv.DictReader(done.stdout.split()))
    columns = "games_started", "undated_visits", "undated_games"
    assert [sum(int(row[column]) for row in rows) for column in columns] == [1, 2, 3]
    assert ("clock was not set" in done.stderr, "Games: 3" in done.stderr) == (True, True)
    assert newest_months(History(tmp_path).counts(details=True), 1)[UNDATED] == undated


def test_the_commands_page_has_the_museums_title_and_a_clones_counts_on_request(tmp_path):
    save_counts(tmp_path, {"2028-02-01": marked_inherited({"visits:all": 5, "games_started": 6})})
    (tmp_path / "settings.toml").write_text('look.title = "Dice Museum"')
    page = tmp_path / "page.html"
    words = "visits", "2028-02", "--state-dir", tmp_path, "--page", page
    assert "Games: 6. --inherited includes them" in tableside(*words).stderr
    assert "<title>Dice Museum: Visits in 2028-02" in page.read_text()
    assert "<dt>Visits</dt><dd>0</dd>" in page.read_text()
    assert tableside(*words, "--inherited").stderr == ""
    assert "<dt>Visits</dt><dd>5</dd>" in page.read_text()
