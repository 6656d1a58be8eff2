"""The panel against stock luma: bytes for each change, and the time from a button to its answer."""

import queue
import random
import threading
import time
from contextlib import ExitStack, contextmanager
from statistics import mean, median, quantiles

from firmware_host import views
from firmware_host.ai import Level
from firmware_host.ai.matches import Series, computer
from firmware_host.config import Config
from firmware_host.daemon.assembly import Build, assembled
from firmware_host.daemon.event_queue import EventQueue
from firmware_host.devices.panel.dirty_regions import pack
from firmware_host.devices.panel.oled import REFRESH_SECONDS, Oled, PanelFrame
from firmware_host.games import GAMES, Roll
from firmware_host.records import Record
from firmware_host.table import Button, Press, Tick
from firmware_host.table.input.buttons import HOLD_BUTTONS
from firmware_host.table.input.gestures import PRESS_QUIET, RELEASE_QUIET
from tests.benchmarks.stock import StockLoop, texts_of
from tests.benchmarks.support import Report, on_disk
from tests.support.daemon_harness import DaemonHarness, loaded_dice
from tests.support.games import buttons_for, history
from tests.support.probed_rig import ProbedI2c, ProbedRig
from tests.support.settling import settle
from tests.support.stores import long_game
from tests.support.table_harness import TableHarness
from tests.support.wires import Bench
from tests.views.whole_games import frames, presses

STATEMENTS_TIMED = 40  # of each game
THINKING_SECONDS = 3


def recorded_games(each):
    """This many of both kinds at two, four and seven seats."""
    return [
        Series(game, [computer(Level.MEDIUM)] * seats, seed=0).record(number)
        for game in GAMES.values()
        for seats in (2, 4, 7)
        for number in range(each)
    ]


def screens(record):
    """Every screen that the table shows during a game, the frames of each tumble included."""
    harness = TableHarness(record=Record.begin(record.header))
    for _ in presses(harness, record):
        for _, screen in frames(views.screen, harness.table, harness.now, THINKING_SECONDS):
            yield pack(screen.image)
        harness.wait(THINKING_SECONDS)


def bus_bytes(report):
    config, stock = Config(), StockLoop(400_000)
    before = stock.bus.bytes_sent
    stock.answer([])
    whole = stock.bus.bytes_sent - before
    report.figure("Bytes for each change, stock luma", f"{whole:,}")

    rig, costs = ProbedRig(config), {}
    bench = Bench(Oled(config.panel, rig.wires))  # its clock stands still, so nothing refreshes
    bench.put(PanelFrame(pack(rig.picture()), 255))
    for record in recorded_games(each=5):
        for pages in screens(record):
            before = rig.panel_bus.bytes_sent
            bench.put(PanelFrame(pages, 255))
            if sent := rig.panel_bus.bytes_sent - before:
                costs.setdefault(record.header.game.title, []).append(sent)
    for title, sent in costs.items():
        share = mean(sent) / whole
        figure = f"{mean(sent):.0f}, {share:.2f}x"
        measure = f"Ours, mean of {len(sent):,} changes in {title}"
        report.target(measure, figure, "at most 0.25x", share <= 0.25)
    before = rig.panel_bus.bytes_sent
    bench.wait(10 * REFRESH_SECONDS + 1)
    refresh = (rig.panel_bus.bytes_sent - before) / 10
    report.figure(f"Besides that, the refresh every {REFRESH_SECONDS:.0f} s", f"{refresh:,.0f}")


class LiveTable:
    """The daemon in real time, saving and lighting its strip. Only its pauses are skipped."""

    def __init__(self, hz):
        self.rig, self.faces, self.skipped = ProbedRig(Config()), [], 0.0
        self.rig.panel_bus.hz, self.rig.panel_bus.timed = hz, True
        self.event_queue = EventQueue(lambda: time.monotonic() + self.skipped)
        self._frames, self._changed_at = queue.SimpleQueue(), None
        self.rig.watch(self._look)

    @contextmanager
    def running(self, record):
        dice = loaded_dice(self.faces)
        builds = [Build(Config(), self.rig.wires)]
        with (
            on_disk() as state,
            assembled(builds, state, self.event_queue, dice, record) as self.loop,
        ):
            thread = threading.Thread(target=self.loop.run)
            thread.start()
            try:
                self.event_queue.submit(Press(Button.NEXT)).result()  # past "Resumed"
                self.rest()
                yield self
            finally:
                self.event_queue.close()
                thread.join()

    def rest(self):
        """Skip to when the die has landed and ROLL is no longer locked."""
        self.skipped += THINKING_SECONDS
        for _ in range(2):  # the frames that a tick makes due are drawn after its reply
            self.event_queue.submit(Tick()).result()
        settle(*self.loop.renderer._devices)

    def press(self, button):
        """The seconds from the edge that acts to its frame, and how many bytes that changed."""
        on_release = button in HOLD_BUTTONS
        self.rig.press(button, on_release)
        time.sleep(random.uniform(0.03, 0.09))  # so that some presses meet a refresh
        before, self._frames = pack(self.rig.picture()), queue.SimpleQueue()
        began = time.perf_counter()
        self.rig.press(button, not on_release)
        ended, picture = self._frames.get(timeout=10)
        time.sleep(0.02)
        self.rig.press(button, False)
        time.sleep(0.02)
        pairs = zip(b"".join(before), b"".join(pack(picture)), strict=True)
        return ended - began, sum(old != new for old, new in pairs)

    def _look(self):
        if threading.current_thread().name == "panel":
            before, self._changed_at = self._changed_at, self.rig.panel.changed_at
            if before != self._changed_at:
                self._frames.put((time.perf_counter(), self.rig.picture()))


def timed_presses(record, hz, stock):
    """For each press: our time, its floor, and the stock loop's time. The two take turns."""
    with LiveTable(hz).running(Record.begin(record.header)) as live:
        for _, statement, _ in history(record)[:STATEMENTS_TIMED]:
            live.faces += [statement.face] if isinstance(statement, Roll) else []
            for button in buttons_for(statement, lambda: live.loop.table.match):
                ours, changed = live.press(button)
                quiet = RELEASE_QUIET if button in HOLD_BUTTONS else PRESS_QUIET
                live.rest()
                texts = texts_of(live.loop.table, live.event_queue.clock())
                yield ours, quiet + changed * ProbedI2c.clocks_per_byte / hz, stock.answer(texts)


def latency(report, hz):
    stock = StockLoop(hz)
    timed = [row for game in recorded_games(each=1) for row in timed_presses(game, hz, stock)]
    ours, floor, theirs = zip(*timed, strict=True)

    def spread(seconds):
        return f"{median(seconds) * 1e3:.1f}, {quantiles(seconds, n=100)[-1] * 1e3:.1f} ms"

    report.figure(f"{hz // 1000} kHz, {len(timed)} presses, median and p99: stock", spread(theirs))
    report.figure("    ours", spread(ours))
    report.figure("    the floor: the debounce and the changed bytes alone", spread(floor))
    ratio = median(theirs) / median(ours)
    measure = "    faster than stock, at the median"
    report.target(measure, f"{ratio:.1f}x", "more than 3x", ratio > 3)
    if hz == 400_000:
        above = (median(ours) - median(floor)) * 1e3
        report.target("    above the floor", f"{above:.1f} ms", "at most 3 ms", above <= 3)


def late_press(report):
    def cost(harness, button):
        harness.faces.append(2)
        began = time.perf_counter()
        assert harness.send(Press(button)) is None
        seconds = time.perf_counter() - began
        harness.panel()
        return seconds

    with ExitStack() as stack:
        tables = [
            stack.enter_context(DaemonHarness(stack.enter_context(on_disk()), record=text))
            for text in (long_game(0).text(), long_game(5000).text())
        ]
        buttons = [Button.ROLL, Button.FORWARD, Button.ROLL, Button.BACK] * 100
        costs = [[cost(harness, button) for harness in tables] for button in buttons]
    ratio = median(late / early for early, late in costs)
    measure = "A press after line 5,000, against one in the first 400"
    report.target(measure, f"{ratio:.2f}x", "the same, to 5%", ratio <= 1.05)


if __name__ == "__main__":
    with Report() as report:
        bus_bytes(report)
        for hz in (100_000, 400_000):
            latency(report, hz)
        late_press(report)
