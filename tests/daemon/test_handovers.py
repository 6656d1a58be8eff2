"""A record names only those who played, and each statement stays with whoever made it."""

import pytest

from firmware_host import views
from firmware_host.config import Config, KioskConfig
from firmware_host.games import Move, Step
from firmware_host.journal import History
from firmware_host.records import read_record
from firmware_host.table import Actor, Player, Role
from firmware_host.table.commands.moves import Decide
from firmware_host.table.commands.people import Forget, Rename
from tests.support.commands import fill_seat, name_seats, new_game, sit_in
from tests.support.daemon_harness import DaemonHarness
from tests.support.daemon_process import eventually
from tests.support.stores import contents


def begin(harness):
    harness.send(new_game("cocawount", 2))
    harness.send(name_seats(["Ana", "Zuleika"]))
    return harness


def one_turn(harness):
    """Three statements."""
    return harness.roll(3).press("forward").wait(1).press("stop")


def makers(record, seat=2):
    """Who made each of a seat's statements, with the computer as its level."""
    links = [it for it in record.rewind() if it.previous and it.previous.position.turn == seat]
    stints = (record.header.stint_at(seat, link.length) for link in reversed(links))
    return [stint.level or stint.name for stint in stints]


def test_a_seat_that_only_the_computer_played_has_no_name(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        one_turn(begin(harness)).send(fill_seat(2, None, Player.HARD))
        assert harness.lines[2] == "names Ana, Seat 2"
    assert History(tmp_path).games()[0].names == ("Ana", "Seat 2")
    assert "Zuleika" not in History(tmp_path).record(1).text()
    with DaemonHarness(tmp_path) as harness:
        harness.send(fill_seat(2, None))
        assert harness.lines[2] == "names Ana, Zuleika"


def test_a_game_that_is_set_up_with_the_computer_in_her_seat_does_not_name_her(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        begin(harness).hold("undo").go_to("New game").press("roll").wait(1)
        harness.send(fill_seat(2, None, Player.EASY))
        assert harness.press("roll").lines[2] == "names Ana, Seat 2"
        assert harness.table.match.key == 2


def handed_round(harness):
    """Seat 2 goes from Zuleika to the computer, and then to Cy."""
    one_turn(one_turn(begin(harness))).send(fill_seat(2, None, Player.EASY))
    harness.send(fill_seat(2, None, Player.HARD))
    one_turn(harness).faces.append(1)
    harness.wait(5).send(fill_seat(2, "Cy"))
    return one_turn(one_turn(harness))


def test_statements_stay_with_their_makers_in_the_store_and_in_an_export(tmp_path):
    expected = ["Zuleika"] * 3 + [Player.HARD] + ["Cy"] * 3
    with DaemonHarness(tmp_path / "first") as harness:
        assert makers(handed_round(harness).table.match.exported()) == expected
    stored = History(tmp_path / "first").record(1)
    assert stored.header.notes.lines()[-2:] == [
        "#: until 6 seat 2 person Zuleika",
        "#: until 10 seat 2 hard",
    ]
    assert makers(stored) == makers(read_record(stored.text())) == expected
    for folder, loaded in ("first", None), ("second", stored.text()):
        with DaemonHarness(tmp_path / folder, record=loaded) as harness:
            assert makers(harness.table.match.exported()) == expected


def test_a_move_that_is_undone_and_made_again_is_the_newcomers(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        one_turn(begin(harness)).roll(4).press("forward").send(fill_seat(2, "Cy"))
        harness.wait(1).press("undo").wait(1).press("back")
        assert makers(harness.table.match.exported()) == ["Zuleika", "Cy"]


def test_naming_a_seat_in_mid_game_is_no_handover(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        harness.send(new_game("cocawount", 2))
        one_turn(one_turn(harness)).send(name_seats(["Ana", "Bo"]))
        assert makers(harness.table.match.exported()) == ["Bo"] * 3


@pytest.mark.parametrize("typo", ["Zuleiks", "Zuleka", "Zuleikka", "uleika"])
def test_a_name_that_is_mended_in_mid_game_keeps_its_moves(tmp_path, typo):
    with DaemonHarness(tmp_path) as harness:
        begin(harness).send(fill_seat(2, typo))
        one_turn(one_turn(harness)).send(fill_seat(2, "Zuleika"))
        assert makers(harness.table.match.exported()) == ["Zuleika"] * 3
    assert [it.name for it in History(tmp_path).league()] == ["Ana", "Zuleika"]


def test_a_seat_that_is_cleared_first_is_handed_over_all_the_same(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        one_turn(one_turn(begin(harness)))
        for name in "", "Cy":
            harness.send(fill_seat(2, name))
        assert makers(harness.table.match.exported()) == ["Zuleika"] * 3


def test_renaming_and_forgetting_reach_those_who_have_left(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        handed_round(harness)
        begin(harness).send(fill_seat(2, None, Player.EASY))
        harness.roll(2).send(Rename("Zuleika", "Quirinus"))
        harness.loop.journal.wait_for_store()
        assert makers(History(tmp_path).record(1))[0] == "Quirinus"
        assert harness.table.match.seats[1].name == "Quirinus"
        harness.send(Forget("Quirinus"))
    assert makers(History(tmp_path).record(1))[0] == ""
    assert not any(b"Quirinus" in data for data in contents(tmp_path).values())


def test_a_kiosk_stores_no_name_of_a_visitor_who_has_left(tmp_path):
    with DaemonHarness(tmp_path, Config(kiosk=KioskConfig(enabled=True))) as harness:
        one_turn(one_turn(begin(harness))).send(name_seats(["Ana", "Cy"]))
        assert harness.table.match.stints[0].name == "Zuleika"
    assert not any(b"Zuleika" in data for data in contents(tmp_path).values())


def test_the_league_and_the_panel_charge_nobody_with_anothers_slips(tmp_path):
    start = (
        "game cocawount\nplayers 2\nnames Ana, Bo\nsetup 95 80 turn 1\nroll 3\nmove 1 -3\nroll 6"
    )
    with DaemonHarness(tmp_path, record=start) as harness:
        harness.send(fill_seat(1, "Cy"))
        harness.send(Decide(Move((Step(1, 6),))))
        harness.roll(6).press("forward").wait(2)
        while "Costliest" not in views.caption(harness.table):
            harness.press("forward")
        assert "Ana gave away" in views.caption(harness.table)
        league = eventually(
            lambda: [it for it in History(tmp_path).league() if it.skill is not None]
        )
    assert [(it.name, it.wins, it.skill) for it in league] == [("Cy", 1, 0), ("Bo", 0, 0)]


def test_before_the_first_roll_any_phone_may_take_the_computers_seat(tmp_path):
    with DaemonHarness(tmp_path) as harness:
        hers, his = Actor(Role.TRUSTED, "hers"), Actor(Role.TRUSTED, "his")
        begin(harness).send(sit_in(2), hers)
        harness.send(fill_seat(2, None, Player.EASY))
        assert harness.send(sit_in(2), his) is None
        assert (harness.table.match.names, his.seat(harness.table)) == (("Ana", None), 2)
