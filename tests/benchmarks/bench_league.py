"""The league of 10,000 games and 50 people: how long it takes, and what it does to a press."""

import json
import threading
import time
from itertools import cycle
from statistics import median, quantiles

from firmware_host.journal import History
from tests.benchmarks.bench_history import MANY, seconds
from tests.benchmarks.support import Report, on_disk
from tests.support.daemon_process import Daemon
from tests.support.programs import tableside
from tests.support.stores import fill_store
from tests.web.sockets import get

PEOPLE = [f"Player {number}" for number in range(50)]
ROUNDS = 9
FRAME_MS = 20  # a delay that nobody can see


def presses_until(daemon, done):
    """The milliseconds from each press to its reply, which follows the save."""
    taken, buttons = [], cycle(["FORWARD", "UNDO"])
    while not done(taken) or len(taken) % 2:
        taken.append(1000 * seconds(lambda: daemon.do(f"PRESS {next(buttons)}")))
        time.sleep(0.02)
    return taken


def at_a_table(report, home):
    answers, quiet, busy = [], [], []

    def ask():
        began = time.perf_counter()
        league = json.loads(get(daemon.url, "/page/league").text)
        answers.append((time.perf_counter() - began, len(league)))

    with Daemon(home, "--seed", 1, web="127.0.0.1:0") as daemon:
        daemon.do("NEW cocawount 2", "PRESS ROLL")
        for _ in range(ROUNDS):
            quiet += presses_until(daemon, lambda taken: len(taken) >= 30)
            (asking := threading.Thread(target=ask)).start()
            busy += presses_until(daemon, lambda _: not asking.is_alive())
    assert [people for _, people in answers] == [len(PEOPLE)] * ROUNDS
    took = median(took for took, _ in answers)
    report.target("The page's league, while presses go on", f"{took:.2f} s", "under 1 s", took < 1)
    (calm, calm_99), (loaded, loaded_99) = (
        (median(taken), quantiles(taken, n=100)[-1]) for taken in (quiet, busy)
    )
    report.figure("A press, median (p99)", f"{calm:.1f} ({calm_99:.1f}) ms")
    figure, target = f"{loaded:.1f} ({loaded_99:.1f}) ms", f"p99 within {FRAME_MS} ms of that"
    report.target("A press meanwhile", figure, target, loaded_99 < calm_99 + FRAME_MS)


if __name__ == "__main__":
    with Report() as report, on_disk() as home:
        state = home / "state"
        fill_store(state, MANY - 1, PEOPLE, most_players=7)
        began = time.process_time()
        for _ in range(ROUNDS):
            History(state).league()
        report.figure(
            "The league's processor time", f"{(time.process_time() - began) / ROUNDS:.2f} s"
        )
        for measure, action in {
            f"The league of {MANY:,} games for two to seven": History(state).league,
            "`tableside people`, from start to end": lambda: tableside(
                "people", "--state-dir", state
            ).check_returncode(),
        }.items():
            took = median(seconds(action) for _ in range(ROUNDS))
            report.target(measure, f"{took:.2f} s", "under 1 s", took < 1)
        at_a_table(report, home)
