"""What is said aloud, and that it is enough to play by."""

import random
import re

import pytest

from firmware_host.common.structs import replace
from firmware_host.games import Move, Step
from firmware_host.table import KioskLimits, Player, TableConfig
from firmware_host.views import languages
from firmware_host.views.speech import utterance
from tests.support.table_harness import TableHarness
from tests.views.situations import FREEING, Cast, advised, switch_on
from tests.views.tours import tour

NAMES = ("Ana", "Bo", "美咲")


class Listener(TableHarness):
    """A player who has the buttons and her ears, and nothing else."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.said = list(filter(None, [utterance(None, self.table)]))

    def send(self, event):
        before = self.table
        super().send(event)
        self.said += filter(None, [utterance(before, self.table)])
        return self

    def hear(self):
        said, self.said = self.said, []
        return " ".join(each.text for each in said)

    def does(self, buttons):
        self.hear()
        return self.taps(buttons).hear()

    def picks(self, label, value):
        while not self.does("next").startswith(label):
            assert self.now < 2000
        while value not in self.does("forward"):
            assert self.now < 2000


def listening(harness):
    listener = Listener()
    listener.table, listener.now = harness.table, harness.now
    return listener


def next_press(heard, chance):
    """Any of the buttons that the last words offer, or None while the computer plays."""
    offer = re.split(r", your turn\.|rolled \d|is on \d+", heard)[-1]
    if "STOP ends" in offer or "STOP knocks" in offer or "STOP puts" in offer:
        return "stop"
    if "count up" in offer and not ("STOP" in offer and chance.random() < 0.4):
        return "forward " * chance.randint(1, 6) + "roll"
    if "STOP" in offer:
        return (
            chance.choice(["stop", "roll"]) if "again" in offer or "takes it" in offer else "stop"
        )
    ways = re.findall(r"(BACK|FORWARD) to \d", offer)
    if "NEXT: another" in offer and (not ways or chance.random() < 0.2):
        return "next"
    return ways[-1].lower() if ways else "roll" if "Press ROLL" in offer else None


@pytest.mark.parametrize("die", ["Electronic", "Your own"])
@pytest.mark.parametrize("game", ["Cocawount", "Coresachi"])
@pytest.mark.parametrize("seed", range(2))
def test_a_blind_player_sets_a_game_up_plays_it_and_keeps_the_real_board_right(game, die, seed):
    player, chance, board = Listener(TableConfig(names=NAMES), seed=seed), random.Random(seed), {}
    assert "New game. Game. Cocawount. BACK and FORWARD change it. ROLL: start." in player.hear()
    player.picks("Players", "3")
    player.picks("Length", "Short")
    player.picks("Die", die)
    player.picks("2 Bo", "CPU easy")
    player.picks("Game", game)
    heard = player.does("roll")
    board |= dict(re.findall(r"(Ana|Computer 2|Seat 3) is on (\d+)", heard))
    for _ in range(3000):
        for order in re.findall(r"Move [^.]*", heard):
            board |= dict(re.findall(r"(Ana|Computer 2|Seat 3) to (\d+)", order))
        for out in re.findall(r"Out: ([^.]*)", heard):
            board |= dict.fromkeys(out.split(", "), "None")
        if "play again" in heard:
            break
        press = next_press(heard, chance)
        player.wait(1.1)  # as she listens
        heard = player.does(press) if press else player.hear()
    names = ("Ana", "Computer 2", "Seat 3")
    assert board == dict(zip(names, map(str, player.position.pieces), strict=True))
    winners = ", ".join(names[seat - 1] for seat in player.position.winners)
    assert f"{winners} wins!" in heard or f"Shared by {winners}." in heard


def test_a_turn_of_cocawount_as_it_is_heard():
    player = listening(Cast(names=NAMES).cocawount())
    player.faces += [5, 6, 1]
    assert [player.does(button) for button in ["roll", "forward", "roll", "next", "stop"]] == [
        "Ana rolled 5. Ana's chip is on 32. ROLL or STOP takes it to 37. Frees Bo, Seat 3."
        " BACK to 27.",
        "Ana's chip is on 37. Freed: Bo, Seat 3. Keep +5? ROLL again or STOP.",
        "Ana rolled 6. Ana's chip is on 37. Freed: Bo, Seat 3. ROLL or STOP takes it to 43."
        " Bo, Seat 3 freed! BACK to 31. NEXT: another chip.",
        "Bo's chip is on 57. Freed: Bo, Seat 3. BACK to 51. FORWARD to 63. NEXT: another chip.",
        "Move first: FORWARD or BACK.",
    ]
    assert player.does("back stop").endswith(
        "Ana stops. Move token Ana to 37, Bo to 51. Bo, your turn. Press ROLL."
    )
    assert "Ana is on 37. Bo is on 51. Seat 3 is on 17." in player.does("next")


def test_a_split_that_would_put_the_mover_out_is_heard_before_it_is_committed():
    player = listening(Cast().coresachi("roll 1"))
    assert player.does("next back").endswith("Coins on 33 and 57. STOP puts you out.")


def test_the_menu_is_heard_and_so_is_each_language():
    player = listening(Cast().cocawount())
    assert (
        "Menu. Close menu. ROLL: go back. NEXT: more. STOP: leave." in player.tap("undo", 1).hear()
    )
    player.go_to("Language")
    assert [player.does("forward"), player.said] == ["Deutsch.", []]
    assert "Platz 1, du bist dran" in player.does("stop")


def test_a_hint_is_told_when_it_comes():
    player = listening(switch_on(Cast(names=NAMES).coresachi("roll 3"), hints=True)).hold("next")
    player.hear()
    hint = advised(player, Move((Step(1, 2), Step(2, -1)))).hear()
    assert hint == "Hint: Ana forward 2, Bo back 1."


def test_a_press_cuts_speech_short_and_the_computer_does_not():
    player = listening(Cast(2).cocawount(*FREEING, seats=(Player.PERSON, Player.EASY)))
    player.hear()
    player.faces += [2]
    first, *others = player.press("stop").wait(20).said
    assert (first.interrupts, [each.interrupts for each in others]) == (True, [False] * 3)


def test_a_kiosk_speaks_to_its_visitor_and_its_demo_is_silent():
    player = Listener(TableConfig(kiosk=KioskLimits()))
    assert player.wait(60).said == []
    assert "Just me" in player.does("roll")
    assert "Still playing?" in player.wait(50).hear()
    assert player.wait(120).said == [("", "en", True)]


@pytest.mark.parametrize("code", languages.available())
def test_every_screen_has_words_with_none_of_the_panels_signs(code):
    for table, _ in tour(Cast()):
        said = utterance(None, replace(table, settings=replace(table.settings, language=code)))
        if table.mode != "attract" and not table.dark:
            assert re.fullmatch(r"[ -~\w\xa0-ÿ…]+", said.text)
