import pytest

from firmware_host.emulator.strips import EmulatedWs2812
from tests.support.probed_rig import ProbedWled
from tests.support.wires import Clock

DARK = (0, 0, 0)
HEADER = b"Ada\x00\x01\x54"  # two pixels


def waveform(data, zero="11000000", one="11110000"):
    line = "".join(one if bit == "1" else zero for byte in data for bit in f"{byte:08b}")
    return int(line, 2).to_bytes(len(line) // 8)


@pytest.mark.parametrize(
    ("hz", "zero", "one"),
    [(6_400_000, "11000000", "11110000"), (2_400_000, "100", "110"), (3_200_000, "1000", "1110")],
)
def test_a_ws2812_reads_pulse_widths_whatever_the_clock(hz, zero, one):
    strip = EmulatedWs2812(2)
    strip.receive(waveform([1, 2, 3, 250, 0, 129], zero, one) + bytes(240), hz)
    assert strip.pixels == ((2, 1, 3), (0, 250, 129))


def test_a_ws2812_latches_only_after_280_us():
    strip = EmulatedWs2812(1)
    strip.receive(waveform([1, 2, 3]) + bytes(220), 6_400_000)
    assert strip.pixels == (DARK,)
    strip.receive(bytes(10), 6_400_000)
    assert strip.pixels == ((2, 1, 3),)


def test_after_too_short_a_pause_the_next_frame_runs_off_the_end():
    strip = EmulatedWs2812(1)
    strip.receive(waveform([1, 1, 1]) + bytes(40) + waveform([9, 9, 9]) + bytes(240), 6_400_000)
    assert strip.pixels == ((1, 1, 1),)


def test_a_core_clock_that_runs_fast_turns_ones_into_zeros():
    strip = EmulatedWs2812(1)
    strip.receive(waveform([255, 255, 255]) + bytes(400), 6_400_000 * 400 // 250)
    assert (strip.frames, strip.pixels) == (1, (DARK,))


def test_pixels_beyond_a_short_frame_keep_their_colours():
    strip = EmulatedWs2812(2)
    for data in ([7] * 6, [9] * 4):
        strip.receive(waveform(data) + bytes(240), 6_400_000)
    assert strip.pixels == ((9, 9, 9), (7, 7, 7))


@pytest.mark.parametrize("size", [1, 5, 100])
def test_wled_takes_a_frame_in_pieces_of_any_size(size):
    wled, line = ProbedWled(2), bytes(3) + HEADER + b"Ada\xb5\x05\x06" + bytes(3)
    for start in range(0, len(line), size):
        wled.receive(line[start : start + size])
    assert wled.pixels == (tuple(b"Ada"), (0xB5, 5, 6))
    assert (wled.frames, wled.stray_commands) == (1, 0)


def test_wled_reads_the_pixels_after_a_bad_checksum_as_commands():
    wled = ProbedWled(2)
    wled.receive(b"Ada\x00\x01\x55" + b"\x01\xb5\x03\x04\x05\x06")
    assert (wled.frames, wled.baud) == (0, 921600)


def test_wled_waits_for_ever_for_the_rest_of_a_frame():
    wled = ProbedWled(2, clock=(clock := Clock()))
    wled.receive(HEADER + b"\x01\x02\x03")
    clock.sleep(3600)
    wled.receive(HEADER)
    assert wled.pixels == ((1, 2, 3), tuple(b"Ada"))


def test_wled_is_deaf_while_it_boots_and_gives_up_after_two_and_a_half_seconds():
    wled = ProbedWled(2, clock=(clock := Clock()))
    wled.boot(2)
    seen = []
    for pause, data in [(1.9, HEADER + bytes(6)), (0.2, HEADER + bytes(6)), (2.4, b""), (0.2, b"")]:
        clock.sleep(pause)
        wled.receive(data)
        seen.append(wled.live)
    assert seen == [False, True, True, False]
