from firmware_host.common.structs import replace
from firmware_host.games import Phase, Stop
from firmware_host.table import Player, ai_requests_of
from firmware_host.table.commands.device import Sleep
from firmware_host.table.play.ai_requests import (
    AdviceRequest,
    AiResult,
    MoveRequest,
    Odds,
    ReviewRequest,
)
from tests.support.table_harness import TableHarness

SEATS = (Player.PERSON, Player.HARD, *[Player.PERSON] * 5)
ITS_TURN = "game cocawount\nplayers 2\nroll 4\nmove 1 +4\nstop"


def against_the_computer(record=ITS_TURN, **options):
    harness = TableHarness(record=record, seats=SEATS, **options)
    harness.faces += [3]
    return harness


def test_it_plays_a_step_at_a_time():
    harness = against_the_computer()
    lengths = [len(harness.wait(0.5).lines) for _ in range(20)]
    assert harness.lines[5:] == ["roll 3", "move 2 +3", "stop"]
    assert all(lengths.count(length) >= 2 for length in (5, 6, 7))


def test_it_waits_long_enough_for_an_undo():
    harness = against_the_computer().wait(2.9).tap("undo").wait(60)
    assert (harness.position.turn, harness.position.phase) == (1, Phase.DECIDE)


def test_roll_hurries_it_and_the_other_buttons_do_not_play_for_it():
    harness = against_the_computer().press("roll forward")
    assert (harness.refusal, harness.lines[-1]) == ("The computer is playing", "roll 3")
    assert harness.press("roll").lines[-1] == "move 2 +3"


def test_undo_does_not_reopen_its_decisions():
    harness = against_the_computer().wait(60).press("undo")
    assert (harness.refusal, harness.lines[-1]) == ("A roll cannot be undone", "stop")


def test_it_waits_while_a_menu_is_open_or_the_table_sleeps():
    assert against_the_computer().hold("undo").wait(60).lines[-1] == "stop"
    assert len(against_the_computer().send(Sleep()).wait(60).lines) == 5


def test_a_person_rolls_a_real_die_for_it():
    harness = against_the_computer(real_die=True).wait(60)
    assert len(harness.lines) == 5
    assert harness.press("back roll").wait(60).lines[5:] == ["roll 6", "move 2 +6", "stop"]


def test_it_is_asked_with_nothing_but_the_position():
    harness = against_the_computer(ai_worker=None).wait(60)
    assert ai_requests_of(harness.table) == (MoveRequest(harness.position, Player.HARD),)


def test_an_answer_that_comes_after_an_undo_is_dropped():
    harness = against_the_computer(ITS_TURN + "\nroll 2\nmove 2 +2", ai_worker=None, real_die=True)
    (question,) = ai_requests_of(harness.table)
    before = harness.press("undo").lines
    assert harness.send(AiResult(question, Stop())).wait(60).lines == before


def test_a_seat_is_handed_over_from_the_menu():
    harness = TableHarness(record=ITS_TURN).hold("undo").go_to("Seats")
    harness.press("roll next forward stop stop").wait(60)
    assert (harness.position.turn, harness.table.match.player(2)) == (1, Player.EASY)


def test_hints_and_odds_are_off_until_somebody_wants_them():
    harness = TableHarness(record=ITS_TURN).hold("next")
    assert (harness.refusal, ai_requests_of(harness.table)) == ("Hints are off", ())
    harness.hold("undo").go_to("Hints").press("forward stop")
    assert ai_requests_of(harness.table) == ()
    assert ai_requests_of(harness.hold("next").table) == (AdviceRequest(harness.position),)


def test_live_odds_are_asked_for_once_in_each_position():
    harness = TableHarness(record=ITS_TURN)
    harness.table = replace(harness.table, settings=replace(harness.table.settings, odds=True))
    harness.send(AiResult(AdviceRequest(harness.position), Odds(None, (0.4, 0.6), exact=True)))
    assert ai_requests_of(harness.table) == ()
    assert ai_requests_of(harness.roll(3).table) == (AdviceRequest(harness.position),)


def test_a_game_is_reviewed_when_somebody_pages_through_its_summary():
    harness = TableHarness(record="game cocawount\nplayers 2\nsetup 99 0 turn 1\nroll 2\nmove 1 +2")
    assert ai_requests_of(harness.table) == ()
    assert ai_requests_of(harness.press("forward").table) == (
        ReviewRequest(harness.table.match.record),
    )
