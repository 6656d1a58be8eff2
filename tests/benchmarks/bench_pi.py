"""The installed table asleep in the Arm guest, against the first release in the same guest."""

import time

from tests.benchmarks.support import Report, on_disk
from tests.pi import images
from tests.pi.conftest import first_release_card, installed_card
from tests.pi.machine import Guest
from tests.support.processes import wake_ups

WATCHED_SECONDS = 30
TICKS = 100  # a second, in /proc


def asleep(card):
    """Its wake-ups a second, its share of a core, and its resident MiB."""
    with on_disk() as home, Guest(home, card) as pi:
        pi.wait_for_table().control.do("NEW cocawount 2", "PRESS ROLL", "SLEEP")
        pid = pi.service("MainPID")
        time.sleep(5)

        def cpu_seconds():
            return sum(map(int, pi.run(f"cat /proc/{pid}/stat").split()[13:15])) / TICKS

        before = cpu_seconds()
        wakes = wake_ups(pid, WATCHED_SECONDS, pi.run)
        share = (cpu_seconds() - before) / WATCHED_SECONDS
        return wakes, share, int(pi.run(f"cat /proc/{pid}/statm").split()[1]) / 256


if __name__ == "__main__":
    with Report() as report:
        ours, first = asleep(installed_card(images.source())), asleep(first_release_card())
        wakes = f"{ours[0]:.1f} against {first[0]:,.0f}"
        report.target("Wake-ups a second, against the first release", wakes, "below 2", ours[0] < 2)
        report.figure("Share of an emulated core", f"{ours[1]:.1%} against {first[1]:.1%}")
        report.figure("Resident memory", f"{ours[2]:.1f} against {first[2]:.1f} MiB")
