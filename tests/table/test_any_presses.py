"""Whatever is pressed: no crash, no illegal state, no electronic roll undone, and no trap."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_host.games import CORESACHI, Phase, Roll
from firmware_host.games.coresachi.controls import figurines, pips_left
from firmware_host.records import read_record
from firmware_host.table import SIX_BUTTONS, Button, KioskLimits, TableConfig
from firmware_host.table.commands.device import Hours, Sleep, Wake
from firmware_host.table.commands.game import Reset
from firmware_host.table.scenes import Assistance
from tests.support.games import random_game
from tests.support.table_harness import TableHarness

STARTS = [
    None,
    "game cocawount\nplayers 3\nsetup 88 90 71 turn 1",
    "game coresachi\nplayers 4\nsetup 42 45 45 48 coins 40 turn 2",
]
button = st.sampled_from([*SIX_BUTTONS, Button.ROLL, Button.FORWARD, Button.STOP])
seconds = st.sampled_from([0.001, 0.01, 0.1, 0.7, 3, 11, 70])
by_hand = st.one_of(
    st.tuples(st.just("press"), button),
    st.tuples(st.just("hold"), button),
    st.tuples(st.just("tap"), button, seconds),
    st.tuples(st.just("edge"), button, st.booleans(), seconds),
    st.tuples(st.just("wait"), seconds),
)
by_staff = st.tuples(st.just("tap"), st.just("staff"), seconds) | st.tuples(
    st.just("send"), st.sampled_from([Reset(), Sleep(), Wake(), Hours(False), Hours(True)])
)


def rolls(match):
    return [link.last for link in match.record.rewind() if isinstance(link.last, Roll)][::-1]


def act(harness, action):
    """Do one thing, and check what must hold after anything."""
    before = harness.table.match
    getattr(harness, action[0])(*action[1:])
    match = harness.table.match
    if match and before and match.key == before.key and not match.plan.real_die:
        assert rolls(match)[: len(rolls(before))] == rolls(before)
    if match and match.position.game is CORESACHI and match.position.phase is Phase.MOVE:
        assert pips_left(match) >= 0
        assert all(at is None or at in match.position.open_spaces for at in figurines(match))


@settings(max_examples=80)
@given(
    st.sampled_from(STARTS),
    st.booleans(),
    st.integers(0, 99),
    st.lists(st.one_of(by_hand, by_hand, by_hand, by_staff), min_size=40, max_size=120),
)
def test_the_game_stays_legal(record, is_kiosk, seed, actions):
    harness = TableHarness(
        TableConfig(kiosk=KioskLimits() if is_kiosk else None), record, seed=seed
    )
    for action in actions:
        act(harness, action)
    if harness.table.match:
        assert read_record("\n".join(harness.lines)).position == harness.position


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_a_long_run_of_presses_reaches_far_into_the_menus(seed):
    chance, harness, modes = random.Random(seed), TableHarness(seed=seed), set()
    for _ in range(2500):
        how = chance.choices(["press", "hold", "wait"], [12, 2, 1])[0]
        pressed = chance.choices(SIX_BUTTONS, [3, 1, 1, 2, 5, 1])[0]
        act(harness, (how, 5 if how == "wait" else pressed))
        modes.add(harness.table.mode)
    assert modes >= {"setup", "play", "menu"}


@settings(max_examples=60)
@given(st.integers(0, 99), st.lists(by_hand, min_size=10, max_size=60))
def test_a_kiosk_keeps_visitors_out_of_service_and_gets_back_to_attract(seed, actions):
    harness = TableHarness(
        TableConfig(kiosk=KioskLimits(code=SIX_BUTTONS[::-1] + SIX_BUTTONS[:2])), seed=seed
    )
    for action in actions:
        act(harness, action)
        assisted = isinstance(harness.table.scene, Assistance)
        assert assisted or harness.table.mode in ("attract", "setup", "play")
    assert harness.wait(300).table.mode == "attract"


@settings(max_examples=100)
@given(st.integers(2, 7), st.integers(0, 999), st.integers(1, 6), st.data())
def test_any_half_made_split_can_be_finished_without_undo(players, seed, turns_left, data):
    links = random_game(CORESACHI, players, seed).rewind()
    record = [link for link in links if link.position.phase is Phase.MOVE][turns_left - 1]
    harness = TableHarness(record=record)
    harness.press(" ".join(data.draw(st.lists(st.sampled_from(["back", "forward", "next"])))))
    for _ in range(players):
        if pips_left(harness.table.match):
            space = record.position.figurines[harness.table.match.draft.selected - 1]
            harness.hold("forward" if space < 45 else "back").press("next")
    assert harness.press("stop").table.match.record.length == record.length + 1
