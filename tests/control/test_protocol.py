import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_host.games import Move, Roll, Step, Stop, Throw
from firmware_host.remote.line_reader import MAX_LINE, LineReader
from firmware_host.remote.protocol import ProtocolError, Query, is_echo, parse
from firmware_host.table import Button, Press
from firmware_host.table.commands.device import Sleep
from firmware_host.table.commands.moves import Decide
from tests.support.commands import name_seats, new_game
from tests.support.table_harness import TableHarness

TABLE = TableHarness(record="game cocawount\nplayers 2\nnames Zoë, Bo").table


@pytest.mark.parametrize(
    ("line", "command"),
    [
        (b"PRESS ROLL", Press(Button.ROLL)),
        (b"  hold\tUndo ", Press(Button.UNDO, held=True)),
        (b"new CoreSachi 7", new_game("coresachi", 7)),
        (b"play ROLL", Decide(Throw())),
        (b"PLAY roll 4", Decide(Roll(4))),
        (b"PLAY stop", Decide(Stop())),
        ("PLAY  move 3 -5, ZOË +2".encode(), Decide(Move((Step(1, 2), Step(3, -5))))),
        (b"names  Ana ,seat 2", name_seats(("Ana", ""))),
        (b"state", Query.STATE),
        (b"Sleep", Sleep()),
        (b"STATE".ljust(MAX_LINE), Query.STATE),
    ],
)
def test_a_command_in_any_letter_case(line, command):
    assert parse(line, TABLE) == command


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b"PRESS", "PRESS takes one of ROLL"),
        (b"PRESS STAFF", "PRESS takes one of ROLL"),
        (b"HOLD ROLL STOP", "HOLD takes one of ROLL"),
        (b"NEW chess 2", "cocawount or coresachi"),
        (b"NEW cocawount 8", "2 to 7 players"),
        (b"PLAY", "PLAY takes"),
        (b"PLAY move \xff", "PLAY takes"),
        (b"PLAY setup 99 0 turn 1", "PLAY takes"),
        (b"NAMES Ana,,Bo", "a name for each seat"),
        (b"RESUME -1", "the number that PAUSE gave"),
        (b"RESET now", "takes nothing after it"),
        ("\u017ftate".encode(), "unknown command"),
        (b"\x00\xff\x1b[2J", "unknown command"),
        (b"STATE".ljust(MAX_LINE + 1), "longer than 256 bytes"),
    ],
)
def test_junk_gets_a_reason(line, reason):
    with pytest.raises(ProtocolError, match=reason):
        parse(line, TABLE)


def lines_of(*chunks, gap=0.0):
    reader = LineReader()
    return [line for n, chunk in enumerate(chunks) for line in reader.feed(chunk, n * gap)]


def test_any_line_ending_ends_a_line_and_empty_lines_are_nothing():
    assert lines_of(b"a\rb\nc\r\n\r\n  \nd\r\0\r", b"\0\ne") == [b"a", b"b", b"c", b"d"]


def test_a_line_of_nothing_but_noise_is_still_a_line():
    assert lines_of(b"\0\n\xff\xfe\0\r") == [b"\0", b"\xff\xfe\0"]


def test_an_endless_line_is_one_line_and_is_not_kept():
    assert lines_of(*[b"x" * 4096] * 1000, b"RESET\nSTATE\n") == [b"x" * (MAX_LINE + 1), b"STATE"]


@pytest.mark.parametrize(
    "sent",
    [
        b"\xff\xfb\x1f\xff\xfb\x20\xff\xfd\x01WAKE\r\n",
        b"\xff\xfd\x26\xff\xfa\x1f\x00P\x00\x18\xff\xf0WA\xff\xf1KE\r\0",
        b"\xf8WAKE\n",
        b"\xef\xbb\xbfWAKE\n",
        b"WAX\x08KEE\x7f\r",
        "\x7fWAKÉ\x7fE\r".encode(),
        b"RESET\x03WAKE\r",
        b"NEW chess\x15WAKE\r",
        b"SLEEP \x17WAKE\r",
        b"\x1b[A\x1bOB\x1b[200~WAKE\x1b[201~\r",
        b"WA\x13\x11KE\0\0\r",
        b"\x02WAKE\x03",
    ],
)
@pytest.mark.parametrize("gap", [0, 0.3])
def test_what_a_terminal_adds_is_left_out(sent, gap):
    assert lines_of(sent) == lines_of(*(bytes([byte]) for byte in sent), gap=gap) == [b"WAKE"]


@pytest.mark.parametrize(
    "noise", [b"\0", b"\xf8", b"\xff", b"\xff\xfb", b"\x1b", b"\xfe" * 999, b"~\0x\xf0~"]
)
def test_noise_that_silence_follows_belongs_to_no_line(noise):
    assert lines_of(noise, b"WAKE\n", gap=2) == lines_of(noise, b"\nWAKE\n", gap=2) == [b"WAKE"]


@pytest.mark.parametrize("glitch", [b"x", b"~~", b"\xf8"])
def test_a_glitch_does_not_keep_a_command_from_ending_by_silence(glitch):
    reader = LineReader(timeout=0.3)
    for now, data in (0, glitch), (2, b"W"), (2.001, b"AKE"):
        reader.feed(data, now)
    assert (reader.read_timeout, reader.feed(b"\n", 2.3)) == (0.3, [b"WAKE"])


def test_slow_typing_is_kept_but_not_for_ever():
    assert lines_of(b"W", b"AK", b"E", b"\r", gap=20) == [b"WAKE"]
    assert lines_of(b"STA", b"WAKE\r", gap=61) == [b"WAKE"]


@pytest.mark.parametrize("gap", [0.07, 1])
def test_silence_ends_only_a_line_that_came_in_one_go(gap):
    reader = LineReader(timeout=0.1)
    for count, key in enumerate(b"WAKE"):
        reader.feed(bytes([key]), count * gap)
        assert reader.read_timeout is None
    assert reader.feed(b"\rSLE", 5) + reader.feed(b"EP", 5.01) == [b"WAKE"]
    assert reader.read_timeout == 0.1


@pytest.mark.parametrize("damage", [slice(None), slice(1, None), slice(12, None), slice(1, 24)])
def test_an_error_is_known_when_it_comes_back_damaged(damage):
    with pytest.raises(ProtocolError) as error:
        parse(b"?", TABLE)
    assert is_echo(f"ERR {error.value}".encode()[damage])


@given(st.lists(st.binary(max_size=300) | st.sampled_from([b"\r", b"\n", b"STATE"])))
def test_it_does_not_matter_how_the_bytes_arrive(chunks):
    assert lines_of(*chunks) == lines_of(b"".join(chunks))
