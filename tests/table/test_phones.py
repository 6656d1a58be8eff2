"""Codes, phones and seats in the pure table."""

import pytest
from msgspec import to_builtins

from firmware_host import views
from firmware_host.table import FillSeat, KioskLimits, Player, TableConfig, codes, phones
from firmware_host.table.events import AskForCode, GiveCode, Join, Redraft, TakeBack, TakeSeat
from firmware_host.table.scenes import Code, Purpose
from firmware_host.table.settings import restored_settings
from tests.support.table_harness import TableHarness

WORDS = ("kiwi", "polo", "yeti")
CODE = Code(Purpose.JOIN, "http://192.0.2.7:8643/#join=kiwi-polo-yeti", "192.0.2.7:8643", WORDS)
THREE = "game coresachi\nplayers 3\nnames Ana, Bo, Cy"


def invited(record=THREE, **plan):
    harness = TableHarness(TableConfig(invites=True), record, **plan)
    assert not phones.page_wanted(harness.table)
    harness.hold("undo").go_to("Invite phones").press("roll")
    assert phones.page_wanted(harness.table)
    return harness.send(GiveCode(CODE))


def seated(**seats):
    harness = invited()
    for phone, seat in seats.items():
        assert not harness.send(Join(phone, "kiwi polo yeti")).send(TakeSeat(phone, seat)).refusal
    return harness.press("stop")


def seats(harness):
    return {phone.id: phone.seat for phone in phones.known(harness.table)}


@pytest.mark.parametrize("typed", ["kiwi-polo-yeti", " Kiwi  Polo, YETI. ", "kiwipoloyeti"])
def test_a_code_is_right_however_it_is_typed(typed):
    assert seats(invited().send(Join("a", typed))) == {"a": None}


@pytest.mark.parametrize("typed", ["", "kiwi polo", "polo kiwi yeti", "kiwi polo yeti zoo", "é"])
def test_any_other_is_refused(typed):
    harness = invited().send(Join("a", typed))
    assert (harness.refusal, seats(harness)) == ("That code is wrong, or too old", {})


def test_a_code_outlasts_its_screen_until_it_expires():
    harness = invited().press("stop").wait(codes.CODE_SECONDS - 1)
    assert harness.table.mode == "play"
    assert not harness.send(Join("a", "kiwi polo yeti")).refusal
    assert harness.wait(2).send(Join("b", "kiwi polo yeti")).refusal
    assert seats(harness) == {"a": None}


def test_a_code_that_nobody_used_leaves_the_screen_and_turns_the_page_off():
    harness = invited().wait(codes.CODE_SECONDS + 1)
    assert (harness.table.mode, phones.page_wanted(harness.table)) == ("play", False)


def test_a_code_that_comes_after_its_screen_has_closed_is_dropped():
    harness = TableHarness(TableConfig(invites=True), THREE).send(AskForCode(Purpose.JOIN))
    assert not harness.press("stop").send(GiveCode(CODE)).table.codes


def test_a_secret_is_in_no_watchers_caption_and_no_repr():
    table = invited().table
    assert "kiwi" in views.caption(table)
    assert "kiwi" not in views.caption(codes.without_secrets(table)) + repr(table)


def test_sending_away_ends_seats_codes_and_the_page():
    harness = seated(a=1).hold("undo").go_to("Send phones away").press("roll")
    assert (seats(harness), phones.page_wanted(harness.table)) == ({}, False)
    assert harness.send(Join("a", "kiwi polo yeti")).refusal
    assert harness.send(TakeSeat("a", 1)).refusal == "Join the table first"


def test_a_seat_has_one_phone_until_the_menu_frees_it():
    harness = seated(a=1, b=None)
    assert harness.send(TakeSeat("b", 1)).refusal == "That seat is taken"
    assert harness.send(TakeSeat("b", 2, "Ana")).refusal == "That seat is taken"
    assert harness.send(TakeSeat("b", 4)).refusal == "There is no such seat"
    harness.hold("undo").go_to("Seats").press("roll").go_to("Phone in seat 1").press("roll")
    assert seats(harness.send(TakeSeat("b", 1))) == {"a": None, "b": 1}


def test_a_phone_names_its_seat_and_takes_it_from_the_computer():
    harness = seated(a=None).send(FillSeat(2, None, Player.EASY))
    assert harness.send(TakeSeat("a", 2, "x" * 99)).refusal
    assert seats(harness) == {"a": None}
    assert harness.send(TakeSeat("a", 2, "Dee")).table.match.name(2) == "Dee"


def test_phones_go_with_their_people():
    harness = seated(a=1, b=2, c=3).send(FillSeat(3, "Ana"))
    assert seats(harness) == {"a": 3, "b": 2, "c": 1}
    assert seats(harness.send(FillSeat(2, "Bob"))) == {"a": 3, "b": 2, "c": 1}


def test_too_many_phones_cost_only_the_oldest_without_a_seat():
    harness = seated(a=1, **{f"p{n}": None for n in range(phones.MOST_PHONES)})
    assert len(seats(harness)) == phones.MOST_PHONES
    assert ("a" in seats(harness), "p0" in seats(harness)) == (True, False)


def test_stored_phones_come_back_and_junk_does_not():
    settings = seated(a=2).table.settings
    stored = to_builtins(settings)
    stored["phones"] += (None, {"id": 3}, {"id": "b", "seat": "1", "invited": True})
    assert restored_settings(stored, ("coresachi",), ("en",)).phones == settings.phones


def test_a_kiosk_invites_and_seats_nobody():
    harness = TableHarness(TableConfig(kiosk=KioskLimits()), THREE)
    assert harness.send(AskForCode(Purpose.JOIN)).refusal
    assert harness.send(TakeSeat("a", 1, trusted=True)).refusal


def test_a_draft_or_a_take_back_needs_the_seat_and_the_position():
    harness = seated().roll(3)
    seen = harness.table.position_id
    assert harness.send(Redraft(2, seen, 2)).refusal == "It is not your turn"
    assert not harness.send(Redraft(1, seen, 2, (0, -3, 0))).refusal
    assert harness.press("stop").lines[-1] == "move 2 -3"
    for late in Redraft(2, seen, 1), TakeBack(2, seen):
        assert harness.send(late).refusal == "The game has moved on"
