"""The Adalight driver, on a fake clock and a line that misbehaves to order."""

from itertools import pairwise

import pytest

from firmware_host.config.schema import StripConfig
from firmware_host.devices import PartStatus
from firmware_host.devices.strip.adalight import Adalight
from firmware_host.devices.strip.mixer import DARK, StripFrame
from tests.support.probed_rig import ProbedWled
from tests.support.wires import Bench, Clock, spots

FIRST = StripFrame(spots({0: (255, 0, 0), 100: (0, 0, 255)}), 1)
SECOND = StripFrame(spots({1: (1, 2, 3), 99: (250, 251, 252)}), 1)
EVERY_BYTE = StripFrame([tuple((3 * spot + at) % 256 for at in range(3)) for spot in range(101)], 1)


class Line:
    """A port with a WLED on it."""

    def __init__(self, clock):
        self.clock, self.wled = clock, ProbedWled(101, clock=clock)
        self.status, self.opened_at = PartStatus("port"), 0
        self.writes, self.lose, self.cut = [], slice(0), None

    def open(self):
        return True

    def discard_input(self):
        pass

    def seconds_for(self, data):
        return len(data) / 11520

    def write(self, data):
        self.writes.append((self.clock(), data))
        arrived, whole = bytearray(data[: self.cut]), self.cut is None
        del arrived[self.lose]
        self.wled.receive(bytes(arrived))
        self.lose, self.cut = slice(0), None
        self.status.text = "ok" if whole else "stalled"
        return whole


def plugged_in(frame=FIRST, seconds=5):
    line = Line(clock := Clock())
    strip = StripConfig(driver="adalight", gamma=1, max_amps=10)
    bench = Bench(Adalight(strip, line), clock=clock)
    bench.put(frame)
    bench.wait(seconds)
    return bench, line, line.wled


def test_a_frame_is_the_header_then_rgb_then_zeros():
    _, line, _ = plugged_in()
    data = line.writes[0][1]
    assert data[:6] == bytes.fromhex("41 64 61 00 64 31")
    assert data[6:309] == b"\xff" + bytes(301) + b"\xff"
    assert set(data[309:]) == {0}


@pytest.mark.parametrize("frame", [FIRST, DARK])
def test_it_is_resent_once_a_second_so_that_wled_starts_no_effect(frame):
    bench, line, wled = plugged_in(frame)
    line.writes.clear()
    bench.wait(60)
    assert wled.live
    assert {round(b[0] - a[0], 2) for a, b in pairwise(line.writes)} == {1}


def test_frames_go_no_faster_than_the_line_and_the_newest_wins():
    bench, line, wled = plugged_in()
    line.writes.clear()
    for millisecond in range(1, 1001):
        bench.feed.put(StripFrame(spots({0: (millisecond % 50, millisecond // 50, 0)}), 1))
        bench.wait(0.001)
    bench.wait(0.04)
    assert 25 < len(line.writes) <= 37
    assert wled.pixels[0] == (0, 20, 0)


def test_a_board_that_takes_two_seconds_to_boot_is_painted_soon_after():
    bench, line, wled = plugged_in()
    line.opened_at += 1
    wled.boot(2)
    bench.put(SECOND)
    bench.wait(2.25)
    assert wled.pixels == SECOND.spots


def test_after_a_write_is_cut_off_at_any_byte_the_very_next_is_shown():
    bench, line, wled = plugged_in()
    for byte in range(349):
        line.cut = byte
        bench.put(EVERY_BYTE)
        assert bench.health == "stalled"
        bench.feed.put(SECOND)
        bench.work()
        assert (wled.pixels, wled.stray_commands) == (SECOND.spots, 0), byte


@pytest.mark.parametrize("count", [1, 7, 40, 41, 200])
def test_bytes_lost_anywhere_are_made_good_and_never_change_the_baud_rate(count):
    bench, line, wled = plugged_in(EVERY_BYTE)
    right = wled.pixels
    for start in [*range(8), *range(8, 349, 31)]:
        line.lose = slice(start, start + count)
        bench.work()
        bench.wait(2.1)
        assert (wled.pixels, wled.baud, wled.stray_commands) == (right, 115200, 0), start


def test_keeping_clear_of_wleds_commands_barely_changes_a_colour():
    _, _, wled = plugged_in(EVERY_BYTE)
    for shown, meant in zip(wled.pixels, EVERY_BYTE.spots, strict=True):
        assert shown == pytest.approx(meant, rel=0.05)
