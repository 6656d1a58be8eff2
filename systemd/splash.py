"""Light an I2C panel early in the boot, by sending it the bytes that were recorded for it.

It runs on the system's Python before udev has finished, so it imports next to nothing. The
recording is made by `firmware_host/system/splash.py`: a line with the bus and the address, then a
line of hex for each message.
"""

import fcntl
import os
import time

RECORDING = "/etc/tableside/splash"
TABLE_HAS_STARTED = "/run/tableside"
I2C_SLAVE = 0x0703
TIMEOUT_SECONDS = 20  # for the bus's driver to be loaded


def main() -> None:
    with open(RECORDING) as recording:  # noqa: PTH123
        (device, address), *messages = map(str.split, recording)
    end = time.monotonic() + TIMEOUT_SECONDS
    while not os.access(device, os.F_OK) and time.monotonic() < end:
        time.sleep(0.1)
    if not os.access(TABLE_HAS_STARTED, os.F_OK):
        bus = os.open(device, os.O_WRONLY)
        fcntl.ioctl(bus, I2C_SLAVE, int(address))
        for (message,) in messages:
            os.write(bus, bytes.fromhex(message))


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        print(f"No panel to light yet: {error.strerror}")
