"""200 tables on one Mosquitto, each a real reporter, all being played while the fleet is listed."""

import json
import logging
import random
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_host.remote.mqtt import Reporter, survey
from tests.benchmarks.support import Report
from tests.fleet.brokers import Broker
from tests.fleet.hosts import SittingHost
from tests.support.daemon_process import eventually
from tests.support.programs import tableside

TABLES, RUNS = 200, 5
SECONDS_A_PRESS = 2


def play(hosts, stop):
    chance, presses = random.Random(0), 0
    while not stop.wait(SECONDS_A_PRESS / TABLES):
        presses += 1
        host = chance.choice(hosts).press(chance.choice(["roll", "forward", "stop"]))
        host.faring(counts=(("presses_roll", presses),))


def timed(action):
    began = time.perf_counter()
    result = action()
    return time.perf_counter() - began, result


def shown(broker):
    done = tableside("fleet", "--config", "/dev/null", "--broker", broker.address, "--json")
    return sum(not json.loads(line)["problems"] for line in done.stdout.splitlines())


def all_online(broker):
    eventually(lambda: sum(table.online for table in survey(broker.config())) == TABLES, 300)


def main():
    logging.disable(logging.WARNING)  # each table would tell of the restart
    with Report() as report, TemporaryDirectory() as home, ExitStack() as stack:
        broker = stack.enter_context(Broker(Path(home)))
        hosts = [SittingHost(seed=seed).new("cocawount", 4) for seed in range(TABLES)]
        for number, host in enumerate(hosts):
            stack.enter_context(closing(Reporter(broker.config(f"table-{number}"), host)))
        all_online(broker)

        stop = threading.Event()
        stack.callback(stop.set)
        threading.Thread(target=play, args=(hosts, stop)).start()
        seconds, counts = zip(*(timed(lambda: shown(broker)) for _ in range(RUNS)), strict=True)
        report.target("Tables shown, and well", min(counts), f"all {TABLES}", min(counts) == TABLES)
        report.target(
            f"`tableside fleet` from start to exit, slowest of {RUNS}",
            f"{max(seconds):.2f} s",
            "within 5 s",
            max(seconds) <= 5,
        )
        broker.stop()
        broker.start()
        report.figure(
            "All back after a broker restart", f"{timed(lambda: all_online(broker))[0]:.1f} s"
        )


if __name__ == "__main__":
    main()
