"""What thinking costs on one core. Times are CPU time, so a busy machine changes them little."""

import random
import re
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice, product
from pathlib import Path
from statistics import quantiles

from firmware_host.ai import Level, advise, choose
from firmware_host.ai.matches import Series, computer
from firmware_host.games import CORESACHI, GAMES, PLAYERS, Phase

from .matches import SEED
from .support import Report

DECISIONS = 500
FILES = 200

# The command, and then what it used. A child's `ru_maxrss` would count its parent's memory too.
MEASURED = """
import sys, time
from firmware_host.cli.main import main
status = main(sys.argv[1:])
print(time.process_time(), open("/proc/self/status").read(), file=sys.stderr)
sys.exit(status)
"""


def decisions(game, players, count):
    """Records that end in a decision, shuffled so that none gains from the one before."""
    match = Series(game, [computer(Level.EASY)] * players, SEED)
    links = [link for number in range(count // 10 + 1) for link in match.record(number).rewind()]
    waiting = [link for link in links if link.position.phase in (Phase.MOVE, Phase.DECIDE)]
    return random.Random(SEED).sample(waiting, count)


def milliseconds(position):
    """The hard player's decision, or the advice with its odds: whichever takes longer."""
    start = time.process_time()
    choose(position, Level.HARD, random.Random(SEED))
    between = time.process_time()
    advise(position)
    return 1000 * max(between - start, time.process_time() - between)


def advise_files(records):
    """CPU seconds and peak MiB of one `tableside advise`, from the start of Python."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.txt") for number in range(len(records))]
        for file, record in zip(files, records, strict=True):
            file.write_text(record.text())
        command = [sys.executable, "-c", MEASURED, "advise", "--json", *files]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.count('"best"') == len(records)
    return float(done.stderr.split()[0]), int(re.search(r"VmHWM:\s*(\d+)", done.stderr)[1]) / 1024


def main():
    tables = {table: decisions(*table, DECISIONS) for table in product(GAMES.values(), PLAYERS)}
    with Report() as report:
        for (game, players), records in tables.items():
            centiles = quantiles([milliseconds(record.position) for record in records], n=100)
            report.target(
                f"{game.title} for {players}: a decision, p50 and p99",
                f"{centiles[49]:.1f} and {centiles[98]:.1f} ms",
                "p99 of 50 ms",
                centiles[98] <= 50,
            )
        mixed = [records[n] for n, records in enumerate(islice(cycle(tables.values()), FILES))]
        runs = [advise_files(records[:FILES]) for records in (mixed, *tables.values())]
        seconds, memory = map(max, zip(*runs, strict=True))
        two, three = (runs[1 + list(tables).index((CORESACHI, it))][1] for it in (2, 3))
        report.figure("advise on Coresachi for 2 and 3: resident", f"{two:.0f} and {three:.0f} MiB")
        worst = f"advise on {FILES} files, worst of each table and a mix"
        report.target(f"{worst}: time", f"{seconds:.1f} s", "30 s", seconds <= 30)
        report.target(f"{worst}: resident", f"{memory:.0f} MiB", "80 MiB", memory <= 80)


if __name__ == "__main__":
    main()
