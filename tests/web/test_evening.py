"""Phones run the evening: what each is offered between games, and what it cannot end."""

import random

import pytest

from firmware_host.remote.web.evening import evening_command, evening_json
from firmware_host.table import Plan, Player, Request, evening, form_of, phones, seating
from firmware_host.table.commands import device
from firmware_host.table.commands.game import OpenSetup, Pause, Reset, Resume
from firmware_host.table.commands.invitations import Invite, LeaveSeat
from firmware_host.table.commands.seats import ChangeSetup
from firmware_host.table.events import GiveCode
from firmware_host.table.scenes import GameSetup
from tests.support.commands import fill_seat, new_game, sit_in
from tests.support.evenings import win
from tests.table.test_phones import CODE, NAMELESS, THREE, A, B, C, paused, seated, seats

NEARLY_WON = "game cocawount\nplayers 2\nnames Ana, Bo\nsetup 99 10 turn 1"
WON = f"{NEARLY_WON}\nroll 6\nmove 1 +6"
OTHERS, MOVED_ON = "Others are still playing", "The game has moved on"


def offered(harness, actor):
    return evening_json(harness.table, actor)["offers"]


def request(harness, actor, line):
    """What the server makes of a tap on the page as it is now."""
    stage = evening_json(harness.table, actor)["id"]
    return Request(actor, evening_command(harness.table, line), stage)


def tap(harness, actor, *lines):
    for line in lines:
        assert line in offered(harness, actor)
        assert not harness.send(request(harness, actor, line)).refusal
    return harness


def answer(harness, actor, label, option):
    fields = [str(it.label) for it in form_of(harness.table).fields]
    line = f"answer {fields.index(label)} {option}"
    assert not harness.send(request(harness, actor, line)).refusal
    return harness


def in_setup(record=THREE, **sitting):
    harness = tap(seated(record, **sitting), A, "new_game")
    return answer(harness, A, "Players", 3)


def names(harness):
    return [seat.name for seat in seating.seats_of(harness.table)]


def test_a_phone_sets_up_the_other_game_with_other_settings_and_starts_it():
    harness = in_setup(a=1, b=2)
    for label, option in ("Game", "Cocawount"), ("Length", "Short"), ("Die", "Your own"):
        answer(harness, B, label, option)
    match = tap(answer(harness, A, "3 Cy", "CPU hard"), B, "start").table.match
    plan = match.plan
    assert (plan.game, plan.players, plan.short, plan.real_die) == ("cocawount", 3, True, True)
    assert (match.names, match.player(3)) == (("Ana", "Bo", None), Player.HARD)


def test_every_answer_that_a_phone_is_shown_is_accepted_and_then_shown_to_the_others():
    harness = in_setup(a=1, b=2, c=None)
    before = harness.table
    fields = evening_json(before, C)["fields"]
    assert len(fields) == sum(bool(it.change) for it in form_of(before).fields)
    for at, field in enumerate(fields):
        for line, _ in field["options"]:
            harness.table = before
            assert not harness.send(request(harness, C, line)).refusal
            assert evening_json(harness.table, A)["fields"][at]["chosen"] == line


def test_a_phone_sees_what_the_buttons_change():
    harness = in_setup(a=1).go_to("Length").press("forward")
    assert "answer 2 Short" in [it["chosen"] for it in evening_json(harness.table, A)["fields"]]


@pytest.mark.parametrize("record", [THREE, NAMELESS], ids=["named", "nameless"])
def test_phones_and_computers_move_with_their_seats(record):
    harness = in_setup(record, a=1, b=2, c=3)
    tap(harness, B, "add_player").send(fill_seat(4, None, Player.EASY), B)
    tap(harness, A, "earlier 4", "earlier 2", "remove 2", "start")
    assert seats(harness) == {"a": None, "b": 1, "c": 3}
    assert harness.table.match.plan.seats[:4] == (0, Player.EASY, 0, 0)


def test_somebody_who_was_removed_sits_down_again_in_an_added_seat():
    harness = tap(in_setup(a=1, b=2, c=3), A, "remove 2", "add_player")
    assert names(harness) == ["Ana", "Cy", ""]
    assert names(harness.send(sit_in(3), B)) == ["Ana", "Cy", "Bo"]


def test_two_to_seven_play():
    harness = tap(in_setup(a=1), A, "remove 3")
    assert not [it for it in offered(harness, A) if it.startswith("remove")]
    assert "add_player" not in offered(tap(harness, A, *["add_player"] * 5), A)


def test_the_panels_form_survives_losing_the_field_that_it_was_on():
    harness = tap(in_setup(a=1), A, *["add_player"] * 4).go_to("Seat 7")
    answer(harness, A, "Players", 2)
    assert harness.press("next").field == ("Game", "Cocawount")


@pytest.mark.parametrize("line", ["start", "remove 1", "earlier 2", "add_player"])
def test_of_two_taps_at_once_in_setup_only_the_first_counts(line):
    harness = in_setup(a=1, b=2)
    first, second = request(harness, A, line), request(harness, B, line)
    after = harness.send(first).table
    assert (harness.send(second).refusal, harness.table) == (MOVED_ON, after)


def test_nobody_starts_a_game_other_than_the_one_that_her_phone_showed():
    harness = in_setup(a=1, b=2)
    late = request(harness, A, "start")
    assert not harness.press("next").send(late).refusal  # only the panel's cursor has moved
    late = request(tap(harness, A, "new_game"), A, "start")
    assert answer(harness, B, "Length", "Short").send(late).refusal == MOVED_ON


def test_play_again_starts_one_game_however_often_it_is_tapped():
    harness = seated(WON, a=1, b=2).send(device.Sleep())
    taps = [request(harness, actor, "play_again") for actor in (A, A, B)]
    assert [harness.send(it).refusal for it in taps] == [None, MOVED_ON, MOVED_ON]
    match = harness.table.match
    assert (match.names, match.position.turn, harness.table.dark) == (("Ana", "Bo"), 2, False)


def test_leaving_setup_brings_the_result_back():
    harness = tap(seated(WON, a=1), A, "new_game", "leave_setup")
    assert (harness.table.mode, harness.table.match.over) == ("play", True)


@pytest.mark.parametrize("actor", [A, B, C], ids=["mover", "waiting", "seatless"])
def test_no_phone_ends_a_game_that_others_play(actor):
    harness = seated(a=1, b=2, c=None).roll(3)
    assert harness.send(OpenSetup(), actor).refusal == OTHERS
    assert harness.send(new_game("cocawount", 2), actor).refusal == OTHERS
    harness.send(OpenSetup())  # from the table's menu, which leaves the game on
    assert "start" not in offered(harness, actor)
    assert tap(harness, actor, "leave_setup").lines[-1] == "roll 3"


@pytest.mark.parametrize(
    ("lines", "may"),
    [
        ("", "abc"),  # nobody has rolled
        ("#: computers\nroll 3", "a"),
        ("#: computer 3\nsetup 41 out 47 coins 35 turn 1", "a"),  # Bo is out
        ("#: computers\nsetup out 41 47 coins 35 turn 2", "abc"),  # only computers are left
        ("setup out 41 47 coins 35 turn 2", ""),
    ],
)
def test_who_may_start_another_game(lines, may):
    computers = (2, 3) if "computers" in lines else (3,) if "computer" in lines else ()
    record = "\n".join(it for it in f"{THREE}\n{lines}".splitlines() if it[0] != "#")
    harness = seated(record, a=1, b=None if 2 in computers else 2, c=None)
    for seat in computers:
        harness.send(fill_seat(seat, None, Player.EASY))
    assert [it.phone_id for it in (A, B, C) if "new_game" in offered(harness, it)] == [*may]


def test_a_seat_that_the_computer_minds_for_a_phone_is_still_played():
    harness = seated(NEARLY_WON, a=1, b=2).send(fill_seat(2, None, Player.EASY), B)
    assert "new_game" not in offered(harness, A)
    assert "new_game" in offered(harness.send(LeaveSeat(), B), A)


def after_a_game_of_a_series(**sitting):
    harness = seated(NEARLY_WON, **sitting).send(Reset())
    for label, option in ("Length", "Short"), ("Series", "First to 2"):
        answer(harness, A, label, option)
    if "b" not in sitting:
        answer(harness, A, "2 Bo", "CPU easy")
    tap(harness, A, "start")
    while not harness.table.match.over:
        harness.roll(6).press("forward")
    return harness


def test_a_phone_shows_the_series_and_goes_on_with_it_in_either_game():
    harness = after_a_game_of_a_series(a=1, b=2)
    ((heading, wins),) = evening_json(harness.table, B)["scores"]
    assert (heading["text"], wins) == ("First to {wins}", [1, 0])
    answer(tap(harness, B, "new_game"), B, "Game", "Coresachi")
    assert tap(harness, B, "earlier 2", "start").table.match.series.games == 1


@pytest.mark.parametrize("change", [("Series", "Single game"), ("Score", "Clear"), ("Players", 3)])
def test_a_phone_leaves_a_series_with_others_only_by_pausing_it(change):
    def change_and_try(harness):
        label = next(
            str(it.label) for it in form_of(harness.table).fields if change[0] in str(it.label)
        )
        return answer(harness, A, label, change[1]).send(request(harness, A, "start"))

    assert not change_and_try(tap(after_a_game_of_a_series(a=1), A, "new_game")).refusal
    harness = change_and_try(tap(after_a_game_of_a_series(a=1, b=2), A, "new_game"))
    assert harness.refusal == evening_json(harness.table, A)["cannotStart"]["text"]
    assert "to leave its series" in harness.refusal
    assert not change_and_try(tap(harness, A, "leave_setup", "play_again", "pause")).refusal
    assert harness.table.paused[0].match.series.games == 1


def test_a_paused_game_outlasts_the_next_one():
    harness = tap(seated(a=1, b=2).roll(3), A, "pause", "start")
    assert harness.table.paused[0].match.record.lines()[-1] == "roll 3"


@pytest.mark.parametrize("start", [seated, in_setup], ids=["game", "setup"])
def test_no_phone_takes_a_menu_from_under_somebodys_hands(start):
    harness = start(a=1).hold("undo")
    assert offered(harness, A) == []
    assert not evening_json(harness.table, A)["fields"]
    assert harness.send(ChangeSetup(GameSetup(Plan("cocawount"))), A).refusal
    assert harness.send(Pause(), A).refusal


def test_the_code_stays_on_the_panel_while_a_latecomer_is_given_a_seat():
    harness = tap(in_setup(a=1), A, "invite_phones").send(GiveCode(CODE))
    assert tap(harness, A, "add_player").table.scene.code
    assert tap(harness, A, "start").table.running.plan.players == 4


def test_only_the_mover_may_cover_a_game_with_an_invitation():
    harness = seated(a=1, b=2).roll(3)
    assert harness.send(Invite(), B).refusal == "It is not your turn"
    assert tap(tap(harness, A, "invite_phones"), B, "all_joined").table.mode == "play"


@pytest.mark.parametrize("seed", range(4))
def test_whatever_phones_tap_no_two_share_a_seat(seed):
    chance, harness = random.Random(seed), in_setup([THREE, NAMELESS][seed % 2], a=1, b=2, c=3)
    for _ in range(80):
        actor = chance.choice([A, B, C])
        if lines := [it for it in offered(harness, actor) if it != "pause"]:
            tap(harness, actor, chance.choice(lines))
        if not actor.seat(harness.table):
            harness.send(sit_in(chance.randint(1, 7)), actor)
        held = [it for it in seats(harness).values() if it]
        assert len(held) == len(phones.holders(harness.table, seating.seats_of(harness.table)))


def played_first_to_two(harness, winner):
    answer(answer(harness, A, "Length", "Short"), A, "Series", "First to 2")
    return win(tap(harness, A, "start"), winner)


def test_guests_take_their_wins_along_when_they_change_seats():
    harness = played_first_to_two(seated("game cocawount\nplayers 2", a=1, b=2).send(Reset()), 1)
    win(tap(harness, A, "new_game", "earlier 2", "start"), 1)
    assert seats(harness) == {"a": 2, "b": 1}
    assert [line.wins for line in evening.series(harness.table.match).seated] == [1, 1]


def test_a_phone_cannot_end_a_series_by_giving_its_rival_to_the_computer():
    harness = played_first_to_two(seated(NEARLY_WON, a=1, b=2).send(Reset()), 2)
    tap(answer(tap(harness, A, "new_game"), A, "2 Bo", "CPU easy"), A, "start", "new_game")
    assert "start" not in offered(answer(harness, A, "Score", "Clear"), A)


def test_resuming_a_game_between_those_of_a_series_pauses_the_series():
    harness = seated(f"{NEARLY_WON}\nroll 6", a=1, b=2)
    paused(harness)
    assert not played_first_to_two(harness, 2).send(Resume(1), A).refusal
    (game,) = harness.table.paused
    assert (game.match.series.games, harness.position.die) == (1, 6)
