"""What the table tells the view for onlookers: its figures, and what it keeps back."""

import json
import random
import subprocess
import sys
import threading
import time
from unittest import mock

import pytest

from firmware_host import ai
from firmware_host.games import COCAWOUNT, CORESACHI, GAMES, Phase, Roll, Stop, Throw
from firmware_host.games.cocawount.ai import two_player
from firmware_host.journal import History, Journal, StorageError
from firmware_host.records import Header, Record, read_record
from firmware_host.remote.web import onlookers, today
from firmware_host.remote.web.game_page import page_of
from firmware_host.table import Player
from tests.pig.rules import PIG
from tests.support.daemon_process import eventually

from .serving import RACE
from .sockets import get

BEFORE = '[onlookers]\nadvice = "before"\n'
KIOSK = "[kiosk]\nenabled = true\n"
LEVEL = RACE + "\nnames Ana, Bo\nsetup 30 30 turn 1"
CORNERED = "game coresachi\nplayers 3\nsetup 45 39 47 coins 35 turn 1"


def english(value):
    """The view's JSON, with each phrase as its English text."""
    if isinstance(value, list):
        return [*map(english, value)]
    if not isinstance(value, dict):
        return value
    parts = {key: english(it) for key, it in value.items()}
    if "text" not in value:
        return parts
    plural = "plural" in value and parts["values"]["count"] != 1
    return value["plural" if plural else "text"].format_map(parts["values"])


def view(served):
    answer = get(served.url, "/page/onlookers")
    assert answer.status == 200, answer.text
    return english(json.loads(answer.text))


def shares(rows):
    return [it["chance"]["share"] for it in rows]


def counts(chart, side="count"):
    return {it["label"]: it[side] for it in chart["piles"] if it[side]}


def solved(mover, rival, chip):
    """The mover's chances by rolling and by stopping, straight from the solution's tables."""
    stopping = two_player._stopping()
    rolling = two_player._rolling(float(stopping[mover, rival]))
    return pytest.approx([rolling[0][chip, rival], stopping[chip, rival]], abs=1e-5)


@pytest.mark.parametrize(("faces", "best"), [((6, 5), "Roll"), ((6, 6, 6, 6), "Stop")])
def test_a_choice_is_weighed_while_the_die_waits_and_after_the_move(serve, faces, best):
    served = serve(LEVEL, BEFORE)
    served.press("roll forward " * (len(faces) - 1) + "roll", *faces)
    for press in ("", "forward"):
        served.press(press)
        game = view(served)["game"]
        assert game["reasons"] == ["1 roll in 6 busts", f"{sum(faces)} spaces at stake"]
        assert [it["face"] for it in game["faces"] if it["bad"]] == [1]
        assert shares(game["options"]) == solved(30, 30, 30 + sum(faces))
        assert [it["label"] for it in game["options"] if it["best"]] == [best]
        assert all(it["chance"]["exact"] for it in game["options"])


@pytest.mark.parametrize("record", [LEVEL, CORNERED, "game coresachi\nplayers 5"])
def test_the_figures_are_those_of_tableside_advise(serve, record):
    served = serve(record, BEFORE)
    served.press("roll", 5)
    command = [sys.executable, "-m", "firmware_host", "advise", "--json", "-"]
    text = served.table.match.record.text()
    advice = json.loads(subprocess.check_output(command, input=text, text=True))
    game = view(served)["game"]
    assert shares(game["seats"]) == pytest.approx(advice["chances"])
    assert max(shares(game["options"])) == pytest.approx(advice["chances"][0])
    assert {it["chance"]["exact"] for it in game["options"]} == {advice["exact"]}


def test_by_default_nothing_of_a_choice_is_sent_until_it_is_made(serve):
    served = serve(LEVEL)
    opening = shares(view(served)["game"]["seats"])
    for press in ("roll", "forward"):
        served.press(press, 6)
        seen = view(served)
        assert (seen["game"]["options"], seen["verdict"]) == (False, None)
        assert shares(seen["game"]["seats"]) == opening
        assert seen["game"]["reasons"][1] == "6 spaces at stake"
    served.press("stop")
    verdict = view(served)["verdict"]
    assert shares(verdict["options"]) == solved(30, 30, 36)
    assert [(it["best"], it["played"]) for it in verdict["options"]] == [(1, 0), (0, 1)]
    assert (verdict["poor"], verdict["outcome"]) == (True, "6 spaces are safe")
    served.press("undo")
    assert view(served)["verdict"] is None


def test_a_good_decision_can_lose_and_that_stands_until_the_next(serve):
    served = serve(LEVEL, "[table]\nquick_play = true")
    served.press("roll roll roll", 6, 5, 1)
    verdict = view(served)["verdict"]
    assert (verdict["seat"], verdict["name"]) == (1, "Ana")
    assert (verdict["good"], verdict["bust"]) == (True, True)
    assert verdict["outcome"] == "Bust: 11 spaces lost"
    served.press("roll", 4)
    assert view(served)["verdict"] == verdict


def test_the_right_roll_after_a_poor_move_is_not_the_best_choice(serve):
    served = serve(LEVEL)
    served.press("roll back roll", 6, 2)
    verdict = view(served)["verdict"]
    assert verdict["poor"]
    assert [it["steps"] for it in verdict["options"] if it["best"]] == [[{"seat": 1, "by": "▸6"}]]


def test_a_choice_that_a_review_would_not_list_is_a_good_one():
    record = read_record("game coresachi\nplayers 3\nroll 2\nmove 3 +2")
    verdict = onlookers._verdict(record, [""] * 3)
    played = next(it for it in verdict["options"] if it["played"])
    assert shares(verdict["options"]) == pytest.approx([0.224, 0.226], abs=0.001)
    assert (played["best"], verdict["good"], verdict["poor"]) == (False, True, False)


def test_asking_again_solves_nothing_again(serve):
    served = serve("game cocawount\nplayers 4", BEFORE)
    served.press("roll forward roll", 6, 5)
    first, solved = view(served), onlookers.recent_advice.cache_info().misses
    with mock.patch("firmware_host.ai.game_review.advise", side_effect=AssertionError):
        assert view(served) == first
    assert onlookers.recent_advice.cache_info().misses == solved


def test_a_finished_game_shows_its_result_and_not_the_chances_before_it(serve):
    served = serve(RACE + "\nsetup 97 90 turn 1")
    served.press("roll forward", 4)
    seen = view(served)
    assert (seen["headline"], shares(seen["game"]["seats"])) == ("Seat 1 won", [1, 0])
    assert counts(seen["today"]["dice"][0]) == {4: 1}


@pytest.mark.parametrize(
    ("ending", "headline", "out"),
    [
        ("setup 45 41 coins 39 turn 1\nroll 1\nmove 2 -1", "Seat 1 won", [2]),
        ("setup 41 41 coins 39 turn 1\nroll 2\nmove 1 -1 2 -1", "Draw", [1, 2]),
    ],
)
def test_nobody_is_in_danger_once_the_game_is_over(serve, ending, headline, out):
    seen = view(serve(f"game coresachi\nplayers 2\n{ending}"))
    assert (seen["headline"], [it["seat"] for it in seen["verdict"]["out"]]) == (headline, out)
    assert not any(it["atRisk"] for it in seen["game"]["seats"])


def test_who_is_in_danger_and_why(serve):
    served = serve(CORNERED)
    game = view(served)["game"]
    assert [it["seat"] for it in game["seats"] if it["atRisk"]] == [2]
    assert game["reasons"] == ["A coin is 4 spaces away", "If it hits you, you are out"]
    assert [it["face"] for it in game["faces"] if it["bad"]] == [3, 4, 5, 6, 7, 8]
    served.press("roll next back back back stop", 3)
    assert view(served)["verdict"]["out"] == [{"seat": 2}]
    assert [it["seat"] for it in view(served)["game"]["seats"] if it["atRisk"]] == [1, 3]


@pytest.mark.parametrize(
    ("setup", "reasons"),
    [
        ("", ["The coins come after round one"]),
        ("setup 45 44 coins 30 turn 1", ["Nobody is in danger yet", "At most 15 turns left"]),
    ],
)
def test_far_from_the_coins_nobody_is_in_danger(setup, reasons):
    risk = page_of(CORESACHI).risk(read_record(f"game coresachi\nplayers 2\n{setup}").position)
    assert ([*map(str, risk.reasons)], risk.seats, risk.faces) == (reasons, (), ())


def test_a_rival_within_reach_is_in_danger_though_the_mover_is_nearer_to_a_coin():
    text = "game coresachi\nplayers 3\nsetup 33 55 45 coins 30 turn 1"
    risk = page_of(CORESACHI).risk(read_record(text).position)
    assert (risk.seats, [*risk.faces]) == ([1, 2], [4, 5, 6, 7, 8])


@pytest.mark.parametrize("cornered", [False, True])
@pytest.mark.parametrize("coin", [1, 30, 38, 42])
def test_only_the_red_faces_can_put_a_rival_out(coin, cornered):
    mover = coin + 1 if cornered else 45
    for space in range(coin + 1, 45):
        text = f"game coresachi\nplayers 2\nsetup {mover} {space} coins {coin} turn 1"
        position = read_record(text).position
        rolled = {face: position.roll(face) for face in range(1, 9)}
        deadly = [
            face
            for face, it in rolled.items()
            if any(it.move(move).pieces[1] is None for move in it.legal_moves())
        ]
        red = [it for it in page_of(CORESACHI).risk(position).faces if it]
        # Between close coins, a large roll's spare steps may have nowhere else to go.
        assert set(deadly) <= set(red) if coin > 30 else deadly == red, space


@pytest.mark.slow
@pytest.mark.parametrize(("game", "players"), [(COCAWOUNT, 2), (COCAWOUNT, 4), (CORESACHI, 4)])
def test_the_advised_decision_is_always_called_the_best(game, players):
    chance, record = random.Random(2), Record.begin(Header(game, players))
    record = record.play(record.position.shortened())
    while (position := record.position).phase is not Phase.OVER:
        best = ai.advise(position).best
        record = record.play(Roll(chance.randint(1, game.sides)) if best == Throw() else best)
        verdict = onlookers._verdict(record, [""] * players)
        assert not (verdict and verdict["poor"])


def test_todays_rolls_and_stops_outlast_a_restart_but_not_the_day(serve, tmp_path, monkeypatch):
    served = serve(RACE + "\nroll 2\nmove 1 +2\nstop\nsetup 30 30 turn 1")  # a file's do not count
    served.press("roll forward roll forward stop roll", 6, 6, 1)
    before = view(_in_a_menu(served))["today"]
    assert [counts(it) for it in before["dice"]] == [{1: 1, 6: 2}, {}]
    assert before["dice"][0]["fair"] == 0.5
    assert (counts(before["stops"]), counts(before["stops"], "best")) == ({"10+": 1}, {"20+": 1})
    assert before["stops"]["theirs"] == "People stop at about 12"
    served.close()
    today._solved_on.cache_clear()
    with type(served)(tmp_path) as again:
        assert view(_in_a_menu(again))["today"] == before
        monkeypatch.setattr(Journal, "wall_time", lambda _: int(time.time()) + 24 * 3600)
        after = view(again)["today"]
    assert (counts(after["dice"][0]), counts(after["stops"])) == ({}, {})


def test_without_a_clock_the_charts_are_not_called_todays(serve, monkeypatch):
    served = serve()
    assert view(served)["today"]["dated"]
    monkeypatch.setattr(Journal, "wall_time", lambda _: None)
    assert not view(served)["today"]["dated"]


def _in_a_menu(served):
    served.press("undo", held=True)
    return served


@pytest.mark.parametrize(
    ("spaces", "gains"), [("0 0", (20, 21)), ("10 40", range(23, 28)), ("63 60", [float("inf")])]
)
def test_the_best_stop_follows_the_score_as_the_findings_say(spaces, gains):
    assert today._best_stop(read_record(f"{RACE}\nsetup {spaces} turn 1").position) in gains


def test_a_computers_stops_are_left_out():
    turns = "roll 4\nmove 1 +4\nstop\nroll 5\nmove 2 +5\nstop"
    record = read_record(f"{RACE}\n#: seats easy person\n{turns}")
    assert record.header.notes.levels == (Player.EASY, Player.PERSON)
    assert [gain for gain, _ in today._stops(record, 0)] == [5]


def test_a_kiosks_demo_is_neither_shown_nor_counted(serve):
    served = serve(config=KIOSK + '[seats]\nnames = ["Ana", "Bo"]')
    while served.table.scene.demo.record.length < 8:
        served.skip(1)
        time.sleep(0.01)
    seen = view(served)
    assert "game" not in seen
    assert "Ana" not in str(seen)
    assert [it["title"] for it in seen["today"]["dice"]] == ["0 rolls", "0 rolls"]
    start = COCAWOUNT.start(2)
    stop = next(it for it in page_of(COCAWOUNT).stops_ahead(start) if ai.advise(it).best == Stop())
    assert seen["today"]["stops"]["best"] == f"Best play stops at about {stop.chips[0]}"
    assert seen["today"]["stops"]["theirs"] == "Nobody has stopped yet"


def test_only_the_games_on_offer_are_charted(serve):
    charts = view(serve(config=KIOSK + 'games = ["coresachi"]'))["today"]
    assert ([len(it["piles"]) for it in charts["dice"]], charts["stops"]) == ([8], None)


def test_a_game_is_explained_without_a_store(serve, tmp_path):
    (tmp_path / "tableside.db").mkdir()
    served = serve(LEVEL, BEFORE)
    served.press("roll", 6)
    eventually(lambda: not served.table.status.saving)
    assert shares(view(served)["game"]["options"]) == solved(30, 30, 36)
    assert view(_in_a_menu(served))["today"] == {"unsaved": True}


def test_a_history_that_cannot_be_read_is_an_error_and_no_empty_day(serve, monkeypatch):
    def fail(*_):
        raise StorageError("the card is gone")

    monkeypatch.setattr(History, "summaries", fail)
    assert get(serve().url, "/page/onlookers").status == 503


@pytest.mark.parametrize("has_a_computer", [True, False])
def test_a_third_game_needs_nothing_of_its_own(serve, monkeypatch, has_a_computer):
    monkeypatch.setitem(GAMES, PIG.name, PIG)
    if not has_a_computer:
        monkeypatch.setattr(type(PIG), "has_part", lambda _, name: name != "ai")
    served = serve("game pig\nplayers 2", BEFORE)
    served.press("roll roll", 5, 6)
    game = view(served)["game"]
    assert game["reasons"] == ["1 roll in 6 busts", "11 spaces at stake"]
    assert len(game["options"]) == 2 * has_a_computer
    served.press("stop")
    assert view(served)["verdict"]["outcome"] == "11 spaces are safe"
    assert counts(view(_in_a_menu(served))["today"]["dice"][0]) == {5: 1, 6: 1}


def test_nothing_is_loaded_until_a_view_asks_and_then_only_on_a_jobs_thread(
    serve, connect, monkeypatch
):
    for module in (onlookers, today):
        monkeypatch.delitem(sys.modules, module.__name__)
    threads, advise = set(), two_player.advise

    def noting(position):
        threads.add(threading.current_thread().name)
        return advise(position)

    monkeypatch.setattr(two_player, "advise", noting)
    served = serve(RACE + "\nsetup 7 11 turn 1", BEFORE)
    page = connect(served.url)
    served.press("roll forward stop", 5)
    page.until(lambda frame: frame.get("board", {}).get("turn") == 2)
    assert not threads
    assert not {onlookers.__name__, today.__name__} & set(sys.modules)
    assert "'share'" not in str(page.frame)
    view(served)
    view(_in_a_menu(served))
    assert threads == {"web job"}
