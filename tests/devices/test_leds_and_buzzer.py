import errno
import logging
from contextlib import closing

import pytest

from firmware_host.config.schema import Config, LedsConfig
from firmware_host.devices import Devices
from firmware_host.devices.buzzer import Buzzer, BuzzerFrame
from firmware_host.devices.leds import Leds
from tests.support.probed_rig import ProbedRig
from tests.support.settling import settle
from tests.support.wires import Bench, no_growth

CONFIG = Config(leds=LedsConfig(seats=(13, 16, 19), warning=26))
TONES = ((440, 0.1), (0, 0.1), (2093, 0.2))


@pytest.fixture
def rig():
    return ProbedRig(CONFIG)


@pytest.fixture
def leds(rig):
    return Bench(Leds((13, 16, 19, 26), rig.pins))


@pytest.fixture
def buzzer(rig):
    return Bench(Buzzer(12, rig.pins))


def heard(rig, buzzer, tune):
    buzzer.put(tune)
    pitches = []
    for pause in (0.05, 0.1, 0.1, 0.1, 0.1):
        buzzer.wait(pause)
        pitches.append(rig.tone())
    return pitches


def test_there_may_be_more_or_fewer_seats_than_leds(rig):
    with closing(Devices(CONFIG, rig.wires, print, print)) as devices:
        devices.leds((True, False, True, True), True)
        settle(devices)
        assert (rig.seat_leds(), rig.warning_led()) == ((True, False, True), True)
        devices.leds((False, True), False)
        settle(devices)
        assert (rig.seat_leds(), rig.warning_led()) == ((False, True, False), False)


@pytest.mark.parametrize("write", range(2))
def test_one_bad_pin_leaves_the_other_leds_working_and_may_come_back(rig, leds, write):
    rig.pins[13].faults.fail(errno.EBUSY, after=write, times=None)
    leds.put(frozenset({13, 16, 19}))
    assert rig.seat_leds() == (False, True, True)
    assert leds.health == "cannot drive GPIO13: Device or resource busy"
    leds.wait(10)
    rig.pins[13].faults.mend()
    leds.wait(1)
    assert (rig.seat_leds(), leds.health) == ((True, True, True), "ok")


def test_a_tune_plays_in_time_and_then_the_buzzer_sleeps(rig, buzzer):
    for _ in range(2):
        assert heard(rig, buzzer, BuzzerFrame(TONES, 1)) == [440, 0, 2093, 2093, 0]
    wakes = buzzer.wakes
    buzzer.wait(3600)
    assert (rig.pins[12].state, buzzer.wakes) == (0, wakes)


def test_a_new_tune_cuts_the_old_one_off(rig, buzzer):
    buzzer.put(BuzzerFrame(((100, 60),), 1))
    assert heard(rig, buzzer, BuzzerFrame(((200, 0.1),), 1)) == [200, 0, 0, 0, 0]


@pytest.mark.parametrize(("volume", "duty"), [(1, 0.5), (0.5, 1 / 6), (1 / 16, 0.0199073), (0, 0)])
def test_the_volume_is_the_duty(rig, buzzer, volume, duty):
    buzzer.put(BuzzerFrame(TONES, volume))
    assert rig.pins[12].state == pytest.approx(duty, rel=1e-4)


@pytest.mark.parametrize("write", range(5))
def test_a_fault_at_any_write_silences_that_tune_and_spares_the_next(rig, buzzer, write, caplog):
    rig.pins[12].faults.fail(after=write)
    assert heard(rig, buzzer, BuzzerFrame(TONES, 1))[-1] == 0
    assert caplog.text.count("cannot drive GPIO12") == 1
    assert heard(rig, buzzer, BuzzerFrame(TONES, 1)) == [440, 0, 2093, 2093, 0]


@pytest.mark.slow
def test_a_thousand_reconnections_leave_nothing_behind(rig, leds, buzzer, caplog):
    caplog.set_level(logging.ERROR)
    leds.put(frozenset({13}))
    buzzer.put(BuzzerFrame(TONES, 1))
    with no_growth():
        for round_ in range(1000):
            lamps = frozenset({13} if round_ % 2 else {13, 26})
            for bench, pin, frame in ((leds, 13, lamps), (buzzer, 12, BuzzerFrame(TONES, 1))):
                rig.pins[pin].faults.fail()
                bench.put(frame)
                assert bench.health != "ok"
                bench.work()
    assert (leds.health, buzzer.health) == ("ok", "ok")
