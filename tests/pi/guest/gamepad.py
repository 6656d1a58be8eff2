"""Runs as root in the guest, and is a USB gamepad through the kernel's uinput.

gamepad.py NAME PIPE: each line from the pipe is `TYPE CODE VALUE`, `grabbed FILE` or `unplug`.
"""

import errno
import fcntl
import os
import struct
import sys
from pathlib import Path

EV_KEY, EV_ABS, BUS_USB, EVIOCGRAB = 1, 3, 3, 0x40044590
SET_EVBIT, SET_KEYBIT, SET_ABSBIT = 0x40045564, 0x40045565, 0x40045567
CREATE, SETUP, ABS_SETUP, GET_SYSNAME = 0x5501, 0x405C5503, 0x401C5504, 0x8040552C


def plug(name):
    pad = os.open("/dev/uinput", os.O_WRONLY)
    bits = [(SET_EVBIT, EV_KEY), (SET_EVBIT, EV_ABS), (SET_ABSBIT, 0)]
    for request, code in bits + [(SET_KEYBIT, key) for key in range(288, 300)]:
        fcntl.ioctl(pad, request, code)
    fcntl.ioctl(pad, ABS_SETUP, struct.pack("H6i", 0, 127, 0, 255, 0, 0, 0))
    fcntl.ioctl(pad, SETUP, struct.pack("4H80sI", BUS_USB, 0x1209, len(name), 1, name.encode(), 0))
    fcntl.ioctl(pad, CREATE)
    return pad


def grabbed(pad):
    """Whether another program has it. Finding out takes it for an instant if none has."""
    name = fcntl.ioctl(pad, GET_SYSNAME, bytes(64)).rstrip(b"\0").decode()
    (event,) = Path("/sys/class/input", name).glob("event*")
    with Path("/dev/input", event.name).open("rb") as file:
        try:
            fcntl.ioctl(file, EVIOCGRAB, 1)
        except OSError as error:
            return error.errno == errno.EBUSY
    return False


if __name__ == "__main__":
    pad = plug(sys.argv[1])
    with os.fdopen(os.open(sys.argv[2], os.O_RDWR)) as pipe:
        while (words := pipe.readline().split()) != ["unplug"]:
            if words[0] == "grabbed":
                Path(words[1]).write_text(str(grabbed(pad)))
            else:
                events = map(int, words), (0, 0, 0)
                os.write(pad, b"".join(struct.pack("llHHi", 0, 0, *event) for event in events))
