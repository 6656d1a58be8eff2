"""`python -m tests.journal.make_fixture 1.1.0` keeps a store of this release for later ones.

What the store should hold is written down from what was played, never read back from it.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from firmware_host.games import COCAWOUNT, CORESACHI
from firmware_host.journal import SavedGame
from tests.support.games import random_game, record_of
from tests.support.stores import DAY, NOON, open_journal, pull_the_plug, steps

PLAN = {"game": "cocawount", "players": 3, "short": False, "real_die": False}
SETTINGS = {
    "plan": {**PLAN, "seats": [0, 0, 2, 0, 0, 0, 0]},
    "volume": 1,
    "brightness": 4,
    "hints": True,
    "odds": False,
    "language": "de",
    "withdrawn": ["coresachi"],
    "plain_sides": 20,
    "plain_count": 2,
}
SHORT = "game coresachi/players 2/setup 45 45 coins 33 turn 1/roll 5/move 1 +2 2 -3/roll 8"
LOADED = "game cocawount/players 2/roll 6/move 1 +6/stop/roll 1"
SLIP = "game cocawount/players 3/names Zoë, Bo, 李/roll 6/move 1 +6/roll 4/move 2 -4"
CURRENT = SLIP.replace("move 2 -4", "move 1 +4/stop/roll 5")
# Each game's record, state, whether its die was real, and how much of it came from a file.
PLAYED = [
    (random_game(COCAWOUNT, 2, seed=1), "finished", False, 0),
    (random_game(CORESACHI, 3, seed=1), "finished", False, 0),
    (random_game(COCAWOUNT, 7, seed=2), "finished", True, 0),
    (record_of(*SHORT.split("/")), "abandoned", True, 0),
    (record_of(*LOADED.split("/")), "abandoned", False, 3),
    (record_of(*CURRENT.split("/")), "playing", False, 0),
]


def make(folder):
    store, now = folder / "store", NOON
    folder.mkdir(parents=True)  # a released fixture is never made again
    journal = open_journal(store, clock=lambda: now)
    games, faces, counts = [], {}, {}
    for number, (record, state, real_die, inherited) in enumerate(PLAYED, 1):
        header, day = record.header, number // 4
        now = NOON + day * DAY + number
        plan = {"game": header.game.name, "players": header.players, "real_die": real_die}
        details = {"plan": {**SETTINGS["plan"], **plan}}
        script = steps(record)[inherited:]
        if state == "playing":
            # So that the last game is left in the log, and has a move taken back.
            journal.close()
            journal = open_journal(store, clock=lambda: now)  # noqa: B023
            script[4:4] = [script[3].play(record_of(*SLIP.split("/")).last), script[3]]
        journal.count("presses_roll", 10 * number)
        today = counts.setdefault(f"2026-06-{15 + day}", Counter())
        today.update({"games_started": 1, "presses_roll": 10 * number})
        today.update([f"games_{state}"] if state != "playing" else [])
        for step in script:
            journal.save(SavedGame(number, step, real_die, inherited, details), SETTINGS)
        sides = header.game.sides
        die = faces.setdefault(f"{'real' if real_die else 'electronic'} d{sides}", [0] * sides)
        for step in steps(record)[inherited + 1 :]:
            if face := getattr(step.last, "face", None):
                die[face - 1] += 1
        facts = {"number": number, "state": state, "real_die": real_die, "started": now}
        games.append({**facts, "winners": record.position.winners, "record": record.lines()})
    pull_the_plug(journal, store)
    holds = {"settings": SETTINGS, "details": details, "counts": counts, "faces": faces}
    text = ",\n".join(map(json.dumps, games))
    (folder / "holds.json").write_text(f'{json.dumps(holds)[:-1]}, "games": [\n{text}\n]}}\n')


if __name__ == "__main__":
    make(Path(__file__).parent / "fixtures" / sys.argv[1])
