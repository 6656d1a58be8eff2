"""Whatever happens, each page says what the game waits for, and whoever may do it is offered it."""

import math
import random
import re

import pytest

from firmware_host.common.structs import replace
from firmware_host.games import GAMES
from firmware_host.remote.web.offers import Kind, in_play, offers, turn_json
from firmware_host.remote.web.own_parts import OwnParts
from firmware_host.remote.web.waiting import waiting_for
from firmware_host.table import SIX_BUTTONS, Actor, Plan, Player, Role, TableConfig, say, start
from firmware_host.table.commands import device, gate, invitations
from firmware_host.table.commands.game import Pause, Resume, StartGame
from firmware_host.table.events import Ask, GiveCode
from firmware_host.table.play import computer
from firmware_host.table.play.ai_requests import AdviceRequest, AiResult, Odds
from firmware_host.table.play.match import Draft
from firmware_host.table.scenes import Code, PlainDice, Purpose, Question
from tests.support.commands import fill_seat, phone, sit_in
from tests.support.table_harness import TableHarness

ANA, BO, GUEST, WATCHER = map(phone, ("ana", "bo", "guest", "stranger"))
LAPTOP = Actor(Role.TRUSTED)
PAGES = ANA, BO, GUEST, WATCHER, LAPTOP
OWN_PARTS = {page: OwnParts() for page in PAGES}
NAMES = "Ana", "Bo", "Cy"
PERSON, EASY = Player.PERSON, Player.EASY
ASIDES = {Kind.HINT, Kind.UNDO, Kind.SELECT}  # these bring the game no further
ENDINGS = {"cocawount": "setup 90 91 92 turn 1", "coresachi": "setup 43 45 47 coins 41 turn 1"}


def seated(game="cocawount", lines="", seats=(PERSON, PERSON, EASY), **options):
    """Ana and Bo sit with their phones, and a guest has only joined."""
    record = f"game {game}\nplayers 3\nnames {', '.join(NAMES)}\n{lines}"
    harness = TableHarness(TableConfig(invites=True), record, **options)
    harness.send(invitations.Invite()).send(GiveCode(Code(Purpose.JOIN, "", "", ("kiwi",))))
    for actor in ANA, BO, GUEST:
        harness.send(invitations.Join("kiwi"), actor)
    harness.press("stop").send(sit_in(1), ANA).send(sit_in(2), BO)
    for seat, player in enumerate(seats, 1):
        harness.send(fill_seat(seat, None, player))
    return harness


def restart(harness):
    old = harness.table
    match = old.match and replace(old.match, draft=Draft.fresh(old.match.position))
    new = start(old.config, old.settings, harness.moment, match)
    kept = {name: getattr(old, name) for name in ("phones", "people", "paused", "matches_begun")}
    harness.table = replace(new, **kept)
    return harness.send(device.Wake())  # any event has the computer asked for its move


def shown_to(table, actor):
    """The offers that a page shows, by their lines."""
    acts = OWN_PARTS[actor].of(table, actor, tumbling=False)["acts"]
    return {it.line: it for it in offers(table) if type(it.command).__name__ in acts}


def take(harness, actor, line):
    assert not harness.send(shown_to(harness.table, actor)[line].command, actor).refusal
    return harness


def words(harness, actor):
    headline, request, _ = waiting_for(harness.table, actor)
    return f"{headline}. {request or ''}".strip()


def check_offers(table, chance):
    """A page shows an offer exactly if the gate would take it from that page."""
    listed = list(offers(table))
    for actor in PAGES:
        shown = shown_to(table, actor)
        for offer in chance.sample(listed, min(len(listed), 3)):
            assert (offer.line in shown) == (not gate.refusal(table, actor, offer.command))


def check_who_is_asked(table, match):
    turn, by_itself = match.position.turn, computer.due(table) < math.inf
    for actor in PAGES:
        headline, request, mine = waiting_for(table, actor)
        seat = actor.seat(table)
        assert mine == (seat == turn and match.mover is PERSON)
        name = match.name(turn) or f"{'Seat' if match.mover is PERSON else 'Computer'} {turn}"
        assert str(headline) == ("Your turn" if mine else f"{name} to play")
        may = actor is LAPTOP or mine or bool(seat and match.computer_to_act)
        kinds = {offer.kind for offer in shown_to(table, actor).values()}
        assert bool(kinds - ASIDES) == (may and not by_itself)
        if match.computer_to_act:
            assert bool(request) != by_itself


def check_the_button_helps(harness):
    """If a page names one of the table's buttons, pressing it changes what is waited for."""
    before, said = harness.table, words(harness, WATCHER)
    if button := re.search(r"Press ([A-Z]+) on the table", said):
        harness.press(f"{button[1].lower()} " * (1 + before.dark))  # the first only wakes
        assert words(harness, WATCHER) != said or harness.table.scene != before.scene
        harness.table = before


def disturb(harness, chance, real_die):
    pick, table = chance.choice, harness.table
    plan = Plan(pick(list(GAMES)), 3, short=True, real_die=real_die).seating(pick([1, 2, 3]), EASY)
    question = Question(say("Settings"), say("Settings"), say("keep them"))
    events = [
        Pause(),
        Resume(1),
        StartGame(plan, NAMES),
        device.Sleep(),
        device.Show(PlainDice(table.scene)),
        device.StartSelfTest(),
        device.ChangeSetting("hints", True),
        invitations.Invite(),
        Ask(pick([question, None])),
        *[fill_seat(pick([1, 2, 3]), None, pick([PERSON, EASY]))] * 3,
    ]
    pick(
        [
            lambda: restart(harness),
            lambda: harness.hold("undo"),
            lambda: harness.press(pick(SIX_BUTTONS)),
            lambda: harness.wait(pick([2, 4000])),
            lambda: harness.send(pick([invitations.LeaveSeat(), sit_in(2)]), BO),
            *[lambda: harness.send(pick(events))] * 4,
        ]
    )()
    # The journal numbers the paused games.
    paused = (it._replace(number=n) for n, it in enumerate(harness.table.paused, 1))
    harness.table = replace(harness.table, paused=tuple(paused))


@pytest.mark.slow
@pytest.mark.parametrize("real_die", [False, True], ids=["electronic", "real"])
def test_every_page_knows_what_is_waited_for(real_die):
    said, taken = set(), set()
    for seed, game in enumerate([*GAMES] * 6):
        chance = random.Random(seed)
        harness = seated(game, ENDINGS[game], seed=seed, real_die=real_die)
        for _ in range(150):
            table, actor = harness.table, chance.choice([ANA, BO, LAPTOP])
            said |= {words(harness, it) for it in PAGES}
            check_offers(table, chance)
            check_the_button_helps(harness)
            if (match := in_play(table)) and not match.over:
                check_who_is_asked(table, match)
            else:
                assert all(waiting_for(table, it).request for it in PAGES)
            if chance.random() < 0.15:
                disturb(harness, chance, real_die)
            elif shown := list(shown_to(table, actor).values()):
                kind = chance.choice(sorted({it.kind for it in shown}))
                take(harness, actor, chance.choice([it.line for it in shown if it.kind is kind]))
                taken.add(kind)
            elif match and not match.over:
                harness.wait(5)
            else:
                harness.press("roll" if match or table.mode == "setup" else "stop")
    assert taken >= {Kind.GO_ON, Kind.UNDO, Kind.FACE if real_die else Kind.ROLL}
    for part in "Your turn", "go on", "to go back", "to start", "to play again", "screen":
        assert any(part in it for it in said), part


@pytest.mark.parametrize("how", ["restart", "resume", "sleep"])
def test_a_computer_that_is_held_goes_on_at_a_tap(how):
    harness = seated(lines="setup 10 20 30 turn 3")
    if how == "resume":
        (paused,) = harness.send(Pause()).table.paused
        harness.table = replace(harness.table, paused=(paused._replace(number=1),))
        harness.send(Resume(1))
    else:
        restart(harness) if how == "restart" else harness.send(device.Sleep())
    assert not harness.wait(60).lines[-1].startswith("roll")
    assert words(harness, BO) == "Computer 3 to play. Check the board, and go on."
    assert words(harness, GUEST) == "Computer 3 to play. Press NEXT on the table."
    harness.faces.append(1)
    assert take(harness, BO, "go_on").wait(60).lines[-1] == "roll 1"


def test_a_mistyped_bust_is_taken_back_by_its_own_phone_until_the_next_roll():
    harness = take(seated(real_die=True), ANA, "roll 1")
    assert ["undo" in shown_to(harness.table, it) for it in PAGES] == [1, 0, 0, 0, 1]
    assert take(take(harness, ANA, "undo"), ANA, "roll 1").lines[3:] == ["roll 1"]
    assert "undo" not in shown_to(take(harness, BO, "roll 3").table, ANA)


def test_the_computers_real_roll_is_given_and_taken_back_by_any_seated_phone():
    harness = seated(lines="setup 10 20 30 turn 3", real_die=True)
    assert words(harness, BO).endswith("Roll the die for Computer 3, and tap its number.")
    assert words(harness, GUEST).endswith("Somebody has to roll the die for Computer 3.")
    assert take(harness, BO, "roll 5").wait(20).lines[-1] == "stop"
    assert take(harness, BO, "undo").lines[-1] == "setup 10 20 30 turn 3"


def test_no_phone_takes_back_an_electronic_bust():
    harness = seated().roll(1)
    assert not any("undo" in shown_to(harness.table, it) for it in PAGES)


def test_a_seat_that_went_to_the_computer_gives_its_phone_no_turn():
    harness = seated(lines="roll 4", seats=(EASY, PERSON, PERSON))
    assert (words(harness, ANA), shown_to(harness.table, ANA)) == ("Computer 1 to play.", {})
    assert harness.send(Pause(), ANA).refusal == "It is not your turn"


def test_a_hint_stays_and_advises_only_the_steps_that_are_left():
    harness = seated("coresachi", "setup 41 47 38 coins 35 turn 1\nroll 3")
    harness.send(device.ChangeSetting("hints", True))
    assert words(take(harness, ANA, "hint"), ANA) == "Your turn. Thinking…"
    best = next(it for it in harness.position.legal_moves() if str(it) == "move 1 +1 3 -2")
    harness.send(AiResult(AdviceRequest(harness.position), Odds(best, (), exact=True)))
    for line, hint in [
        ("select 3", {"kind": "move", "steps": [[1, 1], [3, -2]]}),
        ("place 3 37", {"kind": "move", "steps": [[1, 1], [3, -1]]}),
        ("place 2 48", {"kind": "move", "steps": [[2, -1], [1, 1], [3, -1]]}),
        ("reset", {"kind": "move", "steps": [[1, 1], [3, -2]]}),
        ("place 3 36", {"kind": "move", "steps": [[1, 1]]}),
        ("place 1 42", {"kind": "stop"}),
    ]:
        assert turn_json(take(harness, ANA, line).table)["hint"] == hint
