import json

import pytest

from firmware_host.remote.mqtt import survey
from firmware_host.remote.mqtt.topics import LEAVES
from firmware_host.table import Button
from firmware_host.table.commands.device import Sleep
from tests.fleet.brokers import Broker, Listener
from tests.fleet.hosts import SittingHost
from tests.support.daemon_process import eventually
from tests.support.programs import tableside


def fleet(broker, *flags):
    return tableside("fleet", "--config", "/dev/null", "--broker", broker.address, *flags)


@pytest.fixture
def museum(broker, listener, report):
    busy = SittingHost().new("cocawount", 2).faring(counts=(("games_started", 41),))
    broken = SittingHost().faring(saving=False, silent=(Button.NEXT,))
    broken.parts["strip"] = "unplugged"
    hosts = {"hall-10": SittingHost().send(Sleep()), "hall-2": busy, "foyer": broken}
    for name, host in {**hosts, "attic": SittingHost()}.items():
        last = report(broker.config(name), host)
        listener.until("online", name)
    last.close()
    listener.until("offline", "attic")
    return broker


def test_it_shows_every_table_and_what_is_wrong_with_it(museum):
    done = fleet(museum)
    assert done.stdout.splitlines() == [
        "TABLE    STATE           GAMES TODAY  PROBLEMS",
        "hall-2   play cocawount  41           none",
        "hall-10  asleep          0            none",
        "attic    -               -            offline",
        "foyer    setup           0            "
        "not saving; strip: unplugged; NEXT has not fired in many games",
        "",
        "4 tables: 2 need attention.",
    ]
    assert done.returncode == 1


def test_json_has_a_line_for_each_table(museum):
    done = fleet(museum, "--json")
    attic, foyer, hall_2, hall_10 = map(json.loads, done.stdout.splitlines())
    assert (attic["online"], attic["problems"]) == (False, ["offline"])
    assert (foyer["health"]["saving"], foyer["health"]["silent"]) == (False, ["next"])
    assert (hall_2["counts"]["games_started"], hall_10["status"]["asleep"]) == (41, True)
    assert done.returncode == 1


def test_a_retired_table_is_forgotten_everywhere(museum):
    assert fleet(museum, "--forget", "attic").returncode == 0
    with Listener(museum) as latecomer:
        latecomer.publish("end", "of the retained")
        eventually(lambda: "end" in dict(latecomer.heard))
        assert [table.name for table in survey(museum.config())] == ["foyer", "hall-2", "hall-10"]
        assert not [topic for topic, _ in latecomer.heard if "attic" in topic]
    assert "no table is called #" in fleet(museum, "--forget", "#").stderr


def test_junk_is_shown_as_such_and_cannot_steer_the_terminal(broker, listener):
    junk = [b"\xff\xfe", b"[]", b"null", b'{"mode": 7}', b'{"x":' + b"[" * 50_000, b"x" * 1_000_000]
    for number, payload in enumerate(junk):
        listener.publish(f"tableside/junk{number}/availability", "online", retain=True)
        for leaf in "status", "health":
            listener.publish(f"tableside/junk{number}/{leaf}", payload, retain=True)
    rude = {"problems": ["\x1b[2J\r\n\x9b\u202e" + "long" * 5000]}
    listener.publish("tableside/\u202eevil/health", json.dumps(rude), retain=True)

    listing, lines = fleet(broker).stdout.splitlines(), fleet(broker, "--json").stdout.splitlines()
    assert all(line.isprintable() for line in listing + lines)
    assert sum("no readable status, health, counts" in line for line in listing) == len(junk)
    assert r"\x1b[2J\r\n" in listing[-3]
    assert max(map(len, listing)) < 500
    assert listing[-1] == "7 tables: 7 need attention."
    assert len(lines) == 7


def test_a_fleet_of_hundreds_is_shown_whole(broker, listener):
    topics = [f"tableside/{number}/{leaf}" for number in range(300) for leaf in LEAVES]
    listener.publish_all(topics, "offline", retain=True)
    assert [table.problems for table in survey(broker.config())] == [("offline",)] * 300


def test_an_empty_fleet_is_not_well(broker):
    done = fleet(broker)
    assert (done.returncode, done.stdout) == (1, "")
    assert "no table has reported under tableside/" in done.stderr


def test_a_dead_broker_has_a_status_of_its_own(tmp_path):
    done = fleet(Broker(tmp_path))
    assert done.returncode == 3
    assert "cannot reach the broker at 127.0.0.1" in done.stderr


@pytest.mark.parametrize(
    ("flags", "words"), [([], "give --broker"), (["--broker", "two words"], "is not a host")]
)
def test_a_wrong_call(flags, words):
    done = tableside("fleet", "--config", "/dev/null", *flags)
    assert done.returncode == 2
    assert words in done.stderr
