"""Codes, phones and seats in the pure table."""

import pytest

from firmware_host import views
from firmware_host.common.structs import replace
from firmware_host.games import Throw
from firmware_host.table import (
    Actor,
    KioskLimits,
    Player,
    Role,
    TableConfig,
    codes,
    phones,
)
from firmware_host.table.commands.game import GiveUp, Pause, Reset, Resume
from firmware_host.table.commands.invitations import Invite, Join, LeaveSeat
from firmware_host.table.commands.moves import Decide, Redraft, TakeBack
from firmware_host.table.commands.people import DescribePerson, Forget, Rename
from firmware_host.table.events import GiveCode
from firmware_host.table.scenes import Code, Purpose
from tests.support.commands import fill_seat, name_seats, phone, sit_in
from tests.support.table_harness import TableHarness

WORDS = ("kiwi", "polo", "yeti")
CODE = Code(Purpose.JOIN, "http://192.0.2.7:8643/#join=kiwi-polo-yeti", "192.0.2.7:8643", WORDS)
THREE = "game coresachi\nplayers 3\nnames Ana, Bo, Cy"
NAMELESS = "game coresachi\nplayers 3"
NEARLY_WON = "game cocawount\nplayers 2\nsetup 99 10 turn 1"
JOIN = Join("kiwi polo yeti")
A, B, C = map(phone, "abc")
NOT_FOR_PHONES, TAKEN = "Use the table's own buttons", "That seat is taken"


def invited(record=THREE, **plan):
    harness = TableHarness(TableConfig(invites=True), record, **plan)
    assert not phones.page_wanted(harness.table)
    harness.hold("undo").go_to("Invite phones").press("roll")
    assert phones.page_wanted(harness.table)
    return harness.send(GiveCode(CODE))


def seated(record=THREE, **seats):
    harness = invited(record)
    for key, seat in seats.items():
        assert not harness.send(JOIN, phone(key)).refusal
        assert not (seat and harness.send(sit_in(seat), phone(key)).refusal)
    return harness.press("stop")


def seats(harness):
    return {it.id: phones.seat_of(harness.table, it) for it in phones.known(harness.table)}


def paused(harness, actor=None):
    """Pause the game, and give it the number 1, as the journal would."""
    assert not harness.send(Pause(), actor).refusal
    harness.table = replace(harness.table, paused=(harness.table.paused[0]._replace(number=1),))
    return harness


def refusal(harness, command, actor):
    before = harness.table
    assert harness.send(command, actor).table is before
    return harness.refusal


@pytest.mark.parametrize("typed", ["kiwi-polo-yeti", " Kiwi  Polo, YETI. ", "kiwipoloyeti"])
def test_a_code_is_right_however_it_is_typed(typed):
    assert seats(invited().send(Join(typed), A)) == {"a": None}


@pytest.mark.parametrize("typed", ["", "kiwi polo", "polo kiwi yeti", "kiwi polo yeti zoo", "é"])
def test_any_other_is_refused(typed):
    harness = invited().send(Join(typed), A)
    assert (harness.refusal, seats(harness)) == ("That code is wrong, or too old", {})


def test_a_code_outlasts_its_screen_until_it_expires():
    harness = invited().press("stop").wait(codes.CODE_SECONDS - 1)
    assert harness.table.mode == "play"
    assert not harness.send(JOIN, A).refusal
    assert harness.wait(2).send(JOIN, B).refusal
    assert seats(harness) == {"a": None}


def test_a_code_that_nobody_used_leaves_the_screen_and_turns_the_page_off():
    harness = invited().wait(codes.CODE_SECONDS + 1)
    assert (harness.table.mode, phones.page_wanted(harness.table)) == ("play", False)


def test_a_code_that_comes_after_its_screen_has_closed_is_dropped():
    harness = TableHarness(TableConfig(invites=True), THREE).send(Invite())
    assert not harness.press("stop").send(GiveCode(CODE)).table.codes


def test_a_secret_is_in_no_watchers_caption_and_no_repr():
    table = invited().table
    assert "kiwi" in views.caption(table)
    assert "kiwi" not in views.caption(codes.without_secrets(table)) + repr(table)


def test_sending_away_ends_seats_codes_and_the_page():
    harness = seated(a=1).hold("undo").go_to("Send phones away").press("roll")
    assert (seats(harness), phones.page_wanted(harness.table)) == ({}, False)
    assert harness.send(JOIN, A).refusal
    assert harness.send(sit_in(1), A).refusal == "Join the table first"


def test_a_seat_has_one_phone_until_the_menu_frees_it():
    harness = seated(a=1, b=None)
    assert refusal(harness, sit_in(1), B) == TAKEN
    assert refusal(harness, sit_in(2, "Ana"), B) == TAKEN
    assert refusal(harness, sit_in(4), B) == "There is no such seat"
    harness.hold("undo").go_to("Seats").press("roll").go_to("Phone in seat 1").press("roll")
    assert seats(harness.send(sit_in(1), B)) == {"a": None, "b": 1}


def test_before_the_first_roll_a_phone_names_its_seat_and_takes_it_from_the_computer():
    harness = seated(a=None).send(fill_seat(2, None, Player.EASY))
    assert refusal(harness, sit_in(2, "x" * 99), A) == "A name has 1 to 40 characters"
    assert harness.send(sit_in(2, "Dee"), A).table.match.name(2) == "Dee"


def test_phones_go_with_their_people():
    harness = seated(a=1, b=2, c=3).send(fill_seat(3, "Ana"))
    assert seats(harness) == {"a": 3, "b": 2, "c": 1}
    assert seats(harness.send(Rename("Bo", "Bob"))) == {"a": 3, "b": 2, "c": 1}
    assert seats(harness.send(fill_seat(2, "Bobby"), B)) == {"a": 3, "b": 2, "c": 1}
    assert seats(harness.send(fill_seat(2, "Dee"))) == {"a": 3, "b": None, "c": 1}
    assert phones.find(harness.send(Forget("Ana")).table, "a").name == ""


@pytest.mark.parametrize("record", [THREE, NAMELESS], ids=["named", "nameless"])
def test_a_resumed_game_has_each_phone_in_its_own_seat(record):
    harness = paused(seated(record, a=1, b=2, c=3).roll(3)).send(LeaveSeat(), B)
    assert not harness.send(sit_in(2, "Cy" if record is THREE else None), C).refusal
    assert seats(harness.press("roll")) == {"a": 1, "b": None, "c": 2}
    assert not harness.send(Resume(1)).send(sit_in(2), B).refusal
    assert seats(harness) == {"a": 1, "b": 2, "c": 3}
    harness.hold("forward").press("stop")
    assert refusal(harness, Decide(Throw()), C) == "It is not your turn"
    assert not harness.send(Decide(Throw()), B).refusal


def test_phones_without_names_keep_their_seats_from_game_to_game_until_the_seats_are_named():
    harness = seated(NAMELESS, a=1, b=2).new("cocawount", 2)
    assert seats(harness) == seats(harness.send(Reset()).press("roll")) == {"a": 1, "b": 2}
    harness.send(name_seats(("Ana", "Bo"))).send(name_seats(("Bo", "Ana")))
    assert seats(harness) == {"a": 2, "b": 1}


@pytest.mark.parametrize("record", [THREE, NAMELESS], ids=["named", "nameless"])
@pytest.mark.parametrize("leaves_first", [False, True])
@pytest.mark.parametrize(
    "command",
    [
        *(sit_in(seat, name) for seat in (2, 3) for name in (None, "Eve")),
        *(fill_seat(seat, "Eve", None) for seat in (2, 3)),
        fill_seat(2, None, Player.EASY),
        fill_seat(3, None, Player.PERSON),
    ],
    ids=str,
)
def test_in_mid_game_a_phone_keeps_out_of_other_seats(record, leaves_first, command):
    harness = seated(record, a=1).send(fill_seat(3, None, Player.HARD)).roll(3)
    if leaves_first:
        harness.send(LeaveSeat(), A).send(JOIN, A)
    assert refusal(harness, command, A)


@pytest.mark.parametrize("name", ["Ana", "Seat 1"])
def test_a_pause_is_no_way_into_a_rivals_seat(name):
    harness = paused(seated(THREE.replace("Ana", name), a=1).roll(3), A)
    assert refusal(harness, sit_in(1, "Bo"), A) == NOT_FOR_PHONES
    harness.send(sit_in(1, "Eve"), A).send(LeaveSeat(), A)
    assert refusal(harness, sit_in(1, "Bo"), A) == NOT_FOR_PHONES
    assert seats(harness.send(Resume(1), A).send(sit_in(1), A)) == {"a": 1}


def test_a_phone_with_a_game_to_finish_sits_down_as_its_own_person():
    harness = paused(seated(a=1, b=2, c=3).roll(3)).send(LeaveSeat(), B).send(sit_in(2), C)
    assert harness.press("roll").table.match.names == ("Ana", "Cy")
    assert seats(harness) == {"a": 1, "b": None, "c": 2}


def test_a_guest_does_not_become_her_rival_when_the_next_game_gives_him_her_seat():
    harness = paused(seated("game coresachi\nplayers 2\nnames Bo, Seat 2", a=2).roll(3))
    harness.send(fill_seat(1, "Cy")).send(fill_seat(2, "Bo")).press("roll")
    assert seats(harness) == {"a": None}
    assert seats(harness.send(Resume(1))) == {"a": 2}


def test_a_game_without_names_keeps_the_phones_where_they_sat():
    harness = seated(a=1, b=2, c=3).send(fill_seat(1, "Bo")).new("cocawount", 2)
    assert harness.table.match.names == (None, None)
    assert seats(harness) == {"a": 2, "b": 1, "c": None}
    assert not harness.send(Decide(Throw()), B).refusal


def test_nobody_unseats_a_phone_by_giving_its_persons_name_in_a_game_without_names():
    harness = seated(a=1, b=2, c=None).new("cocawount", 3).roll(3)
    for command, actor in (sit_in(2, "Ana"), B), (sit_in(3, "Ana"), C):
        assert refusal(harness, command, actor) == "That person has a seat already"


def test_a_phone_whose_person_is_named_in_another_seat_plays_only_that_one():
    harness = seated(a=1, c=None).new("cocawount", 2).send(name_seats(("", "Ana")))
    assert seats(harness) == {"a": 2, "c": None}
    assert refusal(harness, Decide(Throw()), A) == "It is not your turn"
    assert seats(harness.new("cocawount", 2)) == {"a": 2, "c": None}
    assert seats(harness.send(sit_in(1), C)) == {"a": 2, "c": 1}


@pytest.mark.parametrize("record", [THREE, NAMELESS], ids=["named", "nameless"])
@pytest.mark.parametrize("leaves_first", [False, True])
def test_the_table_frees_a_late_phone_from_the_wrong_seat(record, leaves_first):
    harness = seated(record, c=None).roll(3).send(sit_in(2), C)
    if leaves_first:
        harness.send(LeaveSeat(), C)
    assert refusal(harness, sit_in(3), C)
    harness.hold("undo").go_to("Seats").press("roll").go_to("Phone in seat 2").press("roll")
    assert seats(harness.send(sit_in(3), C)) == {"c": 3}


def test_a_seat_that_was_left_is_not_vacant_once_somebody_else_has_it():
    harness = seated(NAMELESS, a=2).send(LeaveSeat(), A).send(sit_in(1), A)
    harness.send(fill_seat(2, "Bo")).roll(3)
    assert refusal(harness, fill_seat(2, None, Player.EASY), A) == TAKEN


def test_the_code_stays_on_the_panel_while_phones_sit_down_for_the_rematch():
    harness = TableHarness(TableConfig(invites=True), NEARLY_WON).roll(6).press("forward")
    harness.send(Invite()).send(GiveCode(CODE)).send(JOIN, B).send(sit_in(2, "Bo"), B)
    assert "kiwi" in views.caption(harness.table)
    assert harness.press("stop").table.mode == "setup"
    assert seats(harness.press("roll")) == {"b": 2}


def test_a_persons_new_phone_takes_the_place_of_her_old_one():
    harness = seated(a=1, c=None).new("cocawount", 2).send(sit_in(2, "ana"), C)
    assert seats(harness) == {"a": None, "c": 2}


def test_a_phone_gets_its_seat_back_when_the_table_has_corrected_its_name():
    harness = seated(a=1).roll(3).send(fill_seat(1, "Anna"))
    assert seats(harness.send(sit_in(1), A)) == {"a": 1}


def test_a_seat_that_the_table_gave_to_the_computer_is_not_a_phones_to_take():
    harness = seated(a=1).send(fill_seat(1, None, Player.HARD)).wait(10)
    assert harness.table.match.begun
    assert refusal(harness, sit_in(1), A) == NOT_FOR_PHONES


@pytest.mark.parametrize(("seat", "names"), [(1, ("Zed", None)), (2, (None, None))])
def test_after_the_result_a_phone_can_name_only_the_seat_that_it_played(seat, names):
    harness = seated(NEARLY_WON, a=1).roll(6).press("forward")
    table = harness.send(sit_in(seat, "Zed"), A).table
    assert (table.match or table.scene.finished).names == names
    harness = seated(NEARLY_WON, b=None).roll(6)
    table = harness.press("forward").send(sit_in(1, "Zed"), B).table
    assert table.scene.finished.names == (None, None)


def test_somebody_who_joins_late_takes_her_own_seat_but_not_the_computers():
    harness = seated(b=None).send(fill_seat(3, None, Player.HARD)).roll(3)
    assert refusal(harness, sit_in(3), B) == refusal(harness, sit_in(2, "Eve"), B) == TAKEN
    assert seats(harness.send(sit_in(2), B)) == {"b": 2}
    assert refusal(harness, sit_in(2, "Eve"), B) == NOT_FOR_PHONES


@pytest.mark.parametrize("record", [THREE, NAMELESS], ids=["named", "nameless"])
@pytest.mark.parametrize("giver", [A, B])
def test_a_seat_that_was_left_goes_to_the_computer_and_back_to_its_person(record, giver):
    harness = seated(record, a=1, b=2).roll(3).send(LeaveSeat(), A)
    assert not harness.send(fill_seat(1, None, Player.EASY), giver).refusal
    assert harness.table.match.computer_to_act
    assert seats(harness.send(sit_in(1), A)) == {"a": 1, "b": 2}
    assert not harness.table.match.computer_to_act


def test_a_seat_that_was_left_keeps_its_name_and_is_vacant_in_that_game_alone():
    harness = paused(seated(a=1, b=2, c=None).roll(3).send(LeaveSeat(), A)).press("roll").roll(3)
    assert refusal(harness, fill_seat(1, None, Player.EASY), B) == TAKEN
    assert refusal(harness.send(Resume(1)), sit_in(1, "Dee"), C) == TAKEN
    assert not harness.send(fill_seat(1, None, Player.EASY), B).refusal


@pytest.mark.parametrize(
    "command",
    [Forget("Bo"), Forget("Ana"), Rename("Bo", "Bob"), Rename("Bo", "Ana", True), GiveUp(1)],
    ids=str,
)
def test_what_cannot_be_undone_needs_the_token(command):
    harness = paused(seated(a=1).roll(3))
    assert refusal(harness, command, A) == NOT_FOR_PHONES
    assert not harness.send(command, Actor(Role.TRUSTED, "a")).refusal


def test_a_phone_has_its_own_persons_language_whoever_is_to_play():
    harness = seated(a=1, b=2)
    config = replace(harness.table.config, languages=(("en", "English"), ("de", "Deutsch")))
    harness.table = replace(harness.table, config=config)
    assert refusal(harness, DescribePerson("Bo", language="de"), A) == NOT_FOR_PHONES
    table = harness.send(DescribePerson("Ana", language="de"), A).table
    spoken = [phones.language_of(table, phones.find(table, key)) for key in "ab"]
    assert (table.language, spoken) == ("de", ["de", "en"])


def test_too_many_phones_cost_only_the_oldest_without_a_seat():
    harness = seated(a=1, **{f"p{n}": None for n in range(phones.MOST_PHONES)})
    assert len(seats(harness)) == phones.MOST_PHONES
    assert ("a" in seats(harness), "p0" in seats(harness)) == (True, False)


def test_a_kiosk_invites_and_seats_nobody():
    harness = TableHarness(TableConfig(kiosk=KioskLimits()), THREE)
    assert harness.send(Invite()).refusal
    assert harness.send(sit_in(1), Actor(Role.TRUSTED, "a")).refusal


def test_a_draft_or_a_take_back_needs_the_seat_and_the_position():
    harness = seated(a=1, b=2).roll(3)
    seen = harness.table.position_id
    assert refusal(harness, Redraft(seen, 2), B) == "It is not your turn"
    assert not harness.send(Redraft(seen, 2, (0, -3, 0)), A).refusal
    assert harness.press("stop").lines[-1] == "move 2 -3"
    for late in Redraft(seen, 1), TakeBack(seen):
        assert refusal(harness, late, B) == "The game has moved on"
    assert refusal(harness, TakeBack(harness.table.position_id), B) == "Nothing to undo"
