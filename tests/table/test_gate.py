"""The policy, the question that must be answered, and the order of the menus."""

import pytest

from firmware_host.common.structs import replace
from firmware_host.table import (
    Actor,
    Button,
    Key,
    KioskLimits,
    Press,
    Role,
    TableConfig,
    dialogs,
    form_of,
    say,
)
from firmware_host.table.commands.actors import Command
from firmware_host.table.commands.device import Hours, Sleep
from firmware_host.table.commands.game import Pause, Reset
from firmware_host.table.commands.people import Forget
from firmware_host.table.commands.policy import POLICY
from firmware_host.table.events import Ask
from firmware_host.table.scenes import Answered, Job, Question
from firmware_host.table.state import PausedGame, Phone
from tests.support.commands import fill_seat, name_seats, new_game
from tests.support.table_harness import TableHarness

RACE = "game cocawount\nplayers 2\nnames Ana, Bo"
WON = f"{RACE}\nsetup 99 10 turn 1\nroll 6\nmove 1 +6"
TRIAL = Question(say("Settings"), say("Settings"), say("keep them"), firm=True)
KIOSK = TableConfig(kiosk=KioskLimits(), usb_buttons=True, jobs=(Job.SET_UP,))


def labels(harness):
    return [str(field.label) for field in form_of(harness.table).fields]


def test_every_command_has_a_rule():
    assert set(POLICY) == set(Command.__subclasses__())


def test_a_watcher_may_only_join():
    assert [it.__name__ for it, rule in POLICY.items() if Role.WATCHER in rule.who] == ["Join"]
    assert TableHarness(record=RACE).send(Pause(), Actor(Role.WATCHER)).refusal == (
        "Join the table first"
    )


@pytest.mark.parametrize("command", [fill_seat(1, "Cy"), name_seats(("Cy", "Di"))], ids=str)
def test_seats_are_named_behind_a_question_that_must_be_answered(command):
    harness = TableHarness(record=WON).send(Ask(TRIAL)).send(command)
    assert (harness.refusal, harness.table.scene.question) == (None, TRIAL)
    assert isinstance(harness.press("roll").table.scene, Answered)
    assert harness.send(Ask(None)).press("roll").table.match.name(1) == "Cy"


@pytest.mark.parametrize(
    "command", [new_game("coresachi", 2), Reset(), Pause(), Sleep(), Forget("Bo")], ids=str
)
def test_what_would_hide_that_question_or_cannot_be_undone_waits_for_its_answer(command):
    harness = TableHarness(record=RACE).send(name_seats(("Ana", "Bo"))).send(Ask(TRIAL))
    assert harness.send(command).refusal == "Answer the table first"
    assert harness.press("roll").send(command).refusal is None
    assert isinstance(harness.table.scene, Answered)


@pytest.mark.parametrize("event", [Press(Button.STAFF), Hours(open=False)], ids=str)
def test_at_a_kiosk_it_outlasts_the_staff_key_closing_time_and_the_idle_timeout(event):
    table = TableHarness(KIOSK).send(Ask(TRIAL)).send(event).wait(1000).table
    assert (table.scene.question, table.dark) == (TRIAL, False)


def test_new_usb_buttons_can_be_mapped_over_it():
    harness = TableHarness(KIOSK).send(Ask(TRIAL))
    assert dialogs.pinned(harness.send(Key("pad@1", "x", True, harness.now)).table)
    assert harness.press("stop").table.scene.question is TRIAL


def test_a_kiosk_does_not_rename_a_result():
    assert TableHarness(KIOSK, WON).send(name_seats(("Cy", "Di"))).refusal == "The game is over"


def test_a_script_finds_the_menus_as_they_were_released():
    harness = TableHarness(TableConfig(invites=True, usb_buttons=True, jobs=(Job.SET_UP,)))
    table = harness.new("cocawount", 2).send(name_seats(("Ana", "Bo"))).table
    paused, phones = (PausedGame(1, table.match),), (Phone("a", invited=True),)
    harness.table = replace(table, paused=paused, phones=phones)
    assert ", ".join(labels(harness.hold("undo"))).startswith(
        "New game, Correct position, All positions, Seats, Sound, Brightness, Hints, Live odds,"
        " Language, Plain dice, Self-test, Speech, Map buttons, Names, Pause game, Resume game,"
        " People, Invite phones, Send phones away, This table"
    )
    assert ", ".join(labels(TableHarness(KIOSK).press("staff"))).startswith(
        "Faults, Self-test, Map buttons, Sound, Brightness, Hints, Live odds, Language,"
        " Games on offer, Counts today, Reset, Speech, This table"
    )
