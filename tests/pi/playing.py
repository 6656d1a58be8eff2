"""Playing in the guest as people do: through the pins, and looking at the panel and the strip."""

import time

from firmware_host.games import Move, Phase, Roll, Stop
from firmware_host.games.spiral import spot_of
from firmware_host.records import read_record
from firmware_host.table.play.turns import AFTER_A_ROLL
from tests.support.screen_reading import AMBER, owner, reads

AFTER_A_TURN = 1.1  # seconds for which the table takes a press for a double tap


def record_in(pi):
    return read_record("\n".join(pi.control.record()))


def press_for_a_line(pi, *buttons):
    """Taps these buttons, and returns the record once they have added to it."""
    before = len(pi.control.record())
    for button in buttons:
        pi.tap(button)
    pi.eventually(lambda: len(pi.control.record()) > before)
    assert len(pi.control.record()) == before + 1
    return record_in(pi)


def play_a_statement(pi, record):
    """Rolls, moves or stops, and checks that the table took every press as it was meant."""
    position = record.position
    if reads(pi.wires.picture(), "Resumed"):
        pi.tap("next")
        time.sleep(AFTER_A_TURN)
    if position.phase is Phase.MOVE:
        wanted = _plain_move(position)
        after = press_for_a_line(pi, *_buttons_for(wanted, position))
        assert after.last == wanted
    elif position.phase is Phase.DECIDE and _at_risk(position) > 14:
        after = press_for_a_line(pi, "stop")
        assert after.last == Stop()
    else:
        after = press_for_a_line(pi, "roll")
        assert isinstance(after.last, Roll)
    if after.position.phase is Phase.ROLL:
        time.sleep(AFTER_A_TURN)
    elif after.position.die:
        time.sleep(AFTER_A_ROLL)
    return after


def play_to_the_end(pi, game):
    pi.control.do(f"NEW {game} 2")
    record = record_in(pi)
    while record.position.phase is not Phase.OVER:
        record = play_a_statement(pi, record)
        if record.position.phase is Phase.ROLL:
            check_what_shows(pi, record.position)
    sees(pi, "A draw!" if record.position.winners[1:] else "wins!")
    return record


def sees(pi, *texts):
    pi.eventually(lambda: all(reads(pi.wires.picture(), text) for text in texts))


def check_what_shows(pi, position):
    """Between turns, the panel gives each piece's space, and the strip lights it and no other."""
    pi.tap("next")  # which puts any lesson away
    sees(pi, "ROLL", *(str(space) for space in position.pieces if space is not None))
    if pi.config.strip.driver == "spi":
        seats = {}
        for seat, space in enumerate(position.pieces, 1):
            seats.setdefault(spot_of(position.game, space), set()).add(seat)

        def lit_rightly():
            owners = {spot: owner(colour) for spot, colour in enumerate(pi.wires.spots())}
            lit = {spot: seat for spot, seat in owners.items() if seat not in (None, AMBER)}
            return lit.keys() == seats.keys() and all(lit[spot] in seats[spot] for spot in lit)

        pi.eventually(lit_rightly)


def _at_risk(position):
    return position.chips[position.turn - 1] - position.pieces[position.turn - 1]


def _plain_move(position):
    """Forward with one's own chip; or whichever split needs the fewest presses of NEXT."""

    def effort(move):
        others = sum(step.seat != position.turn for step in move.steps)
        return others, len(move.steps), -move.steps[0].spaces

    return min(position.legal_moves(), key=effort)


def _buttons_for(move: Move, position):
    in_steps = position.game.name == "coresachi"
    for seat, spaces in sorted(move.steps, key=lambda step: step.seat != position.turn):
        if seat != position.turn:
            yield "next"
        yield from ["forward" if spaces > 0 else "back"] * (abs(spaces) if in_steps else 1)
    if in_steps:
        yield "stop"
