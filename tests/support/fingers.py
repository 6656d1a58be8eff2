"""The fewest presses that play given statements, found by trying every press on the table."""

from collections import deque
from itertools import takewhile

from firmware_host.games import Move, Roll
from firmware_host.table import SIX_BUTTONS, Button, Moment, Press, Source, step

TAPS = [Press(button, source=Source.PAGE) for button in SIX_BUTTONS]
HOLDS = [Press(button, True, Source.PAGE) for button in (Button.BACK, Button.FORWARD)]


def fewest_presses(table, statements, now):
    """Return the presses, of which a hold is one, or None if no presses play these statements."""
    start = table.match.record.length
    wanted = {seat: n for it in statements if isinstance(it, Move) for seat, n in it.steps}

    def played(table):
        links = takewhile(lambda link: link.length > start, table.match.record.rewind())
        return [link.last for link in links][::-1]

    queue, seen = deque([(table, ())]), set()
    while queue:
        table, presses = queue.popleft()
        if (so_far := played(table)) == statements:
            return presses
        faces = [it.face for it in statements[len(so_far) :] if isinstance(it, Roll)]
        moment = Moment(now + 2 * len(presses) + 2, lambda _, faces=faces: [*faces, 1][0], min)
        for press in (*TAPS, *HOLDS):
            after, refusal = step(table, press, moment)
            record, draft = played(after), after.match.draft
            key = len(record), draft.selected, draft.split, draft.entry
            # A step the wrong way would only have to be taken back.
            astray = any(n * wanted.get(seat, 0) <= 0 for seat, n in enumerate(draft.split, 1) if n)
            if not (refusal or astray or key in seen) and record == statements[: len(record)]:
                seen.add(key)
                queue.append((after, (*presses, press)))
    return None
