"""Phones keep their seats through a restart, and through an upgrade."""

import pytest

from firmware_host.config import Config, WebConfig
from firmware_host.daemon.stored_phones import restore_phones
from firmware_host.table import Actor, Role, TableConfig, phones
from firmware_host.table.commands.game import Pause, Reset, Resume
from firmware_host.table.commands.invitations import LeaveSeat
from firmware_host.table.commands.people import Forget
from tests.support.commands import new_game, sit_in
from tests.support.daemon_harness import DaemonHarness
from tests.support.stores import contents
from tests.support.table_harness import TableHarness

CONFIG = Config(web=WebConfig(invite="off"))
A, B = Actor(Role.TRUSTED, "a"), Actor(Role.TRUSTED, "b")


def seats(table):
    return {it.id: phones.seat_of(table, it) for it in table.phones}


def test_a_paused_game_remembers_its_phones(tmp_path):
    with DaemonHarness(tmp_path, CONFIG) as harness:
        harness.send(new_game("cocawount", 3))
        assert (harness.send(sit_in(1, "Ana"), A), harness.send(sit_in(3), B)) == (None, None)
        harness.roll(4).send(LeaveSeat(), A)
        harness.send(Pause())
        harness.send(sit_in(1), A)
        harness.send(sit_in(2), B)
    with DaemonHarness(tmp_path, CONFIG) as harness:
        assert seats(harness.table) == {"a": 1, "b": 2}
        harness.send(Resume(1))
        assert seats(harness.table) == {"a": 1, "b": 3}
        assert harness.table.match.vacated == {1}


def test_a_forgotten_name_leaves_with_its_phone_even_from_a_copy(tmp_path):
    with DaemonHarness(tmp_path, CONFIG) as harness:
        harness.send(sit_in(1, "Quirinus"), A)
    (tmp_path / "damaged/1").mkdir(parents=True)
    (tmp_path / "damaged/1/tableside.db").write_bytes((tmp_path / "tableside.db").read_bytes())
    with DaemonHarness(tmp_path, CONFIG) as harness:
        assert phones.find(harness.table, "a").name == "Quirinus"
        harness.send(Forget("Quirinus"))
    assert not any(b"Quirinus" in data for data in contents(tmp_path).values())


@pytest.mark.parametrize("names", ["", "\nnames Ana, Bo"])
def test_phones_that_were_stored_by_their_seats_come_back_and_junk_does_not(names):
    harness = TableHarness(TableConfig(invites=True), f"game cocawount\nplayers 2{names}")
    stored = [
        {"id": "a", "seat": 2, "invited": True},
        {"id": "b", "seat": None, "invited": True},
        *(None, {"id": 3}, {"id": "c", "seat": "1", "invited": True}),
    ]
    harness.table = restore_phones(harness.table, stored)
    assert seats(harness.table) == {"a": 2, "b": None}
    assert phones.find(harness.table, "a").name == ("Bo" if names else "")
    assert names or seats(harness.send(Reset()).press("roll").table)["a"] == 2
