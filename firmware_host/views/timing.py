"""A clock for the views, which records in `until` when any answer that it gave will change."""

import math


class ViewClock:
    def __init__(self, now: float) -> None:
        self.now = now
        self.until = math.inf

    def before(self, moment: float) -> bool:
        """Whether it is still before `moment`. If so, the view is redrawn then."""
        if self.now < moment:
            self.until = min(self.until, moment)
        return self.now < moment

    def count(self, period: float, since: float = 0.0) -> int:
        """Count the whole periods since `since`. The view is redrawn when the next one ends."""
        periods = math.floor((self.now - since) / period)
        while not self.before(since + (periods + 1) * period):  # rounding, right on an edge
            periods += 1
        return periods
