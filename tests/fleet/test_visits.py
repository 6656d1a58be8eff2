"""A month's report on the whole fleet, by way of a real broker."""

import csv
import json
import time

from tests.support.daemon_process import Daemon, eventually
from tests.support.programs import tableside
from tests.support.stores import save_counts

ODD_NAME = "=<b>Foyer"


def test_tables_are_added_up_though_they_are_switched_off(broker, listener, tmp_path):
    days = {f"2026-0{month}-01": {"visits:all": month, "restarts": 1} for month in (1, 2, 3, 4)}
    save_counts(tmp_path / "state", days)
    with Daemon(tmp_path, config=broker.toml(name="hall-1", days=True)):
        sent = eventually(lambda: listener.newest("days"))
    assert list(sent) == ["2026-03-01", "2026-04-01", time.strftime("%Y-%m-%d")]
    theirs = json.dumps({"2026-03-02": {"visits:all": 40, "game:<i>": 1}})
    listener.publish(f"tableside/{ODD_NAME}/days", theirs, retain=True)
    listener.publish("tableside/attic/availability", "offline", retain=True)
    listener.publish("tableside/junk/days", '{"2026-03-02": {"visits:all": -1}}', retain=True)

    def visits(*words):
        return tableside("visits", *words, "--fleet", "--config", tmp_path / "config.toml")

    done = visits("2026-03")
    rows = [row for row in csv.DictReader(done.stdout.splitlines()) if row["visits"] != "0"]
    assert [(row["table"], row["visits"]) for row in rows] == [
        (f"'{ODD_NAME}", "40"),
        ("hall-1", "3"),
    ]
    assert [line.split()[1] for line in done.stderr.splitlines()] == ["attic", "junk"]
    visits("2026-03", "--page", tmp_path / "page.html", "--language", "de")
    page = (tmp_path / "page.html").read_text()
    assert "<dt>Besuche</dt><dd>43</dd>" in page
    assert ("&lt;b&gt;Foyer" in page, "<b>" in page, "<i>" in page) == (True, False, False)
    assert visits("2026-02").returncode == 1

    tableside("fleet", "--forget", "hall-1", "--config", tmp_path / "config.toml")
    assert "hall-1" not in visits("2026-03").stdout
