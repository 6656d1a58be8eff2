"""The SH1107 and the SSD1322 against stock luma: bytes for each change of screen."""

from itertools import pairwise
from statistics import mean

from luma.core.framebuffer import full_frame
from PIL import Image

from firmware_host import views
from firmware_host.config.wiring import panel_size
from firmware_host.devices.panel.oled import Oled
from firmware_host.records import Record
from tests.benchmarks.bench_panel import THINKING_SECONDS, recorded_games
from tests.benchmarks.support import Report
from tests.support.probed_rig import ProbedRig
from tests.support.table_harness import TableHarness
from tests.support.wires import Bench, stock_luma, with_panel
from tests.views.whole_games import frames, presses

PANELS = {
    "SH1107, 128x64": with_panel("sh1107"),
    "SH1107, 128x128": with_panel("sh1107", height=128),
    "SSD1322": with_panel("ssd1322", "spi"),
}
PRESSES = 150  # of each game


def images(record, size):
    harness, shown = TableHarness(record=Record.begin(record.header)), None
    for _ in zip(range(PRESSES), presses(harness, record), strict=False):
        every = frames(
            lambda *at: views.screen(*at, size), harness.table, harness.now, THINKING_SECONDS
        )
        for _, screen in every:
            if screen.image != shown:
                yield (shown := screen.image)
        harness.wait(THINKING_SECONDS)


def changed_bytes(record, size):
    """For each change, two bytes for every cell of four pixels that differs."""
    for old, new in pairwise(image.tobytes().hex() for image in images(record, size)):
        yield 2 * sum(map(str.__ne__, old, new))


def unheard(config):
    """A rig that only counts the bytes."""
    rig = ProbedRig(config)
    rig.panel.receive = lambda *_, **__: None
    return rig


def cost(rig, action, frame):
    before = rig.panel_bus.bytes_sent
    action(frame)
    return rig.panel_bus.bytes_sent - before


if __name__ == "__main__":
    with Report() as report:
        records = recorded_games(each=1)
        for name, config in PANELS.items():
            ours, theirs, costs = unheard(config), unheard(config), {}
            bench, stock = Bench(Oled(config.panel, ours.wires)), stock_luma(theirs, config.panel)
            for record in records:
                each = [
                    (
                        cost(ours, bench.put, bench.output.frame(image, 1)),
                        cost(theirs, stock.display, image),
                    )
                    for image in images(record, panel_size(config.panel))
                ]
                costs.setdefault(record.header.game.title, []).extend(each[1:])
            for title, pairs in costs.items():
                sent, peer = map(mean, zip(*pairs, strict=True))
                figure = f"{sent:,.0f} against {peer:,.0f}, {sent / peer:.2f}x"
                measure = f"{name}, mean of {len(pairs):,} changes in {title}"
                report.target(measure, figure, "at most 0.2x", sent <= peer / 5)
            if hasattr(stock, "framebuffer"):  # then it looks for changes too, unless told not to
                stock.framebuffer = full_frame()
                whole = cost(theirs, stock.display, Image.new("1", stock.size))
                for title in costs:
                    games = [it for it in records if it.header.game.title == title]
                    floor = mean(size for it in games for size in changed_bytes(it, stock.size))
                    report.figure(f"{name}, the changed cells alone in {title}", f"{floor:,.0f}")
                report.figure(f"{name}, a whole frame from stock luma", f"{whole:,}")
