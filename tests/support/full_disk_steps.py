"""Runs an operation again and again, with the disk full at each of its steps in turn.

That is how SQLite tests itself. Each step is tried twice: with the disk full for that step alone,
and full from there on. The failures come from full_disk.c, so a sweep has a process of its own.
"""

import ctypes
import logging
import os
import subprocess
import sys
from contextlib import contextmanager
from importlib import import_module
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.programs import ROOT, need


def sweep(scenario, scratch):
    """Call `scenario(folder, full_disk)` for each step. Returns the set of what it has returned."""
    library = scratch / "full_disk.so"
    source = Path(__file__).with_name("full_disk.c")
    subprocess.run([need("gcc"), "-shared", "-fPIC", "-o", library, source], check=True)
    done = subprocess.run(
        [sys.executable, "-m", __name__, scenario.__code__.co_filename, scenario.__name__],
        env=os.environ | {"LD_PRELOAD": str(library), "TMPDIR": str(scratch)},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-3000:]
    return set(done.stdout.splitlines())


class Disk:
    """Inside `with disk:` the steps are counted, and the chosen ones fail."""

    def __init__(self, folder, first, last):
        library = ctypes.CDLL(None)
        self._watched = (ctypes.c_char * 4096).in_dll(library, "disk_folder")
        self._folder, self.steps = bytes(folder), ctypes.c_long.in_dll(library, "disk_steps")
        self.steps.value = 0
        ctypes.c_long.in_dll(library, "disk_first_failure").value = first
        ctypes.c_long.in_dll(library, "disk_last_failure").value = last

    def __enter__(self):
        self._watched.value = self._folder

    def __exit__(self, *_):
        self._watched.value = b""


@contextmanager
def _naming(step, lasting):
    try:
        yield
    except BaseException as error:
        error.add_note(f"The disk was full {'from' if lasting else 'at'} step {step}.")
        raise


def _main(file, name):
    module = ".".join(Path(file).relative_to(ROOT).with_suffix("").parts)
    scenario, outcomes = getattr(import_module(module), name), set()
    logging.disable()
    for lasting in False, True:
        for step in count():
            with TemporaryDirectory() as folder, _naming(step, lasting):
                disk = Disk(Path(folder).resolve(), step, 2**30 if lasting else step)
                outcomes.add(scenario(Path(folder).resolve(), disk))
            if disk.steps.value <= step:
                break
    print("\n".join(outcomes), file=sys.__stdout__)


if __name__ == "__main__":
    sys.stdout = sys.stderr  # only the outcomes go to the parent
    _main(*sys.argv[1:])
