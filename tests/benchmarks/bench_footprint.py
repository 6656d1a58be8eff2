"""The daemon's weight: against the Mission Pinball Framework and earlier releases."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from statistics import median

from tests.benchmarks.support import Report, on_disk, peer_python, resident
from tests.support.processes import wake_ups
from tests.support.programs import FIRST_RELEASE, LAST_RELEASE, ROOT
from tests.support.stores import fill_store, race, save_games

STARTS, WEIGHINGS = 31, 7
SETTLING_SECONDS, WATCHED_SECONDS = 5, 20
MANY = 10_000


class Program:
    """`sign` is what it prints when it is up."""

    def __init__(self, command, directory, sign):
        self.command, self.directory, self.sign = command, directory, sign

    @contextmanager
    def running(self):
        # As installed, both start from compiled bytecode.
        env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONUNBUFFERED": "1"}
        began = time.perf_counter()
        with subprocess.Popen(
            self.command,
            cwd=self.directory,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            try:
                assert any(self.sign in line for line in process.stdout), "it did not start"
                yield process.pid, time.perf_counter() - began
            finally:
                process.terminate()
                process.communicate()

    def start(self):
        with self.running() as (_, seconds):
            return seconds

    def memory(self):
        with self.running() as (pid, _):
            time.sleep(SETTLING_SECONDS)
            return resident(pid)

    def at_rest(self):
        """Its resident memory, and how often in a second one of its threads wakes."""
        with self.running() as (pid, _):
            time.sleep(SETTLING_SECONDS)
            return resident(pid), wake_ups(pid, WATCHED_SECONDS)


def pinball(directory):
    (directory / "config").mkdir(parents=True)
    machine = "#config_version=6\nhardware:\n  platform: virtual\n"
    (directory / "config/config.yaml").write_text(machine)
    command = [peer_python("mpf", "mpf").with_name("mpf"), "game", ".", "-t", "-b", "-x"]
    return Program(command, directory, b"mode_attract_started")


def stored(directory, games):
    fill_store(directory, games - 1)
    save_games(directory, race(length=60))
    return directory


def releases(scratch):
    """This tree, the first release and the last, each with a copy of a store of the first."""
    sources = [ROOT]
    for commit in FIRST_RELEASE, LAST_RELEASE:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        (source := scratch / commit).mkdir()
        subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
        sources.append(source)
    store = ROOT / "tests/journal/fixtures/1.0.0/store"
    return [table(shutil.copytree(store, scratch / f"{it.name}-state"), it) for it in sources]


def table(directory, source=ROOT):
    """With a game to resume. It falls asleep after two seconds."""
    (directory / "config.toml").write_text("[panel]\ndim_seconds = 1\nblank_seconds = 2\n")
    command = [sys.executable, "-m", "tests.benchmarks.first_screen", "run", "--virtual"]
    command += ["--web", "off", "--state-dir", directory, "--config", directory / "config.toml"]
    return Program(command, source, b"first screen")


def against(report, measure, unit, ours, theirs, peer="MPF"):
    figures = f"{ours:.2f} against {theirs:.2f}{unit}, {ours / theirs:.3f}x"
    report.target(measure, figures, f"below {peer}", ours < theirs)


if __name__ == "__main__":
    with Report() as report, on_disk() as scratch:
        programs = (
            pinball(scratch / "mpf"),
            table(stored(scratch / "few", 10)),
            table(stored(scratch / "all", MANY)),
            *releases(scratch),
        )
        _, *starts = ([program.start() for program in programs] for _ in range(STARTS + 1))
        mpf, few, many, this, *earlier = map(median, zip(*starts, strict=True))
        against(report, "Start to first screen", " s", few, mpf)
        ours, theirs = programs[1].at_rest(), programs[0].at_rest()
        against(report, "Resident memory", " MiB", ours[0], theirs[0])
        against(report, "Wake-ups a second, asleep", "", ours[1], theirs[1])
        measure = f"Start with {MANY:,} stored games, against ten"
        report.target(measure, f"{many / few:.2f}x", "no longer, to 5%", many <= 1.05 * few)
        # One reading varies by more than the releases differ.
        weighings = ([program.memory() for program in programs[3:]] for _ in range(WEIGHINGS))
        memory, *memories = map(median, zip(*weighings, strict=True))
        for peer, start, its_memory in zip(("first", "last"), earlier, memories, strict=True):
            peer = f"the {peer} release"
            against(report, f"Start, against {peer}", " s", this, start, peer)
            against(report, "Memory, against it", " MiB", memory, its_memory, peer)
