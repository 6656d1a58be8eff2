"""What the server offers a page is what the rules allow."""

import random

import pytest

from firmware_host.common.structs import replace
from firmware_host.games import GAMES, Phase
from firmware_host.remote.web.offers import Kind, offers, turn_json
from firmware_host.table import Player, TableConfig
from tests.support.table_harness import TableHarness


def lines(harness, *kinds):
    return [offer.line for offer in offers(harness.table) if not kinds or offer.kind in kinds]


@pytest.mark.parametrize("real_die", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_offers_alone_play_on_and_none_is_refused(game, real_die):
    chance, taken = random.Random(1), set()
    harness = TableHarness(None, f"game {game}\nplayers 4", real_die=real_die)
    for _ in range(600):
        if harness.position.phase is Phase.OVER:
            break
        listed = list(offers(harness.table))
        assert len({offer.line for offer in listed}) == len(listed)
        kind = chance.choice(sorted({offer.kind for offer in listed}))
        before = harness.position
        assert not harness.send(
            chance.choice([it for it in listed if it.kind is kind]).command
        ).refusal
        if kind is Kind.UNDO and harness.position.turn != before.turn:  # only a mistyped bust
            assert real_die
            assert harness.position.roll(1) == before
        taken.add(kind)
    assert taken & {Kind.MOVE, Kind.COMMIT}


def test_every_legal_split_can_be_reached_and_no_other():
    harness = TableHarness(
        None, "game coresachi\nplayers 3\nsetup 42 45 48 coins 40 turn 1\nroll 4"
    )
    tables, seen, commits = [harness.table], set(), set()
    while tables:
        table = tables.pop()
        for offer in offers(table):
            if offer.kind is Kind.COMMIT:
                commits.add(offer.line)
            elif offer.kind is Kind.PLACE and offer.command.split not in seen:
                seen.add(offer.command.split)
                harness.table = table
                tables.append(harness.send(offer.command).table)
    assert commits == set(map(str, harness.position.legal_moves()))


def test_landings_stop_at_the_ends_of_the_track():
    harness = TableHarness(None, "game cocawount\nplayers 2\nsetup 95 97 turn 1\nroll 2\nmove 1 +2")
    landings = [(it.seat, it.space) for it in offers(harness.roll(6).table) if it.seat]
    assert landings == [(1, 91), (1, 100), (2, 91)]


def take(harness, line):
    (offer,) = (it for it in offers(harness.table) if it.line == line)
    assert not harness.send(offer.command).refusal
    return harness


def test_roll_and_stop_alone_play_cocawount():
    harness = TableHarness(None, "game cocawount\nplayers 2\nsetup 20 10 turn 1\nroll 4")
    assert lines(harness) == ["move 1 -4", "move 1 +4", "usual roll", "usual stop"]
    assert list(turn_json(harness.table)["usual"]) == [24, 10]
    harness.faces.append(3)
    take(take(harness, "usual roll"), "usual stop")
    assert harness.lines[-4:] == ["move 1 +4", "roll 3", "move 1 +3", "stop"]


def test_the_next_number_of_a_real_die_makes_the_usual_move():
    harness = TableHarness(None, "game cocawount\nplayers 2\nroll 4", real_die=True)
    assert take(harness, "usual roll 2").lines[-2:] == ["move 1 +4", "roll 2"]


def test_a_proposed_split_is_one_tap_until_the_mover_begins_her_own():
    harness = TableHarness(None, "game coresachi\nplayers 2\nsetup 43 47 coins 38 turn 1")
    harness.roll(4)
    assert lines(harness, Kind.ACCEPT, Kind.COMMIT) == ["move 1 +2 2 +2"]
    harness.table = replace(harness.table, match=replace(harness.table.match, quick=True))
    assert not lines(take(harness, "place 1 44"), Kind.ACCEPT, Kind.COMMIT)


@pytest.mark.parametrize("game", GAMES)
def test_without_quick_play_nothing_is_proposed(game):
    harness = TableHarness(TableConfig(quick_play=False), f"game {game}\nplayers 2\nroll 4")
    assert not lines(harness, Kind.ROLL, Kind.STOP, Kind.ACCEPT)
    assert turn_json(harness.table)["usual"] is None


def test_nothing_is_offered_in_a_menu_or_for_the_computer_but_its_real_die():
    race, seats = "game cocawount\nplayers 2", (Player.EASY,) * 7
    assert not lines(TableHarness(None, race).hold("undo"))
    assert not lines(TableHarness(None, race, seats=seats))
    rolling = TableHarness(None, race, seats=seats, real_die=True)
    assert lines(rolling) == [f"roll {face}" for face in range(1, 7)]
