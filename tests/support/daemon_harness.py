"""The whole daemon on a fake clock, from the mock pins to the emulated panel and strip."""

import math
import random
import threading
from contextlib import ExitStack

from firmware_host.common.structs import replace
from firmware_host.config import Config
from firmware_host.daemon.assembly import Build, assembled
from firmware_host.daemon.dice import Dice
from firmware_host.daemon.event_queue import EventQueue
from firmware_host.records import read_record
from firmware_host.table import Button, ai_requests_of
from firmware_host.table.input import double_taps
from firmware_host.table.input.buttons import Gesture
from tests.support.commands import as_event
from tests.support.daemon_process import PATIENCE
from tests.support.games import buttons_for
from tests.support.probed_rig import ProbedRig
from tests.support.settling import settle
from tests.support.table_harness import Harness, loaded_die


def loaded_dice(faces, seed=0):
    return replace(Dice.make(seed), die=loaded_die(faces, random.Random(seed)), seeded=False)


def wait_for_reviews(earlier_threads):
    """Wait for the league's threads, which on a real table end with the process.

    One that is still reading would leave SQLite's index read-only for the next table in this one.
    """
    for thread in set(threading.enumerate()) - earlier_threads:
        if thread.name == "league":
            thread.join(PATIENCE)


class DaemonHarness(Harness):
    """Use it in `with`. `faces` are the next rolls; once they run out, the die is seeded."""

    def __init__(self, directory, config=None, record=None, seed=0, **options):
        config = config or Config()
        self.now, self.faces = 1000.0, []
        self.event_queue = EventQueue(lambda: self.now)
        self.rig = ProbedRig(config, self.event_queue.clock)
        # USB buttons are looked for in the directory, and never on this machine.
        wires = replace(self.rig.wires, root=directory)
        dice = loaded_dice(self.faces, seed)
        loaded = read_record(record) if record else None
        self._stack = ExitStack()
        self._stack.callback(wait_for_reviews, set(threading.enumerate()))
        self.loop = self._stack.enter_context(
            assembled([Build(config, wires)], directory, self.event_queue, dice, loaded, **options)
        )
        if loaded:
            self.loop.turn(None)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.event_queue.close()
        self.event_queue.refuse_the_rest()
        self._stack.close()

    @property
    def table(self):
        return self.loop.table

    def wait(self, seconds):
        """Time stands still while the computer thinks."""
        end = self.now + seconds
        while True:
            if queued := self.event_queue.take(PATIENCE if ai_requests_of(self.table) else 0):
                self.loop.turn(queued)
            elif self.loop.due <= end:
                self.now = max(math.nextafter(self.now, math.inf), self.loop.due)
                self.loop.turn(None)
            else:
                self.now = max(end, self.now)
                return self

    def send(self, event, actor=None):
        """Return the reason if it is refused."""
        reply = self.event_queue.submit(as_event(event, actor))
        self.wait(0)
        return reply.result(0) and str(reply.result(0))

    def tap(self, buttons, seconds=0.06):
        """As a player who reads the screen, and so makes no double tap."""
        for button in buttons.split():
            while double_taps.is_slip(self.table, Gesture(Button(button)), self.now):
                self.wait(0.1)
            self.rig.press(button, True)
            self.wait(seconds)
            self.rig.press(button, False)
            self.wait(0.04)
        return self

    press = tap

    def hold(self, button):
        return self.tap(button, seconds=0.7)

    def roll(self, face=None):
        """Wait out the lock-out, roll, and let the die land."""
        self.faces += [face] if face else []
        if (locked := self.table.match.roll_locked_until - self.now) > 0:
            self.wait(locked)
        return self.tap("roll").wait(0.4)

    def state(self, statement):
        """Make a statement of the game with the buttons."""
        for button in buttons_for(statement, lambda: self.table.match):
            self.roll(statement.face) if button == "roll" else self.tap(button)
        return self

    def panel(self):
        assert settle(*self.loop.renderer._devices)
        return self.rig.picture()

    def spots(self):
        assert settle(*self.loop.renderer._devices)
        return self.rig.spots()
