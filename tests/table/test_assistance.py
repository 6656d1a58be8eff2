"""The aids that a kiosk's visitor turns on herself: speech, large type and more time."""

import re

import pytest

from firmware_host import views
from firmware_host.common.structs import replace
from firmware_host.games import Stop
from firmware_host.table import KioskLimits
from firmware_host.table.commands.device import Hours
from firmware_host.table.commands.game import Reset
from firmware_host.table.state import Idle, Visit
from firmware_host.table.table_config import Look
from tests.support.switch_user import FAMILY, KIOSK, AidedVisitor
from tests.views.situations import advised, switch_on

INSTRUCTIONS = "Speech is on. Hold NEXT for one second to pause it"
STARTS = {
    "attract": lambda it: it,
    "setup": lambda it: it.taps("roll"),
    "a game": lambda it: it.taps("roll roll roll"),
    "the warning": lambda it: it.taps("roll roll").wait(55),
    "the guided game": lambda it: it.taps("roll").go_to("How to play").taps("roll"),
}


@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
def test_a_long_hold_of_next_starts_speech_and_large_type_and_leaves_the_game_alone(start):
    visitor = start(AidedVisitor())
    match, settings = visitor.table.match, visitor.table.settings
    assert visitor.asks_for_speech().hear().startswith(INSTRUCTIONS)
    assert (visitor.table.speech, visitor.table.large_type) == (2, True)
    assert visitor.table.settings == settings
    assert match is None or visitor.taps("stop").table.match.record is match.record


def test_taps_and_shorter_holds_and_other_buttons_do_not():
    child = AidedVisitor()
    for button, seconds in [("next", 0.1), ("next", 2.8), *[(it, 5) for it in ("roll", "undo")]]:
        assert not child.tap(button, seconds).wait(1).table.speech
    assert not child.edge("roll", True, 0.1).tap("next", 4).table.speech  # leaning on the panel


def test_a_script_and_a_familys_table_get_what_they_always_got():
    visitor = AidedVisitor().asks_for_speech().taps("stop roll")
    assert visitor.hold("next").refusal == "Hints are off"
    family = AidedVisitor(FAMILY).taps("roll roll").asks_for_speech()
    assert (family.table.mode, family.table.visit) == ("play", Visit())


def test_she_picks_her_language_by_ear_and_hears_the_instructions_in_it():
    visitor = AidedVisitor().asks_for_speech()
    assert "Language. English. BACK and FORWARD change it." in visitor.hear()
    (said,) = visitor.taps("forward").said
    assert (said.language, said.text[:25]) == ("de", "Die Sprachausgabe ist an.")


def test_the_volume_goes_round_its_steps_and_never_into_silence():
    visitor = AidedVisitor().asks_for_speech().taps("next")
    assert [visitor.taps("forward").table.speech for _ in range(4)] == [3, 1, 2, 3]
    assert visitor.taps("next forward").table.speech == 0
    assert visitor.table.large_type


def test_a_short_hold_says_again_how_things_stand():
    visitor = AidedVisitor().asks_for_speech().taps("stop roll").wait(20)
    visitor.hear()
    again = visitor.tap("next", 1).hear()
    assert all(part in again for part in ("Computer 2 is on", "Seat 1, your turn. Press ROLL."))
    assert visitor.wait(1).tap("next", 1).hear() == again


def test_she_has_three_times_as_long_hears_the_warning_and_leaves_nothing_behind():
    visitor = AidedVisitor().asks_for_speech().taps("forward back next forward stop")
    visitor.hear()
    assert visitor.wait(130).table.idle is Idle.AWAKE
    assert visitor.wait(10).hear() == "Still playing? Press any button."
    assert visitor.wait(50).table.idle is Idle.WARNED
    table = visitor.wait(10).table
    assert (table.mode, table.visit, table.speech, table.large_type) == ("attract", Visit(), 0, 0)
    assert visitor.asks_for_speech().table.speech == 2


def test_a_reset_and_closing_time_forget_the_aids():
    assert AidedVisitor().asks_for_speech().send(Reset()).table.visit == Visit()
    closed = AidedVisitor().asks_for_speech().send(Hours(open=False)).asks_for_speech().table
    assert (closed.closed_for_the_night, closed.visit) == (True, Visit())


def test_staff_see_and_change_the_tables_own_settings():
    visitor = AidedVisitor().taps("roll roll").asks_for_speech().taps("stop staff")
    assert visitor.go_to("Speech").field == ("Speech", "Off")
    assert visitor.press("stop").table.speech == 2


def test_with_no_speaker_the_hold_gives_large_type_alone():
    config = replace(KIOSK, speech_on_request=False, kiosk=KioskLimits())
    visitor = AidedVisitor(config).asks_for_speech()
    assert (visitor.table.speech, visitor.table.large_type) == (0, True)
    labels = [visitor.taps("next").field[0] for _ in range(3)]
    assert labels == ["Large type", "New game", "Language"]


def test_with_an_aid_on_a_held_button_repeats_only_after_two_seconds():
    visitor = AidedVisitor().new("coresachi", 2).roll(5).asks_for_speech().taps("stop")
    assert visitor.tap("forward", 1.9).table.match.draft.split == (1, 0)
    assert visitor.tap("forward", 2.4).table.match.draft.split == (5, 0)


def test_the_repeat_has_the_hint_and_the_odds_where_staff_have_turned_them_on():
    visitor = switch_on(AidedVisitor().new("cocawount", 2).roll(5), hints=True, odds=True)
    advised(visitor.asks_for_speech().taps("stop forward"), Stop(), exact=True).hear()
    assert re.search(r"Win \d+%\. Hint: STOP\.", visitor.tap("next", 1).hear())


def test_the_story_is_read_out_in_her_language_and_offered_only_where_it_can_be_heard():
    look = Look("", {}, (), {"en": [["Dice are", "older than"], ["writing."]]})
    visitor = AidedVisitor(replace(KIOSK, look=look)).asks_for_speech().taps("next next next")
    visitor.hear()
    assert visitor.taps("next").hear() == "Story. Dice are older than writing."
    assert "Story. Dice are older than writing." in visitor.tap("next", 1).hear()
    for change in "forward", "next next forward":  # to German, or speech off
        visitor = AidedVisitor(replace(KIOSK, look=look)).asks_for_speech().taps(change)
        assert "Story" not in [visitor.taps("next").field[0] for _ in range(6)]


def test_her_volume_is_the_buzzers_too_unless_staff_have_turned_that_off():
    visitor = AidedVisitor().taps("roll roll").asks_for_speech().taps("next")
    assert [views.tune(visitor.taps("forward").table).volume for _ in range(2)] == [1, 1 / 16]
    assert views.tune(visitor.taps("staff").table).volume == 1 / 4
    assert views.tune(visitor.wait(600).taps("roll").table).volume == 1 / 4
    assert views.tune(switch_on(visitor, volume=0).asks_for_speech().table).volume == 0


def test_a_repeat_says_where_the_figurines_stand_and_not_where_the_move_shown_would_put_them():
    record = "game coresachi\nplayers 2\nsetup 52 45 coins 34 turn 1\n"
    visitor = AidedVisitor(KIOSK, record).asks_for_speech().taps("stop")
    visitor.faces += [7]
    visitor.taps("roll").hear()
    again = visitor.tap("next", 1).hear()
    assert "Seat 1 is on 52. Seat 2 is on 45." in again
    assert "The move shown. Seat 1 back 7." in again


def test_the_guided_game_is_spoken_as_a_game_is():
    visitor = AidedVisitor().asks_for_speech().taps("stop").go_to("How to play")
    assert visitor.taps("roll").hear().endswith("Seat 1, your turn. Press ROLL.")
    assert visitor.taps("roll").hear().startswith("Seat 1 rolled ")
    assert "Computer 2 rolled " in visitor.taps("stop").wait(10).hear()


def test_the_result_says_how_to_reach_the_other_game_and_the_review():
    record = "game cocawount\nplayers 2\nsetup 98 45 turn 1\nroll 2\n"
    visitor = AidedVisitor(KIOSK, record).asks_for_speech().taps("stop stop")
    assert visitor.hear().endswith("ROLL: play again. STOP: setup. FORWARD: more.")
    assert visitor.taps("forward").hear().startswith("Final positions.")
