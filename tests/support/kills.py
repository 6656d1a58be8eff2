"""Real games on the real daemon, with SIGKILL at random moments."""

import random
import threading
from contextlib import suppress

from firmware_host.records import read_record
from tests.support.daemon_process import Daemon, GoneError


def kill_again_and_again(home, kills, seed):
    """Returns how many record lines were told in all, having checked that none was lost."""
    chance, told, total = random.Random(seed), [], 0
    for _ in range(kills + 1):
        with Daemon(home) as daemon:
            record = daemon.record()
            assert record in told or not told or record[:-1] == told[0], (record, told)
            assert not record or read_record("\n".join(record))
            assert daemon.state()["health"]["storage"] == "ok"
            daemon.do("WATCH")
            killer = threading.Timer(chance.uniform(0, 0.3), daemon.process.kill)
            killer.start()
            told = _play_until_killed(daemon, record, chance)
            killer.join()
            total += len(daemon.cable.events)
    return total


def _play_until_killed(daemon, record, chance):
    """The record as it was last told, then what it is if an unanswered NEW or UNDO got through."""
    cable, in_flight = daemon.cable, None
    with suppress(GoneError):
        while True:
            position = cable.state()["position"]
            if position is None or position["phase"] == "over":
                game, players = chance.choice(["cocawount", "coresachi"]), chance.randint(2, 7)
                in_flight = [f"game {game}", f"players {players}"]
                cable.do(f"NEW {game} {players}")
            elif chance.random() < 0.1:
                known = _told(record, cable.events)
                in_flight = None if known[-1].startswith("roll") else known[:-1]
                cable.ask("PRESS UNDO")
            else:
                cable.play_on(position)
            in_flight = None
    return [_told(record, cable.events), in_flight]


def _told(record, events):
    lines = list(record)
    for event in events:
        if event == "undo":
            lines.pop()
        else:
            lines = [event] if event.startswith("game") else [*lines, event]
    return lines
