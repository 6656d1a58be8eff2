"""The power is cut at random moments of play. The guest's page cache goes with it."""

import random
import threading
from contextlib import suppress

from firmware_host.records import read_record
from tests.pi.machine import Guest
from tests.support.daemon_process import GoneError

CUTS = 25


def play_until_the_cut(control):
    """The record as far as the table has told of it."""
    told = control.record()
    control.do("WATCH")
    with suppress(GoneError, OSError):
        while True:
            position = control.state()["position"]
            if position["phase"] == "over":
                break
            control.play_on(position)
    return told + control.events


def test_no_roll_that_was_told_is_lost(card, tmp_path):
    chance, told, rolls = random.Random(1), None, 0
    with Guest(tmp_path, card) as pi:
        for _ in range(CUTS):
            check_and_begin(pi, told)
            cut = threading.Timer(chance.uniform(0.5, 2), pi.control.process.kill)
            cut.start()
            told = play_until_the_cut(pi.control)
            cut.join()
            rolls += sum(event.startswith("roll") for event in pi.control.events)
            pi.cut_power()
            pi.power_on()
        check_and_begin(pi, told)
    assert rolls >= CUTS


def check_and_begin(pi, told):
    record = pi.wait_for_table().control.record()
    if told:
        assert record in (told, [*told, record[-1]])  # a line may be saved, and not yet told
        assert pi.control.state()["health"]["storage"] == "ok"
    if not record or read_record("\n".join(record)).position.winners:
        pi.control.do("NEW cocawount 7")
