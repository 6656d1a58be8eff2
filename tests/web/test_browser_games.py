"""Games from setup to their end, with nothing but a browser's input on a real daemon."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.daemon_process import Daemon, eventually
from tests.support.programs import tableside
from tests.web.browsing import LAPTOP, PHONE


class Player:
    """Presses on the page. The control protocol is only asked what came of it."""

    def __init__(self, visitor, daemon, touch):
        self.visitor, self.daemon, self.last = visitor, daemon, None
        self.act = visitor.page.touchscreen.tap if touch else visitor.page.mouse.click
        self.places = {name: visitor.middle(name) for name in ("ROLL", "STOP", "FORWARD", "NEXT")}

    def press(self, name):
        if name == self.last:
            self.visitor.page.wait_for_timeout(550)  # or it is a double tap
        self.act(**self.places[name])
        self.last = name

    def choose(self, name, words):
        self.press(name)
        expect(self.visitor("#caption")).to_contain_text(words)

    def play(self, name):
        """Press, and wait for the record to grow."""
        before = self.daemon.record()
        self.press(name)
        eventually(lambda: self.daemon.record() != before)

    def take_a_turn(self, position):
        """Play quickly: bank at 20, or accept the usual split."""
        seat = position["turn"]
        self.visitor.page.wait_for_timeout(1050)  # ROLL is ignored just after a turn has passed
        self.play("ROLL")
        while (position := self.daemon.state()["position"])["turn"] == seat:
            self.visitor.page.wait_for_timeout(650)  # until the die has been seen
            rolls_on = "chips" in position and gain(position) < 20
            self.play("ROLL" if rolls_on else "STOP")


def gain(position):
    seat = position["turn"]
    return position["chips"][seat - 1] + position["die"] - position["tokens"][seat - 1]


@pytest.mark.parametrize(("game", "device"), [("Cocawount", LAPTOP), ("Coresachi", PHONE)])
def test_a_game_is_played_to_its_end(game, device, stack, visit, tmp_path):
    daemon = stack.enter_context(Daemon(tmp_path, "--seed", 5, web="127.0.0.1:0"))
    visitor = visit(daemon.url, device)
    if device is PHONE:
        visitor.page.evaluate("localStorage['tableside.controls'] = 'buttons'")
    player = Player(visitor, daemon, touch=visitor.has_fingers)
    if game == "Coresachi":
        player.choose("FORWARD", game)
    player.choose("NEXT", "How many play?")
    player.choose("NEXT", "Length")
    player.choose("FORWARD", "Short")
    player.choose("ROLL", "Your turn")

    while (position := daemon.state()["position"])["phase"] != "over":
        player.take_a_turn(position)

    (winner,) = position["winners"]
    expect(visitor("#seats .winner")).to_contain_text(f"Seat {winner}")
    pieces = position.get("tokens") or position["figurines"]
    assert visitor.spaces("pawn") == [space for space in pieces if space is not None]

    with visitor.page.expect_download() as download:
        visitor.link("Download the record").click()
    assert download.value.suggested_filename == f"{game.lower()}.txt"
    assert json.loads(tableside("replay", download.value.path(), "--json").stdout) == position

    visitor.link("Review this game").click()
    expect(visitor(".readout li").nth(winner - 1)).to_contain_text("100%")
    assert daemon.stop() == 0
