"""A barrier for tests, which the table itself never needs: it does not wait for its devices."""

import time


def is_settled(feed):
    """Whether the newest frame is out, or the device is known to be at fault."""
    return feed._failures > 0 or feed._sent == feed._newest[0]


def settle(*all_devices, seconds=30):
    """Wait until every working device has been sent all that it was handed, or return False."""
    feeds = [worker._feed for devices in all_devices for worker in devices._workers]
    deadline = time.monotonic() + seconds
    for feed in feeds:
        while not is_settled(feed):
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.0005)
    return True
