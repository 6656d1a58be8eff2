"""A kiosk's month: a million random presses, chords and holds, with the demo playing in between."""

import gc
import logging
import os
import tempfile
from contextlib import closing
from pathlib import Path

from tests.benchmarks.support import Report, resident
from tests.support.random_visitors import VisitedKiosk

DAYS, PRESSES = 30, 1_000_000
KEEP_GAMES = 1000  # so that the cap is reached within the month's first third


class LineCounter(logging.Handler):
    lines = 0

    def emit(self, record):
        self.lines += 1


def a_month(report, directory):
    log, memory, store = LineCounter(), [], []
    logging.getLogger().addHandler(log)
    with closing(VisitedKiosk(directory, seed=2, draw_every=100, keep_games=KEEP_GAMES)) as kiosk:
        for _ in range(DAYS):
            kiosk.day(-(-PRESSES // DAYS))
            gc.collect()
            memory.append(resident(os.getpid()))
            store.append(sum(path.stat().st_size for path in directory.iterdir()) / 1e6)
    report.figure("Presses, in days", f"{kiosk.presses:,} in {kiosk.now / 86_400:.0f}")
    report.figure("Visits, each left alone until it was back in attract", f"{kiosk.visits:,}")
    opened = kiosk.renderer.modes["service"]
    report.target("Steps in the service menu", opened, "none", not opened)
    figures = f"{memory[0]:.1f}, {max(memory):.1f} MiB"
    flat = max(memory) <= 1.05 * memory[0]
    report.target("Resident after the first day, and at most", figures, "flat, to 5%", flat)
    figures, bounded = f"{store[9]:.1f}, {max(store):.1f} MB", max(store) <= 1.1 * store[9]
    report.target("The store after ten days, and at most", figures, "bounded, to 10%", bounded)
    report.target("Lines in the log", log.lines, "at most ten a day", log.lines <= 10 * DAYS)


if __name__ == "__main__":
    with Report() as report, tempfile.TemporaryDirectory(dir="/dev/shm") as in_memory:
        a_month(report, Path(in_memory))
