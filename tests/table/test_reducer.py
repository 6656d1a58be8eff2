"""What the reducer itself does with each kind of event: waking, stamping the time, and USB keys."""

import pytest

from firmware_host.common.structs import replace
from firmware_host.games import Throw
from firmware_host.table import (
    SIX_BUTTONS,
    Button,
    Edge,
    Key,
    KioskLimits,
    Player,
    Press,
    Source,
    TableConfig,
    codes,
    deadline,
    say,
    start,
)
from firmware_host.table import events as e
from firmware_host.table.commands.device import (
    Hours,
    SetLanguage,
    Sleep,
    StartSelfTest,
    Wake,
)
from firmware_host.table.commands.game import Pause, Reset
from firmware_host.table.commands.invitations import Invite, Join
from firmware_host.table.commands.moves import Decide, TakeBack
from firmware_host.table.cues import CueKind
from firmware_host.table.input.gestures import PRESS_QUIET, STUCK_SECONDS
from firmware_host.table.menus import key_mapping
from firmware_host.table.scenes import Code, KeyMapping, Purpose, Question
from firmware_host.table.settings import MappedKey
from firmware_host.table.state import Idle
from tests.support.commands import name_seats, new_game, phone, show_owner_code
from tests.support.table_harness import TableHarness

RACE = "game cocawount\nplayers 2"
PAD = "pad@1"
ROLL_KEY = MappedKey(PAD, "a", Button.ROLL)


def playing(kiosk=False, **state):
    """A game that was last touched ten seconds ago."""
    config = TableConfig(kiosk=KioskLimits() if kiosk else None, invites=True)
    harness = TableHarness(config, RACE).wait(10)
    harness.table = replace(harness.table, **state)
    return harness


def with_keys(*keys, **state):
    harness = playing(**state)
    harness.table = replace(harness.table, settings=replace(harness.table.settings, keys=keys))
    return harness


def key(harness, name, down, then=0.0, device=PAD):
    return harness.send(Key(device, name, down, harness.now)).wait(then)


@pytest.mark.parametrize(
    ("event", "cue"),
    [
        (Decide(Throw()), None),
        (new_game("coresachi", 3), CueKind.BEGUN),
        (Pause(), CueKind.CLICK),
        (name_seats(("Ana", "Bo")), None),
        (Invite(), CueKind.CLICK),
        (e.Ask(Question(say("Update"), say("Update"), None)), CueKind.QUIET),
        (Reset(), CueKind.QUIET),
        (Wake(), CueKind.QUIET),
        (Hours(open=True), CueKind.QUIET),
    ],
    ids=lambda it: type(it).__name__,
)
@pytest.mark.parametrize("state", [{"idle": Idle.BLANK}, {"asleep": True}], ids=str)
def test_an_event_from_outside_wakes_the_table_and_counts_as_activity(event, cue, state):
    harness = playing(**state).send(event)
    table, now = harness.table, harness.now
    assert harness.refusal is None
    assert (table.idle, table.active_at, table.cue.at) == (Idle.AWAKE, now, now)
    assert table.asleep is ("asleep" in state and isinstance(event, Reset))
    assert table.cue.kind is (cue or table.cue.kind)
    assert table.match is None or table.match.since >= now


@pytest.mark.parametrize("event", [Decide(Throw()), new_game("coresachi", 3), Wake()], ids=str)
def test_a_command_ends_half_a_staff_code(event):
    assert playing(kiosk=True, code_so_far=(Button.ROLL,)).send(event).table.code_so_far is None


@pytest.mark.parametrize("event", [Decide(Throw()), name_seats(("Ana", "Bo"))], ids=str)
def test_closing_time_refuses_only_once_the_kiosk_sleeps(event):
    assert playing(kiosk=True, closed=True).send(event).refusal is None
    harness = playing(kiosk=True, closed=True, asleep=True)
    before = harness.table
    assert harness.send(event).refusal == "Asleep until opening time or WAKE"
    assert harness.table is before


@pytest.mark.parametrize("asleep", [False, True])
def test_a_new_game_opens_a_kiosk_that_sleeps_and_not_one_that_is_about_to_close(asleep):
    harness = playing(kiosk=True, closed=True, asleep=asleep).new("coresachi", 2)
    assert harness.table.closed is not asleep


@pytest.mark.parametrize("kiosk", [False, True])
def test_sleep_is_silent_and_closes_only_a_kiosk(kiosk):
    harness = playing(kiosk).send(Sleep())
    table = harness.table
    assert (table.asleep, table.closed, table.active_at) == (True, kiosk, harness.now)
    assert (table.cue.kind, table.cue.at) == (CueKind.QUIET, harness.now)


def test_a_self_test_starts_now_and_holds_the_game():
    harness = playing()
    behind = harness.table.scene
    table = harness.send(StartSelfTest()).table
    assert (table.scene.behind, table.scene.since) == (behind, harness.now)
    assert table.match.since == harness.now


def test_the_owners_code_works_once_and_the_page_stays_on_for_the_time_given():
    code = Code(Purpose.OWNER, "", "", ("red", "fox"))
    harness = playing()
    harness.send(show_owner_code(harness)).send(e.GiveCode(code))
    assert harness.table.scene.code.words == code.words
    harness.send(e.KeepPageOn(30, used_code=True))
    assert harness.table.mode == "play"
    assert (harness.table.codes, codes.in_use(harness.wait(29).table)) == ((), {Purpose.OWNER})
    assert codes.in_use(harness.wait(1).table) == set()


def test_a_key_is_its_button_however_short_the_press():
    harness = with_keys(ROLL_KEY)
    harness.faces.append(4)
    key(key(harness, "a", True), "a", False, 0.1)
    assert harness.lines[-1] == "roll 4"
    (contact,) = harness.table.gestures.contacts
    assert contact.identity == (Button.ROLL, Source.USB, f"{PAD} a")
    assert (contact.presses, harness.table.gestures.down) == (1, ())


def test_only_its_own_release_lets_a_key_go():
    harness = key(with_keys(ROLL_KEY, MappedKey(PAD, "b", Button.STOP)), "a", True, 0.1)
    for name, down in ("b", False), ("a", True):
        assert key(harness, name, down, 0.1).table.gestures.down == (Button.ROLL,)
    assert key(harness, "a", False, 0.1).table.gestures.down == ()
    assert harness.table.gestures.contacts[0].changed_at == pytest.approx(harness.now - 0.1)


def test_an_unknown_key_starts_the_mapping_and_each_further_one_is_the_next_button():
    harness = key(with_keys(idle=Idle.BLANK), "x", True)
    assert isinstance(harness.table.scene, KeyMapping)
    assert (harness.table.scene.since, harness.table.active_at) == (harness.now, harness.now)
    for name in "abcdef":
        key(key(harness.wait(1), name, True, 0.1), name, False)
        assert (harness.table.active_at, harness.table.cue.at) == (harness.now, harness.now)
    assert key_mapping.keys_of(harness.table, PAD) == dict(zip("abcdef", SIX_BUTTONS, strict=True))


def test_a_mapping_that_is_left_alone_ends():
    harness = key(with_keys(), "x", True, key_mapping.PATIENCE_SECONDS)
    assert (harness.table.mode, harness.table.cue.at) == ("play", harness.now)


@pytest.mark.parametrize(("asleep", "closed"), [(True, False), (False, True), (True, True)])
def test_no_mapping_starts_on_a_kiosk_that_has_closed_for_the_night(asleep, closed):
    harness = key(with_keys(kiosk=True, asleep=asleep, closed=closed), "x", True)
    assert isinstance(harness.table.scene, KeyMapping) is not (asleep and closed)


@pytest.mark.parametrize(("source", "counted"), [(Source.KNOB, 1), (Source.PROTOCOL, 0)])
def test_only_a_press_of_the_tables_own_counts_for_its_wear(source, counted):
    table = playing().send(Press(Button.ROLL, source=source)).table
    assert table.gestures.contact(Button.ROLL, source).presses == counted


def test_a_hold_that_only_wakes_the_table_or_leaves_the_demo_does_no_more():
    split = TableHarness(record="game coresachi\nplayers 2\nroll 5").send(Sleep())
    draft = split.table.match.draft
    assert split.hold("forward").table.match.draft == draft
    held, tapped = (TableHarness(TableConfig(kiosk=KioskLimits())) for _ in range(2))
    assert held.hold("forward").table.scene == tapped.press("forward").table.scene


def test_a_hold_whose_tap_is_refused_keeps_that_refusal():
    assert playing().hold("back").refusal == playing().press("back").refusal is not None


def test_the_configs_debounce_is_not_for_the_pages_buttons():
    harness = TableHarness(TableConfig(debounce_seconds=0.2), RACE)
    assert harness.tap("stop", source="page").table.gestures.down == ()
    assert harness.tap("stop").table.gestures.down == (Button.STOP,)


def test_a_press_that_is_due_takes_effect_before_the_next_key():
    harness = key(with_keys(ROLL_KEY, MappedKey(PAD, "b", Button.STOP)), "a", True)
    harness.faces.append(4)
    harness.now += 0.1
    assert key(harness, "b", True).lines[-1] == "roll 4"


def test_a_stuck_button_is_reported_as_it_sticks():
    harness = playing().edge("roll", True, STUCK_SECONDS + PRESS_QUIET + 0.001)
    cue = harness.table.cue
    assert (cue.kind, str(cue.words)) == (CueKind.REFUSED, "ROLL is stuck")
    assert cue.at == pytest.approx(harness.now, abs=0.01)


def test_the_computers_move_is_marked_as_its_own():
    harness = TableHarness(record=RACE, seats=(Player.EASY,) + (Player.PERSON,) * 6)
    harness.wait(deadline(harness.table) - harness.now)
    assert harness.lines[-1].startswith("roll")
    assert harness.table.cue.by_computer is True


def test_a_language_lasts_at_a_table_and_is_the_visitors_at_a_kiosk():
    languages = (("en", "English"), ("de", "Deutsch"))
    for kiosk, chosen in (None, ("de", None)), (KioskLimits(), (None, "de")):
        harness = TableHarness(TableConfig(languages=languages, kiosk=kiosk))
        table = harness.send(SetLanguage("de")).send(SetLanguage("xx")).table
        assert (table.settings.language, table.visit.language) == chosen


def test_a_phones_joining_and_its_undo_are_stamped_with_the_time():
    code = Code(Purpose.JOIN, "", "", ("red", "fox"))
    harness = playing().send(Invite()).send(e.GiveCode(code)).wait(1)
    assert harness.send(Join("red fox"), phone("a")).refusal is None
    assert harness.table.cue.at == harness.now
    harness = playing().roll(3).press("forward").wait(1)
    assert harness.send(TakeBack(harness.table.position_id)).lines[-1] == "roll 3"
    assert harness.table.cue.at == harness.now


def test_a_table_starts_quietly_on_the_game_that_it_is_given():
    harness = playing().new("coresachi", 2).new("coresachi", 3)
    before = harness.table
    table = start(before.config, before.settings, harness.moment, before.match)
    assert table.match == replace(before.match, resumed=True)
    assert (table.matches_begun, table.cue.kind) == (2, CueKind.QUIET)


def test_a_press_that_is_due_takes_effect_before_the_next_edge():
    harness = playing().edge("roll", True)
    harness.faces.append(4)
    harness.now += 0.1
    assert harness.send(Edge(Button.ROLL, False, harness.now)).lines[-1] == "roll 4"
