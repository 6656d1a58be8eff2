"""Random presses on a kiosk: the real loop and journal on a fake clock, with no devices."""

import math
import random
from collections import Counter

from firmware_host import views
from firmware_host.config import Config, KioskConfig, seat_colours
from firmware_host.daemon.ai_worker import answer
from firmware_host.daemon.assembly import table_config_of
from firmware_host.daemon.dice import Dice
from firmware_host.daemon.event_queue import EventQueue
from firmware_host.daemon.loop import Health, Loop
from firmware_host.daemon.persistence import Persistence
from firmware_host.table import SIX_BUTTONS, start
from tests.support.stores import DAY, NOON, open_journal

CODE = ("next", "next", "back", "forward", "stop", "undo", "back", "stop")
CONFIG = Config(kiosk=KioskConfig(enabled=True, code=CODE))
LEFT_ALONE = 300  # seconds: the computer's turn, the idle time and the countdown


class SamplingRenderer:
    """A renderer that draws only every so many tables, as drawing is most of the work."""

    due = math.inf

    def __init__(self, every):
        self.every, self.modes, self._shown = every, Counter(), None
        self.scenes = set()

    def show(self, table, now):
        before, self._shown = self._shown, table
        self.modes[table.mode] += 1
        self.scenes.add(type(table.scene))
        if self.modes.total() % self.every == 0:
            views.screen(table, now)
            views.lights(table, now, seat_colours(CONFIG.seats))
            views.tune(table)
        return table != before

    def start_tumble(self, table):
        pass

    def animate(self, table, now):
        pass


class VisitedKiosk:
    def __init__(self, directory, seed, draw_every, keep_games):
        self.now, self.presses, self.visits = 0.0, 0, 0
        self.chance, self.dice = random.Random(seed), Dice.make(seed)
        self.journal = open_journal(directory, keep_games, clock=lambda: NOON + self.now)
        self.event_queue, self.renderer = EventQueue(lambda: self.now), SamplingRenderer(draw_every)
        table_config, persistence = table_config_of(CONFIG, seeded=False), Persistence(self.journal)
        table = start(table_config, persistence.settings(table_config), self.dice.moment(0))
        self.loop = Loop(
            table, self.event_queue, self.dice, persistence, self.renderer, self, Health()
        )

    def request(self, requests):
        """In place of the AI worker's threads."""
        for request in requests:
            self.event_queue.submit(answer(request, self.dice.ai_random))

    def close(self):
        self.journal.close()

    def day(self, presses):
        """Visits until that many presses are made, and then the night."""
        midnight, enough = (self.now // DAY + 1) * DAY, self.presses + presses
        while self.presses < enough:
            self.visit(min(self.chance.choice([2, 5, 20, 100, 400]), enough - self.presses))
        self.wait(midnight - self.now)

    def visit(self, presses):
        """Taps, chatter, chords and holds. Now and then a button is left jammed."""
        chance, down = self.chance, []
        likes = [chance.random() ** 2 for _ in SIX_BUTTONS]
        for _ in range(presses):
            (button,) = chance.choices(SIX_BUTTONS, likes)
            if button in down:
                down.remove(button)
                self.edge(button, False, 0.02)
            (held,) = chance.choices([0.002, 0.08, 0.7, 2, 11], [9, 80, 9, 1, 0.2])
            self.edge(button, True, held)
            down.append(button)
            if chance.random() < 0.9:
                while down:
                    self.edge(down.pop(), False, 0)
            self.wait(chance.choices([0.003, 0.1, 1.1, 50], [10, 60, 30, 0.1])[0])
        self.presses += presses
        self.visits += 1
        self.leave_alone()
        while down:
            self.edge(down.pop(), False, 0.1)

    def leave_alone(self):
        self.wait(11)  # whatever is still held has had its say
        limit = self.now + LEFT_ALONE
        while self.loop.table.mode != "attract":
            assert self.now < limit, f"it stayed in {self.loop.table}"
            self.wait(5)

    def edge(self, button, down, seconds):
        self.event_queue.edge(button, down, self.now)
        self.wait(seconds)

    def wait(self, seconds):
        end = self.now + seconds
        while (queued := self.event_queue.take(0)) or self.loop.due <= end:
            self.now = self.now if queued else max(self.now, self.loop.due)
            self.loop.turn(queued)
        self.now = max(self.now, end)
