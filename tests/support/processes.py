"""How much a running process costs, from /proc: on this machine, or through a guest's shell."""

import re
import subprocess
import time


def here(script):
    return subprocess.check_output(script, shell=True, text=True)


def wake_ups(pid, seconds, shell=here):
    """How often in a second any of its threads wakes."""

    def sleeps():
        statuses = shell(f"cat /proc/{pid}/task/*/status")
        return sum(map(int, re.findall(r"^voluntary_ctxt_switches:\s*(\d+)", statuses, re.M)))

    before = sleeps()
    time.sleep(seconds)
    return (sleeps() - before) / seconds
