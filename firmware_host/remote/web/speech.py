"""What the browser's voice is to say. A page may skip frames, so each holds the last few texts."""

from collections import deque
from collections.abc import Callable
from itertools import count

from firmware_host.table import Table

MOST_TEXTS = 16
_numbers = count()  # by which a page knows what it has said already

Step = tuple[int, Table | None, Table]


class SpeechFeed:
    """The texts for one page's voice. The first, when it is switched on, says how things stand."""

    def __init__(self, table: Table) -> None:
        self._last = table
        self._steps: deque[Step] = deque([(next(_numbers), None, table)], 4 * MOST_TEXTS)
        self._texts: deque[tuple[int, str, str, bool]] = deque(maxlen=MOST_TEXTS)

    def note(self, table: Table) -> None:
        """Queue a change. This runs on the table's thread, so the wording is left to `texts`."""
        before, self._last = self._last, table
        self._steps.append((next(_numbers), before, table))

    def texts(self, view: Callable[[Table], Table]) -> list[tuple[int, str, str, bool]]:
        """Put the queued changes into words, as this page may `view` them. Return the newest."""
        from firmware_host.views.speech import utterance  # only once a page has a voice

        while self._steps:
            number, before, table = self._steps.popleft()
            if said := utterance(before and view(before), view(table)):
                if said[2]:
                    self._texts.clear()
                self._texts.append((number, *said))
        return list(self._texts)
