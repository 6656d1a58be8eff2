"""Runs as root in the guest, and calls the functions below for the tests.

Each line from the host is `[name, arguments...]`, and gets one line back. Both are JSON.
"""

import json
import os
import subprocess
import time
from pathlib import Path

PORTS = Path("/sys/class/virtio-ports")


def run(script, stdin):
    done = subprocess.run(["sh", "-ec", script], input=bytes.fromhex(stdin), capture_output=True)
    return done.returncode, (done.stdout + done.stderr).decode(errors="replace")


def pull(changes):
    """Pull pins up or down, with a wait after each. Returns when each change was made."""
    times = []
    for pin, high, seconds in changes:
        line(pin, "pull").write_text("pull-up" if high else "pull-down")
        times.append(time.monotonic())
        time.sleep(seconds)
    return times


def level(pin):
    return int(line(pin, "value").read_text())


def line(pin, attribute):
    return CHIP / f"sim_gpio{pin}" / attribute


def port(name):
    return next(f"/dev/{it.name}" for it in PORTS.iterdir() if named(it) == name)


def named(port):
    return (port / "name").read_text().strip() if (port / "name").exists() else None


if __name__ == "__main__":
    (CHIP,) = Path("/sys/devices/platform/gpio-sim").glob("gpiochip*")
    subprocess.Popen(["cat", "/dev/recorder"], stdout=os.open(port("recorder"), os.O_WRONLY))
    host = os.open(port("agent"), os.O_RDWR)
    with os.fdopen(host, "r") as requests, os.fdopen(host, "w", closefd=False) as replies:
        print(json.dumps("ready"), file=replies, flush=True)
        for request in requests:
            name, *arguments = json.loads(request)
            print(json.dumps(globals()[name](*arguments)), file=replies, flush=True)
