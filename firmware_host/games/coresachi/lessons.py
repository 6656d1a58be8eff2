"""Coresachi's rules, each told at the moment when it first matters."""

from collections.abc import Iterator

from firmware_host.games import Phase, Setup
from firmware_host.table import Match, say
from firmware_host.table.play.match import Lesson

from .controls import coresachi, knocked_out
from .rules import MIDDLE, MIRROR, low_coin

PRACTICE = Setup((47, 42, 49), 1, low_coin(25))
PRACTICE_FACES = (4, 1)  # low, so that nobody is out before the lessons are over

GOAL = say("Two coins ● close in from the ends. The last figurine left wins.")
SHARING = say("Share the whole roll among any figurines. STOP plays the move shown.")
STEPPING = say("Share the roll among any figurines: ◀ ▶ make a step. Then STOP.")
COINS = say("From the end of round one, both coins step inwards after every turn.")
RIVALS = say("NEXT picks a rival, to push towards a coin. ◀ ▶ make single steps.")
COUNTING = say("◀ ▶ count from where it stood. Steps left over go to another figurine.")
DANGER = say("If a coin lands on you, you are out. The middle, 45, is safest.")
ONE_WAY = say("A figurine goes one way in a turn. They may pass, and share a space.")
NO_ROOM = say("Figurines stay between the coins. Steps that find no room are lost.")
KNOCKING_OUT = say("The coins step after your STOP. If the last go out together, they draw.")
OUT = say("A coin landed on that figurine. It takes no more turns.")


def lessons(match: Match) -> Iterator[Lesson]:
    position = coresachi(match.position)
    inwards = range(position.coin + 1, min(position.coin + 5, MIDDLE))
    coins_path = tuple((space, None) for low in inwards for space in (low, MIRROR - low))
    if position.phase is Phase.MOVE:
        yield Lesson(SHARING if match.quick else STEPPING)
        if match.quick and any(match.draft.split):
            yield Lesson(COUNTING)
        if position.pips < position.die:
            yield Lesson(NO_ROOM)
        if knocked_out(match):
            yield Lesson(KNOCKING_OUT, coins_path)
        yield Lesson(DANGER, ((MIDDLE, position.turn), *coins_path))
        yield Lesson(RIVALS, coins_path)
        yield from (Lesson(ONE_WAY), Lesson(KNOCKING_OUT, coins_path), Lesson(NO_ROOM))
    elif not match.begun:
        yield Lesson(GOAL, coins_path)
    elif len(position.living) < len(position.figurines):
        yield Lesson(OUT)
    elif position.coin:
        yield Lesson(COINS, coins_path)
